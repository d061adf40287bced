//! Every game on every device, and four players on one.

use parlor_kit::{Dir, Vec2, vec2};
use parlor_tests::{Browser, GAMES};
use serde_json::json;

use super::rig::{ARROWS, Rig, Runner, WASD, heading, key_for};

/// Steers the free way in each game, and then uses the main action where there is one.
fn play_every_game(rig: &Rig, steer: impl Fn(&Runner), act: impl Fn(&Runner)) {
    for game in GAMES {
        let ann = &rig.play(game, 1)[0];
        steer(ann);
        assert_eq!(rig.watch(ann), Some(ann.free), "in {game}");

        act(ann);
        match game {
            "Bomber" => {
                let is_out = rig
                    .film_at(20, 60)
                    .last()
                    .unwrap()
                    .place_of(&ann.name)
                    .is_none();
                assert!(is_out, "standing on one's own bomb did no harm");
            }
            "Arena" => {
                rig.film(4);
                assert_eq!(
                    rig.bounds(".action:first-child[data-on]").len(),
                    1,
                    "Fire is not recharging"
                );
            }
            _ => {}
        }
    }
}

fn plug_in(rig: &Rig, index: usize, stick: Option<Dir>, is_pressing_a: bool) {
    let Vec2 { x, y } = stick.map(Vec2::from).unwrap_or_default();
    let pad =
        json!({ "index": index, "axes": [x, y, 0, 0], "buttons": [{ "pressed": is_pressing_a }] });
    rig.run(&format!("rig.gamepads[{index}] = {pad}"));
}

#[test]
fn every_game_plays_with_the_keyboard() {
    let rig = Rig::new(Browser::desktop());
    let act = |ann: &Runner| {
        rig.key_up(key_for(ann.free, ARROWS));
        rig.tap_keys(" ");
    };
    play_every_game(&rig, |ann| rig.key_down(key_for(ann.free, ARROWS), ""), act);
}

#[test]
fn every_game_plays_with_the_mouse() {
    let rig = Rig::new(Browser::desktop());
    let target = |ann: &Runner| ann.at + Vec2::from(ann.free) * 250.0;
    let act = |ann: &Runner| {
        rig.mouse("Released", "left", target(ann));
        rig.mouse("Pressed", "right", target(ann));
        rig.mouse("Released", "right", target(ann));
    };
    play_every_game(&rig, |ann| rig.mouse("Pressed", "left", target(ann)), act);
}

#[test]
fn every_game_plays_with_two_thumbs() {
    let rig = Rig::new(Browser::phone());
    let left_thumb = vec2(72.0, 656.0);
    let drag = |ann: &Runner| {
        rig.touch("Start", &[left_thumb]);
        rig.touch("Move", &[left_thumb + Vec2::from(ann.free) * 40.0]);
    };
    let act = |ann: &Runner| {
        if let Some((corner, size)) = rig.bounds(".action").first() {
            let leaning = left_thumb + Vec2::from(ann.free) * 40.0;
            rig.touch("Start", &[leaning, *corner + *size / 2.0]);
        }
        rig.touch("End", &[]);
    };
    play_every_game(&rig, drag, act);
}

#[test]
fn every_game_plays_with_a_gamepad() {
    let rig = Rig::new(Browser::desktop());
    let act = |_: &Runner| {
        plug_in(&rig, 0, None, true);
        rig.film(1);
        plug_in(&rig, 0, None, false);
    };
    play_every_game(&rig, |ann| plug_in(&rig, 0, Some(ann.free), false), act);
}

#[test]
fn four_players_on_one_device_each_steer_only_their_own() {
    let rig = Rig::new(Browser::desktop());
    let corners = [WASD, ARROWS, ["KeyI", "KeyL", "KeyK", "KeyJ"]];
    for game in GAMES {
        let players = rig.play(game, 4);
        let headings = || {
            let frames = rig.film(14);
            Vec::from_iter(players.iter().map(|player| heading(&frames, &player.name)))
        };
        let key = |player: usize| key_for(players[player].free, corners[player]);

        rig.key_down(key(1), "");
        plug_in(&rig, 0, Some(players[3].free), false);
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

        rig.key_down(key(0), "");
        rig.key_down(key(2), "");
        let now = headings();
        assert_eq!(
            [now[0], now[2]],
            [Some(first.free), Some(third.free)],
            "in {game}"
        );

        (0..3).for_each(|player| rig.key_up(key(player)));
        plug_in(&rig, 0, None, false);
    }
}
