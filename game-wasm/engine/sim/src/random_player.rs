//! A person who plays at random, with whatever controls the game has.

use parlor_kit::{Aim, Controls, Dir, Input, Point, Press, Rng, Steer, Steering, Tilt, Vec2};
use parlor_rooms::Millis;

/// Pointers stay within this many field units of the corner, which covers any field.
const REACH: u32 = 32;

pub(crate) struct RandomPlayer {
    rng: Rng,
    gap_ms: f64,
    due: f64,
}

impl RandomPlayer {
    pub(crate) fn new(now: Millis, changes_per_second: u32, rng: Rng) -> Self {
        Self {
            rng,
            gap_ms: 1000.0 / f64::from(changes_per_second),
            due: now as f64,
        }
    }

    /// A change of input, if one is due. The gaps between them vary around their mean.
    pub(crate) fn poll(&mut self, now: Millis, controls: &Controls) -> Option<Input> {
        let now = now as f64;
        (now >= self.due).then(|| {
            let gap_ms = self.gap_ms * f64::from(50 + self.rng.below(101)) / 100.0;
            self.due = self.due.max(now - self.gap_ms) + gap_ms;
            any_input(controls, &mut self.rng)
        })
    }
}

/// Something that these controls can do. It nearly always differs from the input before it.
pub(crate) fn any_input(controls: &Controls, rng: &mut Rng) -> Input {
    let dir = Dir::Up.turned(rng.below(4) as usize);
    let mut along = || rng.below(REACH * Point::UNIT as u32) as i32;
    let aim = Aim::at(Point::new(along(), along()));
    let steer = match controls.steering {
        Steering::Turns if controls.buttons.is_empty() || rng.chance(85) => {
            return Press::Turn(dir).into();
        }
        Steering::Held => Steer::Held(dir, rng.pick(&Dir::ALL).copied().filter(|&d| d != dir)),
        Steering::Pointer => Steer::Toward(aim),
        Steering::Stick => {
            let way = Vec2::from_angle(rng.below(628) as f32 / 100.0);
            Steer::Tilt(Tilt::new(way * (1 + rng.below(4)) as f32 / 4.0))
        }
        Steering::Taps if controls.buttons.is_empty() || rng.chance(85) => {
            // Boards are small, so most taps are near the corner.
            let place = aim.seen_from(Point::default()) / [1, 4, 4][rng.below(3) as usize];
            return Press::Tap(place).into();
        }
        _ => Steer::Idle,
    };
    let index = rng.below(controls.buttons.len() as u32);
    let is_pressed = steer == Steer::Idle || rng.chance(15);
    let button = controls.buttons.get(index as usize).filter(|_| is_pressed);
    let press = button.map(|button| Press::Button(index as u8, button.aimed.then_some(aim)));
    let held = controls
        .buttons
        .iter()
        .enumerate()
        .filter(|(_, it)| it.held);
    held.fold(Input::new(steer, press), |input, (index, _)| {
        input.with_held(index, rng.chance(50))
    })
}
