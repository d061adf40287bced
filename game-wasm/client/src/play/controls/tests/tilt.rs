//! Games that read how far a stick is tilted.

use super::*;

const STICK: Controls = Controls::new(Steering::Stick);

#[track_caller]
fn assert_tilts(devices: &mut Devices, expected: &[(f32, f32)]) {
    let tilts = Vec::from_iter(devices.inputs().into_iter().map(Input::tilt));
    let is_near = |(tilt, &(x, y)): (&Vec2, _)| (*tilt - vec2(x, y)).length() < 0.015;
    assert!(
        tilts.len() == expected.len() && tilts.iter().zip(expected).all(is_near),
        "{tilts:?}"
    );
}

#[test]
fn keys_and_the_d_pad_tilt_fully_and_no_further_on_a_diagonal() {
    let mut devices = playing(STICK, 1);
    devices.keys("KeyD KeyS -KeyD -KeyS");
    devices.pads(&[pad(0, (0.0, 0.0), 1 << 14)]);
    assert_tilts(
        &mut devices,
        &[
            (1.0, 0.0),
            (0.707, 0.707),
            (0.0, 1.0),
            (0.0, 0.0),
            (-1.0, 0.0),
        ],
    );
}

#[test]
fn a_stick_has_a_dead_zone_and_then_four_strengths() {
    let mut devices = playing(STICK, 1);
    for percent in (0..=92).chain([25]) {
        devices.pads(&[pad(0, (0.0, percent as f32 / 100.0), 0)]);
    }
    assert_tilts(&mut devices, &[0.25, 0.5, 0.75, 1.0, 0.0].map(|y| (0.0, y)));
}

#[test]
fn a_stick_that_goes_round_passes_32_directions() {
    let mut devices = playing(STICK, 1);
    for degrees in 0..355 {
        let Vec2 { x, y } = Vec2::from_angle((degrees as f32).to_radians());
        devices.pads(&[pad(0, (x, y), 0)]);
    }
    assert_eq!(devices.inputs().len(), 32);
}

#[test]
fn a_trembling_thumb_sends_nothing_wherever_it_rests() {
    for (degrees, percent) in (0..360).flat_map(|it| (20..=100).map(move |to| (it, to))) {
        let rest = Vec2::from_angle((degrees as f32).to_radians()) * (percent as f32 / 100.0);
        let mut devices = playing(STICK, 1);
        let mut tremble = || {
            for dir in Dir::ALL {
                let Vec2 { x, y } = rest + Vec2::from(dir) * 0.02;
                devices.pads(&[pad(0, (x, y), 0)]);
            }
            devices.inputs().len()
        };
        tremble();
        assert_eq!(tremble(), 0, "{rest:?}");
    }
}

#[test]
fn a_thumb_tilts_as_far_as_it_drags_whatever_an_idle_gamepad_does() {
    let mut devices = playing(STICK, 1);
    devices.pads(&[pad(0, (0.1, 0.0), 1)]);
    devices.stroke(
        1,
        None,
        &[
            (100.0, 100.0),
            (108.0, 100.0),
            (121.0, 100.0),
            (190.0, 100.0),
        ],
    );
    devices.pads(&[pad(0, (0.2, 0.0), 0)]);
    assert_tilts(&mut devices, &[(0.5, 0.0), (1.0, 0.0)]);
    devices.handle_pointer(Pointer::Up(1), 0.0);
    assert_eq!(devices.inputs(), [IDLE]);
}

#[test]
fn a_held_mouse_slows_a_player_who_nears_it() {
    let mut devices = playing(STICK, 1);
    devices.handle_pointer(Pointer::Mouse(vec2(100.0, 150.0), 1), 0.0);
    devices.frame_at(10.0, 14.2);
    devices.frame_at(10.0, 14.9);
    assert_tilts(&mut devices, &[(0.0, 1.0), (0.0, 0.5), (0.0, 0.0)]);
}

#[test]
fn a_still_mouse_or_finger_steers_anew_when_the_field_moves_under_it() {
    let mut moved = FieldTransform::new(vec2(20.0, 20.0), vec2(50.0, 50.0), vec2(200.0, 200.0));
    moved.locals[0] = Some(vec2(10.0, 10.0));

    let mut devices = playing(STICK, 1);
    devices.handle_pointer(Pointer::Mouse(vec2(100.0, 150.0), 1), 0.0);
    devices.handle_frame(moved, &[], 0.0);
    assert_tilts(&mut devices, &[(0.0, 1.0), (-1.0, 0.0)]);

    let mut devices = playing(POINTER, 1);
    devices.stroke(1, None, &[(100.0, 150.0)]);
    devices.handle_frame(moved, &[], 0.0);
    assert_eq!(
        devices.inputs(),
        [position(10.0, 15.0), position(5.0, 10.0)].map(toward)
    );
}
