//! Games that are played by tapping the field.

use super::*;

const TAPS: Controls = Controls::new(Steering::Taps);

fn tap(x: f32, y: f32) -> Input {
    Press::Tap(vec2(x, y).into()).into()
}

#[test]
fn a_click_or_a_finger_taps_once_and_only_on_the_field() {
    let mut devices = playing(TAPS, 1);
    for (x, buttons) in [(35.0, 1), (60.0, 1), (60.0, 0), (210.0, 1)] {
        devices.handle_pointer(Pointer::Mouse(vec2(x, 40.0), buttons), 0.0);
    }
    devices.stroke(1, None, &[(70.0, 80.0), (150.0, 80.0)]);
    devices.stroke(2, None, &[(70.0, 280.0)]);
    assert_eq!(devices.inputs(), [tap(3.5, 4.0), tap(7.0, 8.0)]);
}

#[test]
fn each_player_steps_a_cursor_from_the_middle_and_taps_with_the_main_key() {
    let mut devices = playing(TAPS, 2);
    devices.keys("KeyA -KeyA KeyA -KeyA KeyW -KeyW Space");
    for (x, buttons) in [(0.6, 0), (1.0, 0), (0.0, 1)] {
        devices.pads(&[pad(0, (x, 0.0), buttons)]);
    }
    assert_eq!(devices.taken(), [(0, tap(8.5, 9.5)), (1, tap(11.5, 10.5))]);
}

#[test]
fn a_held_key_repeats_after_a_pause_and_stops_at_the_edge() {
    let mut devices = playing(TAPS, 1);
    devices.keys("KeyD");
    let mut x_after = |frames: std::ops::Range<u32>| {
        for frame in frames {
            devices.handle_frame(devices.transform, &[], f64::from(frame) * 10.0);
        }
        devices.cursor(0).unwrap().x
    };
    assert_eq!(
        [0..30, 30..50, 50..300].map(&mut x_after),
        [11.5, 13.5, 19.5]
    );
    assert_eq!(devices.inputs(), []);
}

#[test]
fn a_click_hides_the_cursor_and_keys_carry_on_from_its_cell() {
    let mut devices = playing(TAPS, 1);
    assert_eq!(devices.cursor(0), Some(vec2(10.5, 10.5)));
    devices.handle_pointer(Pointer::Mouse(vec2(31.0, 49.0), 1), 0.0);
    assert_eq!(devices.cursor(0), None);
    devices.keys("ArrowDown");
    assert_eq!(devices.cursor(0), Some(vec2(3.5, 5.5)));
}

#[test]
fn a_touch_screen_and_a_game_without_taps_show_no_cursor() {
    let mut devices = playing(TAPS, 1);
    devices.is_touch = true;
    assert_eq!(devices.cursor(0), None);
    assert_eq!(playing(HELD, 1).cursor(0), None);
}

#[test]
fn buttons_move_to_the_next_keys_and_aim_at_the_cursor() {
    const CONTROLS: Controls = TAPS.with_buttons(&[FIRE, SHIELD, SHIELD]);
    let mut devices = playing(CONTROLS, 1);
    devices.keys("Space KeyE KeyR");
    let fire = press(0, Some(position(10.5, 10.5)));
    assert_eq!(devices.inputs(), [tap(10.5, 10.5), fire, press(2, None)]);
}
