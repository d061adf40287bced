//! Every game on every device, and four players on one.

use parlor_kit::{Dir, Vec2, vec2};
use parlor_tests::{Browser, FIRST_GAMES};
use serde_json::json;

use super::stepped_page::{ARROWS, LocalPlayer, SteppedPage, WASD, heading, key_for};

/// Steers the free way in each game, and then uses the main action where there is one.
fn play_every_game(page: &SteppedPage, steer: impl Fn(&LocalPlayer), act: impl Fn(&LocalPlayer)) {
    for game in FIRST_GAMES {
        let ann = &page.play(game, 1)[0];
        steer(ann);
        assert_eq!(page.observe_direction(ann), Some(ann.free), "in {game}");

        act(ann);
        match game {
            "Bomber" => {
                let is_out = page
                    .run_frames_at(20, 60)
                    .last()
                    .unwrap()
                    .position_of(&ann.name)
                    .is_none();
                assert!(is_out, "standing on one's own bomb did no harm");
            }
            "Arena" => {
                page.run_frames(4);
                assert_eq!(
                    page.bounds(".action:first-child[data-on]").len(),
                    1,
                    "Fire is not recharging"
                );
            }
            _ => {}
        }
    }
}

fn set_gamepad(page: &SteppedPage, index: usize, stick: Option<Dir>, is_pressing_a: bool) {
    let Vec2 { x, y } = stick.map(Vec2::from).unwrap_or_default();
    let pad = json!({ "index": index, "mapping": "standard", "axes": [x, y, 0, 0], "buttons": [{ "pressed": is_pressing_a }] });
    page.run(&format!("stepper.gamepads[{index}] = {pad}"));
}

#[test]
fn every_game_plays_with_the_keyboard() {
    let page = SteppedPage::new(Browser::desktop());
    let act = |ann: &LocalPlayer| {
        page.key_up(key_for(ann.free, ARROWS));
        page.tap_keys(" ");
    };
    play_every_game(
        &page,
        |ann| page.key_down(key_for(ann.free, ARROWS), ""),
        act,
    );
}

#[test]
fn every_game_plays_with_the_mouse() {
    let page = SteppedPage::new(Browser::desktop());
    let target = |ann: &LocalPlayer| ann.at + Vec2::from(ann.free) * 250.0;
    let act = |ann: &LocalPlayer| {
        page.mouse("Released", "left", target(ann));
        page.mouse("Pressed", "right", target(ann));
        page.mouse("Released", "right", target(ann));
    };
    play_every_game(&page, |ann| page.mouse("Pressed", "left", target(ann)), act);
}

#[test]
fn every_game_plays_with_two_thumbs() {
    let page = SteppedPage::new(Browser::phone());
    let left_thumb = vec2(72.0, 656.0);
    let drag = |ann: &LocalPlayer| {
        page.touch("Start", &[left_thumb]);
        page.touch("Move", &[left_thumb + Vec2::from(ann.free) * 40.0]);
    };
    let act = |ann: &LocalPlayer| {
        if let Some((corner, size)) = page.bounds(".action").first() {
            let leaning = left_thumb + Vec2::from(ann.free) * 40.0;
            page.touch("Start", &[leaning, *corner + *size / 2.0]);
        }
        page.touch("End", &[]);
    };
    play_every_game(&page, drag, act);
}

#[test]
fn every_game_plays_with_a_gamepad() {
    let page = SteppedPage::new(Browser::desktop());
    let act = |_: &LocalPlayer| {
        set_gamepad(&page, 0, None, true);
        page.run_frames(1);
        set_gamepad(&page, 0, None, false);
    };
    play_every_game(
        &page,
        |ann| set_gamepad(&page, 0, Some(ann.free), false),
        act,
    );
}

#[test]
fn a_gamepad_that_the_browser_does_not_know_steers_and_is_not_stuck_aiming() {
    let page = SteppedPage::new(Browser::desktop());
    let ann = &page.play("Arena", 1)[0];
    let hat = f32::from(ann.free as u8) * 4.0 / 7.0 - 1.0;
    let axes = json!([0, 0, -1, 0, 0, -1, 0, 0, 0, hat]);
    let pad = json!({ "index": 0, "mapping": "", "axes": axes, "buttons": [{ "pressed": true }] });

    page.run(&format!("stepper.gamepads[0] = {pad}"));

    assert_eq!(page.observe_direction(ann), Some(ann.free));
    assert_eq!(page.bounds(".aim"), []);
}

#[test]
fn four_players_on_one_device_each_steer_only_their_own() {
    let page = SteppedPage::new(Browser::desktop());
    let corners = [WASD, ARROWS, ["KeyI", "KeyL", "KeyK", "KeyJ"]];
    for game in FIRST_GAMES {
        let players = page.play(game, 4);
        let headings = || {
            let frames = page.run_frames(14);
            Vec::from_iter(players.iter().map(|player| heading(&frames, &player.name)))
        };
        let key = |player: usize| key_for(players[player].free, corners[player]);

        page.key_down(key(1), "");
        set_gamepad(&page, 0, Some(players[3].free), false);
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|player| &players[player]);
        assert_eq!(
            headings(),
            [
                first.heading,
                Some(second.free),
                third.heading,
                Some(fourth.free)
            ],
            "in {game}"
        );

        page.key_down(key(0), "");
        page.key_down(key(2), "");
        let now = headings();
        assert_eq!(
            [now[0], now[2]],
            [Some(first.free), Some(third.free)],
            "in {game}"
        );

        (0..3).for_each(|player| page.key_up(key(player)));
        set_gamepad(&page, 0, None, false);
    }
}
