//! Keys and gamepads at a big screen.

use super::*;
use crate::play::controls::{MenuPress, devices::stations::Station};

fn big_screen() -> Devices {
    let mut devices = Devices::default();
    devices.stations.joined = Some(Vec::new());
    devices
}

fn pad_with(id: u32, buttons: u32) -> GamepadState {
    GamepadState {
        id,
        buttons,
        ..GamepadState::default()
    }
}

#[test]
fn players_are_numbered_as_they_join_and_each_steers_only_their_own() {
    let mut devices = big_screen();
    devices.handle_menu_key("ArrowUp");
    devices.handle_menu_key("KeyF");
    devices.pads(&[pad_with(3, 1)]);
    devices.handle_menu_key("Enter");
    assert_eq!(
        devices.stations.joined.as_deref(),
        Some(&[Station::Gamepad(3), Station::Keys(1)][..])
    );

    devices.set_game(Some(TURNS), 2);
    devices.keys("KeyW ArrowLeft");
    devices.pads(&[pad_with(3, 1 << 13), pad_with(0, 1 << 12)]);

    let inputs = Vec::from_iter(std::iter::from_fn(|| devices.poll_input()));
    assert_eq!(
        inputs,
        [(1, Press::Turn(Left).into()), (0, Press::Turn(Down).into())]
    );
}

#[test]
fn a_fifth_cannot_join() {
    let mut devices = big_screen();
    for code in ["Space", "Enter", "KeyO", "KeyH"] {
        devices.handle_menu_key(code);
    }

    devices.pads(&[pad_with(0, 1)]);

    assert_eq!(devices.stations.joined.unwrap().len(), 4);
}

#[test]
fn the_press_that_joins_is_no_vote_and_a_held_button_counts_once() {
    let mut devices = big_screen();

    for buttons in [1, 1, 0, 1 << 1, 1 << 1, 1 << 9] {
        devices.pads(&[pad_with(0, buttons)]);
    }

    assert_eq!(
        devices.stations.presses,
        [MenuPress::Choose(0, 1), MenuPress::Start]
    );
}
