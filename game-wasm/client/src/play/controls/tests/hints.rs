//! What each player is told of their controls. The words come from the browser.

use parlor_kit::About;
use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::room::Role;

fn hints(devices: &Devices, controls: Controls, locals: usize) -> Vec<String> {
    let rows = devices.describe(&About::new("Game", "", controls), 0, locals);
    rows.iter()
        .map(|(action, how)| format!("{action}: {how}"))
        .collect()
}

#[wasm_bindgen_test]
fn an_unknown_gamepad_is_not_said_to_aim() {
    let mut devices = playing(POINTER, 1);
    devices.pads(&[unknown_pad(1.286, 1)]);

    assert_eq!(
        hints(&devices, POINTER, 1)[1..],
        ["Fire: A / RT", "Shield: B / LT"]
    );
}

#[wasm_bindgen_test]
fn in_a_game_of_taps_the_buttons_are_on_the_next_keys() {
    const TAPS: Controls = Controls::new(Steering::Taps).with_buttons(&[FIRE]);

    assert_eq!(
        hints(&playing(TAPS, 1), TAPS, 1)[1..3],
        ["Choose: Click or Space", "Fire: E or right click"]
    );
}

#[wasm_bindgen_test]
fn a_big_screen_names_each_button_of_a_phone_and_no_field_to_tap() {
    let mut devices = Devices::default();
    devices.role = Role::BigScreen;

    assert_eq!(
        hints(&devices, POINTER, 0),
        [
            "Move: Drag anywhere",
            "Fire: Tap its button",
            "Shield: Tap its button",
            "Aim: Drag a button"
        ]
    );
}
