//! Every game on every device, and four players on one.

use parlor_kit::{About, Dir, Steering, Vec2, vec2};
use parlor_tests::{Browser, GAME_ABOUTS};
use serde_json::json;

use super::stepped_page::{ARROWS, LocalPlayer, SteppedPage, WASD, heading, key_for};

/// Whether its players take a while to turn, as they do in the games that are steered by a stick.
fn has_momentum(game: &About) -> bool {
    game.controls.steering == Steering::Stick
}

/// In each game, steers the player a way that they were not going, and then uses the main button if
/// there is one. `steer` and `press` are called with `true` to start, and with `false` to let go.
fn play_every_game(
    page: &SteppedPage,
    steer: impl Fn(&LocalPlayer, bool),
    press: impl Fn(&LocalPlayer, bool),
) {
    for game in GAME_ABOUTS {
        let (name, has_momentum) = (game.name, has_momentum(&game));
        let mut players = page.play(name, 1);
        if has_momentum {
            // A car has to get going before one can tell which way it goes by itself.
            page.run_frames(30);
            players = page.local_players(1);
        }
        let ann = &players[0];

        steer(ann, true);
        let looks = if has_momentum { 5 } else { 1 };
        let has_turned = (0..looks).any(|_| page.observe_direction(ann) == Some(ann.free));
        assert!(has_turned, "{name}: never went {:?}", ann.free);

        let Some(button) = game.controls.buttons.first() else {
            steer(ann, false);
            continue;
        };
        // A held button is lit while it is down, and any other while the game recharges it.
        let lit = match button.held {
            true => ".action:first-child [data-on]",
            false => ".action:first-child[data-on]",
        };
        let is_lit_soon = || {
            page.run_frames(4);
            !page.bounds(lit).is_empty()
        };
        assert!(!is_lit_soon(), "{name}: before pressing");
        press(ann, true);
        // A thumb aims while it is down, so an aimed button may act only when it is let go.
        assert!(is_lit_soon() || button.aimed, "{name}: while pressed");
        press(ann, false);
        steer(ann, false);
        assert_eq!(is_lit_soon(), !button.held, "{name}: after letting go");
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
    let key = |code: &str, is_down| match is_down {
        true => page.key_down(code, ""),
        false => page.key_up(code),
    };
    play_every_game(
        &page,
        |ann, is_down| key(key_for(ann.free, ARROWS), is_down),
        |_, is_down| key("Space", is_down),
    );
}

#[test]
fn every_game_plays_with_the_mouse() {
    let page = SteppedPage::new(Browser::desktop());
    let button = |button: &str, ann: &LocalPlayer, is_down| {
        let what = if is_down { "Pressed" } else { "Released" };
        page.mouse(what, button, ann.at + Vec2::from(ann.free) * 250.0);
    };
    play_every_game(
        &page,
        |ann, is_down| button("left", ann, is_down),
        |ann, is_down| button("right", ann, is_down),
    );
}

#[test]
fn every_game_plays_with_two_thumbs() {
    let page = SteppedPage::new(Browser::phone());
    let left_thumb = vec2(72.0, 656.0);
    let leaning = |ann: &LocalPlayer| left_thumb + Vec2::from(ann.free) * 40.0;
    let steer = |ann: &LocalPlayer, is_down| {
        if is_down {
            page.touch("Start", &[left_thumb]);
            page.touch("Move", &[leaning(ann)]);
        } else {
            page.touch("End", &[]);
        }
    };
    // Both thumbs come up together, when the steering ends.
    let press = |ann: &LocalPlayer, is_down| {
        if is_down {
            let (corner, size) = page.bounds(".action")[0];
            page.touch("Start", &[leaning(ann), corner + size / 2.0]);
        }
    };
    play_every_game(&page, steer, press);
}

#[test]
fn every_game_plays_with_a_gamepad() {
    let page = SteppedPage::new(Browser::desktop());
    play_every_game(
        &page,
        |ann, is_tilted| set_gamepad(&page, 0, is_tilted.then_some(ann.free), false),
        |_, is_down| set_gamepad(&page, 0, None, is_down),
    );
}

#[test]
fn a_bomb_that_is_dropped_with_a_key_knocks_out_a_player_who_stays_on_it() {
    let page = SteppedPage::new(Browser::desktop());
    let ann = &page.play("Bomber", 1)[0];

    page.tap_keys(" ");

    let frames = page.run_frames_at(20, 60);
    assert_eq!(frames.last().unwrap().position_of(&ann.name), None);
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
    let games = GAME_ABOUTS.iter().filter(|it| !has_momentum(it));
    for game in games.map(|it| it.name) {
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
