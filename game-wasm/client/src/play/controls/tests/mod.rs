//! What each device turns into. The field is 20 units square, at 10 pixels to the unit.

mod held_buttons;
#[cfg(target_arch = "wasm32")]
mod hints;
mod stations;
mod taps;
mod tilt;

use parlor_kit::Dir::{Down, Left, Right, Up};
use parlor_kit::{Aim, Button, Controls, Dir, Input, Press, Steer, Steering, Vec2, vec2};

use super::devices::{Devices, Pointer, gamepad::GamepadState, gamepad_reader::unmapped};
use super::mapper::held_input::aim_along;
use crate::play::field::FieldTransform;

const FIRE: Button = Button::aimed("Fire");
const SHIELD: Button = Button::new("Shield");

const TURNS: Controls = Controls::new(Steering::Turns);
const HELD: Controls = Controls::new(Steering::Held).with_buttons(&[SHIELD]);
const POINTER: Controls = Controls::new(Steering::Pointer).with_buttons(&[FIRE, SHIELD]);

fn playing(controls: Controls, locals: usize) -> Devices {
    let mut devices = Devices::default();
    devices.set_game(Some(controls), locals);
    devices.frame_at(10.0, 10.0);
    devices
}

impl Devices {
    /// A frame on which the first player stands at this position.
    fn frame_at(&mut self, x: f32, y: f32) {
        let mut transform =
            FieldTransform::new(vec2(20.0, 20.0), Vec2::default(), vec2(200.0, 200.0));
        transform.locals[0] = Some(vec2(x, y));
        self.handle_frame(transform, &[], 0.0);
    }

    /// Presses each key, or releases one that is written with a minus.
    fn keys(&mut self, codes: &str) {
        for code in codes.split(' ') {
            self.handle_key(code.trim_start_matches('-'), !code.starts_with('-'), 0.0);
        }
    }

    fn stroke(&mut self, id: i32, button: Option<usize>, path: &[(f32, f32)]) {
        self.handle_pointer(Pointer::Down(id, vec2(path[0].0, path[0].1), button), 0.0);
        for (x, y) in &path[1..] {
            self.handle_pointer(Pointer::Move(id, vec2(*x, *y)), 0.0);
        }
    }

    fn pads(&mut self, states: &[GamepadState]) {
        self.handle_frame(self.transform, states, 0.0);
    }

    fn taken(&mut self) -> Vec<(usize, Input)> {
        std::iter::from_fn(|| self.poll_input()).collect()
    }

    fn inputs(&mut self) -> Vec<Input> {
        self.taken().into_iter().map(|(_, input)| input).collect()
    }
}

fn turn(dir: Dir) -> Input {
    Press::Turn(dir).into()
}

fn held(dir: Dir, older: Option<Dir>) -> Input {
    Steer::Held(dir, older).into()
}

fn toward(aim: Aim) -> Input {
    Steer::Toward(aim).into()
}

fn position(x: f32, y: f32) -> Aim {
    Aim::at(vec2(x, y).into())
}

fn press(button: u8, aim: Option<Aim>) -> Input {
    Press::Button(button, aim).into()
}

fn pad(id: u32, left: (f32, f32), buttons: u32) -> GamepadState {
    GamepadState {
        id,
        left: vec2(left.0, left.1),
        buttons,
        ..GamepadState::default()
    }
}

const IDLE: Input = Input::new(Steer::Idle, None);

#[test]
fn two_turns_within_a_frame_both_count_and_a_repeating_key_counts_once() {
    let mut devices = playing(TURNS, 1);
    devices.keys("ArrowUp -ArrowUp KeyA KeyA KeyA -KeyA");
    assert_eq!(devices.inputs(), [turn(Up), turn(Left)]);
}

#[test]
fn the_newest_held_key_leads_and_the_older_returns() {
    let mut devices = playing(HELD, 1);
    devices.keys("KeyD KeyW -KeyW -KeyD");
    assert_eq!(
        devices.inputs(),
        [
            held(Right, None),
            held(Up, Some(Right)),
            held(Right, None),
            IDLE
        ]
    );
}

#[test]
fn two_keys_walk_a_diagonal_and_of_opposites_the_newer_wins() {
    let mut devices = playing(POINTER, 1);
    devices.keys("KeyD KeyS KeyA");
    let vectors = [vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    assert_eq!(
        devices.inputs(),
        vectors.map(|vector| toward(aim_along(vector)))
    );
}

#[test]
fn each_of_four_players_has_a_corner_of_the_keyboard() {
    let mut devices = playing(HELD, 4);
    devices.keys("KeyH KeyO Enter Space");
    assert_eq!(
        devices.taken(),
        [3, 2, 1, 0].map(|local| (local, press(0, None)))
    );
    devices.keys("KeyW ArrowUp KeyI KeyG");
    assert_eq!(
        devices.taken(),
        [0, 1, 2, 3].map(|local| (local, held(Up, None)))
    );
}

#[test]
fn keys_that_do_nothing_in_this_game_are_left_to_the_page() {
    let mut devices = playing(TURNS, 2);
    for code in ["Space", "KeyI", "Tab", "F5"] {
        assert!(!devices.handle_key(code, true, 0.0), "{code}");
    }
    devices.set_game(None, 2);
    assert!(!devices.handle_key("KeyW", true, 0.0));
}

#[test]
fn a_key_that_is_down_when_the_match_ends_is_let_go() {
    let mut devices = playing(HELD, 1);
    devices.keys("KeyW");
    devices.set_game(None, 1);
    assert_eq!(devices.inputs(), [held(Up, None), IDLE]);
}

#[test]
fn keys_are_named_as_this_keyboard_prints_them() {
    let mut devices = playing(HELD, 2);
    devices.keyboard.learn_label("KeyW", "z");
    devices.keyboard.learn_label("KeyA", "q");
    assert_eq!(devices.device_name(0, 2), "Z Q S D");
}

#[test]
fn a_key_aims_at_the_cursor_only_while_the_mouse_is_in_use() {
    let mut devices = playing(POINTER, 1);
    devices.handle_pointer(Pointer::Mouse(vec2(30.0, 40.0), 0), 0.0);
    devices.keys("Space -Space");
    devices.handle_key("Space", true, 60_000.0);
    assert_eq!(
        devices.inputs(),
        [press(0, Some(position(3.0, 4.0))), press(0, None)]
    );
}

#[test]
fn a_click_beside_a_moving_snake_turns_it_to_that_side() {
    let mut devices = playing(TURNS, 1);
    devices.frame_at(11.0, 10.0);
    for buttons in [1, 0] {
        devices.handle_pointer(Pointer::Mouse(vec2(190.0, 90.0), buttons), 0.0);
    }
    assert_eq!(devices.inputs(), [turn(Up)]);
}

#[test]
fn a_held_mouse_leads_a_walker_until_it_arrives() {
    let mut devices = playing(HELD, 1);
    devices.handle_pointer(Pointer::Mouse(vec2(100.0, 150.0), 1), 0.0);
    devices.frame_at(10.0, 14.9);
    assert_eq!(devices.inputs(), [held(Down, None), IDLE]);
}

#[test]
fn one_bent_swipe_is_two_turns_and_a_wobble_is_none() {
    let mut devices = playing(TURNS, 1);
    devices.stroke(1, None, &[(50.0, 50.0), (55.0, 45.0)]);
    devices.stroke(
        2,
        None,
        &[(50.0, 90.0), (52.0, 70.0), (56.0, 40.0), (20.0, 38.0)],
    );
    assert_eq!(devices.inputs(), [turn(Up), turn(Left)]);
}

#[test]
fn a_thumb_turns_round_with_a_short_move_however_far_it_has_gone() {
    let mut devices = playing(HELD, 1);
    devices.stroke(1, None, &[(20.0, 300.0), (220.0, 300.0), (160.0, 300.0)]);
    assert_eq!(devices.inputs(), [held(Right, None), held(Left, None)]);
}

#[test]
fn one_thumb_walks_while_the_other_drags_a_button_to_aim() {
    let mut devices = playing(POINTER, 1);
    devices.stroke(1, None, &[(30.0, 40.0)]);
    devices.stroke(2, Some(0), &[(300.0, 300.0), (300.0, 250.0)]);
    devices.handle_pointer(Pointer::Up(2), 0.0);
    let walk = toward(position(3.0, 4.0));
    let shot = Input::new(walk.steer, press(0, Some(aim_along(Up.into()))).press);
    assert_eq!(devices.inputs(), [walk, shot]);
}

#[test]
fn a_finger_that_the_system_takes_away_fires_nothing() {
    let mut devices = playing(POINTER, 1);
    devices.stroke(1, Some(0), &[(300.0, 300.0)]);
    devices.handle_pointer(Pointer::Cancel(1), 0.0);
    assert_eq!(devices.inputs(), []);
}

#[test]
fn a_stick_is_ignored_near_its_centre_and_steady_on_a_diagonal() {
    let mut devices = playing(TURNS, 1);
    for left in [(0.2, 0.1), (0.9, 0.0), (0.7, 0.72), (0.72, 0.7), (0.1, 0.9)] {
        devices.pads(&[pad(0, left, 0)]);
    }
    assert_eq!(devices.inputs(), [turn(Right), turn(Down)]);
}

#[test]
fn an_unplugged_gamepad_lets_go_and_the_other_stays_with_its_player() {
    let mut devices = playing(HELD, 2);
    devices.pads(&[pad(0, (1.0, 0.0), 0), pad(1, (0.0, 1.0), 0)]);
    assert_eq!(
        devices.taken(),
        [(1, held(Right, None)), (0, held(Down, None))]
    );

    devices.pads(&[pad(1, (0.0, 1.0), 0)]);
    devices.pads(&[pad(1, (-1.0, 0.0), 0)]);
    assert_eq!(devices.taken(), [(1, IDLE), (0, held(Left, None))]);
}

#[test]
fn a_trigger_fires_once_along_the_right_stick() {
    let mut devices = playing(POINTER, 1);
    let state = GamepadState {
        right: Some(vec2(0.0, 1.0)),
        ..pad(0, (0.0, 0.0), 1 << 7)
    };
    devices.pads(&[state]);
    devices.pads(&[state]);
    assert_eq!(devices.inputs(), [press(0, Some(aim_along(Down.into())))]);
}

/// A gamepad that the browser doesn't know, with both triggers at rest.
fn unknown_pad(hat: f32, buttons: u32) -> GamepadState {
    let axes = [0.0, 0.0, -1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, hat];
    unmapped(0, &axes, buttons)
}

#[test]
fn an_unknown_gamepad_steers_with_its_hat_switch() {
    let mut devices = playing(HELD, 1);
    for hat in [0.0, -1.0, -0.714, -0.429, 1.286, 0.143, 0.714, 3.286] {
        devices.pads(&[unknown_pad(hat, 0)]);
    }
    assert_eq!(
        devices.inputs(),
        [
            held(Up, None),
            held(Right, Some(Up)),
            held(Right, None),
            IDLE,
            held(Down, None),
            IDLE,
            held(Left, None),
            IDLE
        ]
    );
}

#[test]
fn an_unknown_gamepad_neither_aims_with_a_trigger_nor_steers_with_its_home_button() {
    let mut devices = playing(POINTER, 1);
    devices.pads(&[unknown_pad(1.286, 1 << 0 | 1 << 12)]);

    assert_eq!(devices.inputs(), [press(0, None)]);
    assert_eq!(devices.aim(0), None);
}
