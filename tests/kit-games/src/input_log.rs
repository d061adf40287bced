//! Games that log each change in their first seat's input, and never end. The field is 9 units
//! square, and that player stands in its middle.

use parlor_kit::*;
use serde::{Deserialize, Serialize};

/// Its controls are taps, or a stick and a held button.
#[derive(Clone, Serialize, Deserialize)]
pub struct InputLog<const HAS_TAPS: bool>(Input);

const STICK: Controls = Controls::new(Steering::Stick).with_buttons(&[Button::held("Kick")]);

impl<const HAS_TAPS: bool> Game for InputLog<HAS_TAPS> {
    const ABOUT: About = match HAS_TAPS {
        false => About::new("Stick", "Tilt and hold.", STICK),
        true => About::new("Taps", "Tap.", Controls::new(Steering::Taps)),
    };

    fn new(_: &Setup) -> Self {
        Self(Input::default())
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        let (before, now) = (std::mem::replace(&mut self.0, inputs[0]), inputs[0]);
        let mut log_vector = |name, Vec2 { x, y }| cues.log(format!("{name} {x:.1} {y:.1}"));
        if now.tilt() != before.tilt() {
            log_vector("tilt", now.tilt());
        }
        match now.press {
            Some(Press::Tap(at)) => log_vector("tap", at.into()),
            Some(_) => cues.log("press"),
            None => {}
        }
        if now.is_held(0) != before.is_held(0) {
            cues.log(if now.is_held(0) { "hold" } else { "let go" });
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn is_valid(&self, _seats: usize) -> bool {
        true
    }

    fn size(&self) -> Vec2 {
        vec2(9.0, 9.0)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(vec2(4.5, 4.5 + seat as f32 / 2.0))
    }

    fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
}
