//! Tilts, held buttons and taps on each device, as the rules get them.

use parlor_kit::{Vec2, vec2};
use parlor_tests::Browser;
use serde_json::json;

use super::stepped_page::SteppedPage;

impl SteppedPage {
    /// The lines that the game has logged since the last call.
    #[track_caller]
    fn assert_logged(&self, expected: &[&str]) {
        self.run_frames(8);
        let lines = self.run("return stepper.logged.splice(0).map((it) => it.split(': ')[1])");
        assert_eq!(lines, json!(expected));
    }

    /// The point of the window at a position on a field of this width.
    fn on_field(&self, width: f32, x: f32, y: f32) -> Vec2 {
        let (corner, size) = self.bounds("#stage .play")[0];
        corner + vec2(x, y) * (size.x / width)
    }

    fn middle_of(&self, selector: &str) -> Vec2 {
        let (corner, size) = self.bounds(selector)[0];
        corner + size / 2.0
    }

    fn tap(&self, at: Vec2) {
        self.touch("Start", &[at]);
        self.touch("End", &[]);
    }

    fn set_stick_and_a(&self, x: f32, is_pressing_a: bool) {
        let pad = json!({ "index": 0, "mapping": "standard", "axes": [x, 0, 0, 0], "buttons": [{ "pressed": is_pressing_a }] });
        self.run(&format!("stepper.gamepads[0] = {pad}"));
    }
}

#[test]
fn keys_a_mouse_and_a_gamepad_tilt_and_hold() {
    let (page, _games) = SteppedPage::with_games("kit-games", Browser::desktop());
    page.play("Stick", 1);

    page.key_down("KeyD", "d");
    page.key_down("Space", " ");
    page.assert_logged(&["tilt 1.0 0.0", "press", "hold"]);
    assert_eq!(page.bounds(".action b[data-on]").len(), 1);
    page.key_up("KeyD");
    page.key_up("Space");
    page.assert_logged(&["tilt 0.0 0.0", "let go"]);

    let below = page.on_field(9.0, 4.5, 5.3);
    page.mouse("Pressed", "left", below);
    page.assert_logged(&["tilt 0.0 0.5"]);
    page.mouse("Released", "left", below);
    page.mouse("Pressed", "right", below);
    page.assert_logged(&["tilt 0.0 0.0", "press", "hold"]);
    page.mouse("Released", "right", below);
    page.mouse("Pressed", "left", page.middle_of(".action"));
    page.assert_logged(&["let go", "press", "hold"]);
    let off_the_stage = vec2(600.0, 2.0);
    page.mouse("Released", "left", off_the_stage);
    page.assert_logged(&["let go"]);

    page.set_stick_and_a(-0.55, true);
    page.assert_logged(&["tilt -0.5 0.0", "press", "hold"]);
    page.run("stepper.gamepads = []");
    page.assert_logged(&["tilt 0.0 0.0", "let go"]);
}

#[test]
fn two_thumbs_tilt_and_hold_until_they_are_interrupted() {
    let (page, _games) = SteppedPage::with_games("kit-games", Browser::phone());
    page.play("Stick", 1);
    let (stick, kick) = (page.middle_of(".stick"), page.middle_of(".action"));

    page.touch("Start", &[stick, kick]);
    page.assert_logged(&["press", "hold"]);
    page.touch("Move", &[stick + vec2(21.0, 0.0), kick - vec2(0.0, 200.0)]);
    page.assert_logged(&["tilt 0.5 0.0"]);
    page.touch("Move", &[stick + vec2(80.0, 0.0), kick - vec2(0.0, 200.0)]);
    page.assert_logged(&["tilt 1.0 0.0"]);
    page.touch("Cancel", &[]);
    page.assert_logged(&["tilt 0.0 0.0", "let go"]);

    for interrupt in [
        "dispatchEvent(new Event('blur'))",
        "document.querySelector('dialog').showModal()",
    ] {
        page.touch("Start", &[kick]);
        page.assert_logged(&["press", "hold"]);
        page.run(interrupt);
        page.assert_logged(&["let go"]);
        page.touch("End", &[]);
    }
}

#[test]
fn a_click_taps_where_it_is_and_keys_and_a_gamepad_where_the_cursor_shows() {
    let (page, _games) = SteppedPage::with_games("kit-games", Browser::desktop());
    page.play("Taps", 1);

    page.tap_keys("aaw ");
    page.assert_logged(&["tap 2.5 3.5"]);
    assert!((page.middle_of(".cursor") - page.on_field(9.0, 2.5, 3.5)).length() < 2.0);

    let at = page.on_field(9.0, 6.2, 1.7);
    page.mouse("Pressed", "left", at);
    page.mouse("Released", "left", at);
    page.assert_logged(&["tap 6.2 1.7"]);
    assert_eq!(page.bounds(".cursor"), []);

    page.set_stick_and_a(1.0, false);
    page.run_frames(60);
    page.set_stick_and_a(0.0, true);
    page.assert_logged(&["tap 8.5 1.5"]);
}

#[test]
fn two_players_take_turns_at_four_in_a_row_on_one_phone() {
    let (page, _games) = SteppedPage::with_games("four-in-a-row", Browser::phone());
    page.count_down("Four in a row", 2);
    page.run_frames_at(20, 70);
    assert_eq!(page.bounds(".stick, .cursor"), []);
    let ((_, clear), (_, stage)) = (page.bounds(".pitch")[0], page.bounds("#stage")[0]);
    assert!(stage.y - clear.y < 10.0, "room is kept for thumbs");

    for column in [0.5, 6.5, 1.5, 6.5, 2.5, 6.5, 3.5] {
        page.tap(page.on_field(7.0, column, 2.5));
        page.run_frames(6);
    }

    page.run_frames_at(20, 40);
    page.wait_for_text("takes the round");
}
