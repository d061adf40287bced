//! Buttons that are held.

use super::*;

const KICK: Controls = Controls::new(Steering::Stick).with_buttons(&[Button::held("Kick"), SHIELD]);

fn kick() -> Input {
    press(0, None).with_held(0, true)
}

#[test]
fn a_key_holds_its_button_through_other_inputs_until_it_is_let_go() {
    let mut devices = playing(KICK, 1);
    devices.keys("Space Space KeyE -KeyE -Space");
    assert_eq!(
        devices.inputs(),
        [kick(), press(1, None).with_held(0, true), IDLE]
    );
}

#[test]
fn a_right_click_holds_the_first_button_and_a_click_on_any_players_button_holds_that() {
    let mut devices = playing(KICK, 2);
    for buttons in [2, 2, 0] {
        devices.handle_pointer(Pointer::Mouse(vec2(50.0, 50.0), buttons), 0.0);
    }
    devices.handle_pointer(Pointer::Click(1, 1, 0), 0.0);
    devices.handle_pointer(Pointer::Up(1), 0.0);
    assert_eq!(
        devices.taken(),
        [(0, kick()), (0, IDLE), (1, kick()), (1, IDLE)]
    );
}

#[test]
fn a_finger_that_slides_off_holds_on_until_it_lifts_or_is_taken_away() {
    for end in [Pointer::Up(1), Pointer::Cancel(1)] {
        let mut devices = playing(KICK, 1);
        devices.stroke(1, Some(0), &[(300.0, 300.0), (100.0, 100.0)]);
        assert_eq!(devices.inputs(), [kick()]);
        devices.handle_pointer(end, 0.0);
        assert_eq!(devices.inputs(), [IDLE]);
    }
}

#[test]
fn a_button_is_held_until_the_last_of_its_sources_lets_go() {
    let mut devices = playing(KICK, 1);
    devices.keys("Space");
    for buttons in [1 << 0, 1 << 0 | 1 << 7, 1 << 7] {
        devices.pads(&[pad(0, (0.0, 0.0), buttons)]);
    }
    devices.keys("-Space");
    assert_eq!(devices.inputs(), [kick(); 3]);
    devices.pads(&[pad(0, (0.0, 0.0), 0)]);
    assert_eq!(devices.inputs(), [IDLE]);
}

#[test]
fn an_unplugged_gamepad_lets_go_of_its_own_button_alone() {
    let mut devices = playing(KICK, 2);
    devices.pads(&[pad(0, (0.0, 0.0), 1), pad(1, (0.0, 0.0), 1)]);
    devices.pads(&[pad(1, (0.0, 0.0), 1)]);
    assert_eq!(devices.taken(), [(1, kick()), (0, kick()), (1, IDLE)]);
}

#[test]
fn losing_the_focus_lets_go_until_the_next_press() {
    let mut devices = playing(KICK, 1);
    devices.keys("Space");
    devices.pads(&[pad(0, (0.0, 0.0), 1)]);
    devices.release();
    devices.pads(&[pad(0, (0.0, 0.0), 1)]);
    devices.keys("Space");
    assert_eq!(devices.inputs(), [kick(), kick(), IDLE, kick()]);
}
