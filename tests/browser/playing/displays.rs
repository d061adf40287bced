//! Refresh rates, reduced motion and sound.

use parlor_tests::{Browser, wait_for};
use serde_json::json;

use super::rig::{ARROWS, Rig, key_for};

#[test]
fn the_refresh_rate_changes_neither_the_speed_nor_the_hashes() {
    let rig = Rig::new(Browser::desktop());
    let after_five_seconds = |hertz| {
        rig.run("localStorage.clear()");
        rig.load();
        rig.count_down("Arena", 1);
        let start = rig.status().confirmed_tick;
        rig.film_at(hertz, 5 * hertz);
        let end = rig.status();
        let ticks = end.confirmed_tick - start;
        assert!((298..=302).contains(&ticks), "{ticks} ticks at {hertz} Hz");
        let is_within = |(tick, _): &(u64, String)| (start + 10..start + 290).contains(tick);
        Vec::from_iter(end.checkpoints.into_iter().filter(is_within))
    };

    let usual = after_five_seconds(60);

    assert!(usual.len() >= 8, "{usual:?}");
    for hertz in [30, 144, 360] {
        assert_eq!(after_five_seconds(hertz), usual, "at {hertz} Hz");
    }
}

#[test]
fn a_fast_display_shows_even_steps_between_the_ticks() {
    let rig = Rig::new(Browser::desktop());
    let ann = &rig.play("Arena", 1)[0];
    rig.key_down(key_for(ann.free, ARROWS), "");
    rig.film(6);

    let frames = rig.film_at(144, 40);

    let places = Vec::from_iter(
        frames
            .iter()
            .map(|frame| frame.place_of(&ann.name).unwrap()),
    );
    let steps = Vec::from_iter(places.windows(2).map(|pair| (pair[1] - pair[0]).length()));
    assert!(
        steps
            .iter()
            .all(|step| (0.9..1.1).contains(&(step / steps[0]))),
        "{steps:?}"
    );
}

#[test]
fn a_blast_shakes_the_field_unless_motion_is_reduced() {
    let rig = Rig::new(Browser::desktop());
    for (preference, shakes) in [("no-preference", true), ("reduce", false)] {
        let features = json!([{ "name": "prefers-reduced-motion", "value": preference }]);
        rig.devtools(
            "Emulation.setEmulatedMedia",
            json!({ "features": features }),
        );
        rig.play("Bomber", 1);

        rig.tap_keys(" ");

        assert_eq!(
            rig.film_at(30, 100).iter().any(|frame| frame.is_shaken),
            shakes
        );
    }
}

#[test]
fn a_floor_that_the_browser_wiped_is_painted_again() {
    let rig = Rig::new(Browser::desktop());
    rig.play("Bomber", 1);
    let floor = |script: &str| {
        rig.run(&format!(
            "const floor = document.querySelector('#stage .floor'); {script}"
        ))
    };
    let middle = "return floor.getContext('2d').getImageData(floor.width / 2, floor.height / 2, 1, 1).data[3]";

    floor("floor.getContext('2d').reset()");
    rig.film(1);
    assert_eq!(floor(middle), 0);
    floor("floor.dispatchEvent(new Event('contextrestored'))");
    rig.film(1);

    assert_eq!(floor(middle), 255);
}

#[test]
fn the_countdown_sounds_once_and_mute_outlasts_a_reload() {
    let rig = Rig::new(Browser::desktop());
    let notes_until_the_go = || {
        rig.click("radio", "Arena");
        wait_for("sound", || {
            (rig.run("return rig.audio?.state") == "running").then_some(())
        });
        rig.play("Arena", 2);
        rig.run("return rig.notes")
    };
    assert_eq!(notes_until_the_go(), 5, "three beeps and a chord of two");

    rig.choose("Mute");
    rig.load();

    assert_eq!(notes_until_the_go(), 0);
}
