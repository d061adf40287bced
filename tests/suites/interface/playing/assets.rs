//! A game file's images, transforms, camera and sound files, as they reach the screen and the ear.

use data_encoding::BASE64;
use parlor_tests::{
    Browser, SECOND_GAME_FILE, game_files_of, game_of_images, relay_with, wait_for,
};
use serde_json::json;

use super::stepped_page::SteppedPage;

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];
const WHITE: [u8; 4] = [255; 4];

impl SteppedPage {
    /// The colour at a position on Showcase's screen, which is 16 units wide.
    fn color_at(&self, x: f32, y: f32) -> [u8; 4] {
        let pixel = self.run(&format!(
            "const canvas = document.querySelector('#stage .play'), unit = canvas.width / 16;
            return [...canvas.getContext('2d').getImageData({x} * unit, {y} * unit, 1, 1).data]"
        ));
        serde_json::from_value(pixel).unwrap()
    }

    /// Each sound file that has started and not been stopped: whether it repeats, and its speed.
    fn sound_files(&self) -> serde_json::Value {
        self.run(
            "return stepper.soundFiles.filter((it) => !it.isStopped && it.buffer.duration < 0.1)
                .map((it) => [it.loop, Math.round(it.playbackRate.value)])",
        )
    }
}

fn assert_plays_showcase(files: Vec<Vec<u8>>) {
    let (relay, _folder) = relay_with(files);
    let page = SteppedPage::on(relay, Browser::desktop());
    let player = page.play("Showcase", 1).remove(0);
    page.screenshot("showcase");

    let frames = [page.color_at(1.0, 1.0), page.color_at(3.0, 1.0)];
    assert_eq!(frames, [RED, BLUE]);
    let turned = [page.color_at(5.5, 2.8), page.color_at(6.5, 1.2)];
    assert_eq!(turned, [GREEN, CLEAR]);
    let clipped = [page.color_at(8.4, 0.4), page.color_at(9.7, 1.7)];
    assert_eq!(clipped, [GREEN, CLEAR]);
    let disc = || [page.color_at(12.0, 5.2), page.color_at(8.0, 5.2)];
    assert_eq!(disc(), [WHITE, CLEAR]);
    assert_eq!(page.sound_files(), json!([[true, 1]]));

    let floor = page.bounds("#stage .floor")[0].0;
    page.key_down("KeyD", "d");
    page.run_frames(20);
    page.tap_keys(" ");
    let tag = page.run_frames(20).pop().unwrap().position_of(&player.name);
    assert_eq!(disc(), [CLEAR, WHITE]);
    assert!(tag.is_some());
    let unit = page.bounds("#stage .play")[0].1.x / 16.0;
    let moved = floor - page.bounds("#stage .floor")[0].0;
    assert!((moved.x / unit - 4.0).abs() < 0.05, "{moved:?}");
    wait_for("the loop to reach its pitch", || {
        (page.sound_files() == json!([[true, 1], [true, 2], [false, 1]])).then_some(())
    });

    page.leave_match();
    assert_eq!(page.sound_files(), json!([[false, 1]]));
}

#[test]
fn images_transforms_a_camera_and_sound_files_work_from_a_game_file() {
    assert_plays_showcase(game_files_of("kit-games"));
}

#[test]
fn the_first_game_file_of_version_2_still_plays() {
    assert_plays_showcase(vec![SECOND_GAME_FILE.into()]);
}

#[test]
fn a_saved_replay_has_the_images_and_the_options_and_needs_no_network() {
    let (page, _games) = SteppedPage::with_games("kit-games", Browser::desktop());
    page.click("radio", "Showcase");
    page.choose("Play solo");
    page.click("checkbox", "Green");
    page.choose("Start");
    wait_for("the results", || {
        page.tap_keys("e");
        page.run_frames_at(10, 10);
        (page.status().phase == "results").then_some(())
    });

    let replay = page.download(|| page.choose("Save replay"));
    page.open(&format!("file://{}", replay.display()));

    wait_for("the replay's images", || {
        page.run_frames(1);
        let colors = [page.color_at(3.0, 1.0), page.color_at(8.4, 0.4)];
        (colors == [BLUE, YELLOW]).then_some(())
    });

    page.tap_keys("a");
    wait_for("the music", || {
        page.run_frames(1);
        (page.sound_files() == json!([[true, 1]])).then_some(())
    });
    page.choose("Pause");
    page.run_frames_at(10, 15);
    assert_eq!(page.sound_files(), json!([]));
}

#[test]
fn an_image_that_cannot_be_decoded_is_named_and_the_game_plays_without_it() {
    let (page, _games) = SteppedPage::with_games("kit-games", Browser::desktop());

    page.play("Damaged", 1);

    assert_eq!(
        [page.color_at(1.0, 7.0), page.color_at(1.0, 1.0)],
        [CLEAR, RED]
    );
    let names_it = |line: &&String| line.contains("cut-short.png is left out: it can't be decoded");
    assert_eq!(page.console().iter().filter(names_it).count(), 1);
}

#[test]
fn images_past_the_limit_are_never_decoded_and_the_rest_are_released_with_their_game() {
    const FLAT_IMAGE: &str = "const canvas = Object.assign(document.createElement('canvas'), { width: 4096, height: 2048 });
        return canvas.toDataURL().split(',')[1]";
    const WATCH: &str = "const decode = createImageBitmap;
        window.images = [];
        window.createImageBitmap = (file) => decode(file).then((image) => {
            // The others are cards.
            if (image.width === 4096) images.push(image);
            return image;
        })";
    let ann = Browser::desktop();
    let image = BASE64.decode(ann.run(FLAT_IMAGE).as_str().unwrap().as_bytes());
    let (relay, _folder) = relay_with([game_of_images("Heavy", &image.unwrap())]);
    ann.before_each_page(WATCH);
    ann.open(&relay.url());
    let widths = || ann.run("return images.map((it) => it.width)");

    ann.click("radio", "Heavy");
    ann.press("Play solo");

    let game = wait_for("the game", || ann.status().game.filter(|it| it.loaded));
    assert_eq!(widths(), json!([4096, 4096, 4096]));
    let failure = game.failure.unwrap();
    assert!(
        failure.contains("a.png is left out") && failure.contains("96 MiB"),
        "{failure}"
    );

    ann.click("radio", "Snake");
    wait_for("the images to be closed", || {
        (widths() == json!([0, 0, 0])).then_some(())
    });
}
