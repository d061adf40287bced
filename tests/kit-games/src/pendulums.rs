//! A game of chaotic floating-point sums, in which one wrong bit soon changes every hash.

use parlor_kit::*;
use serde::{Deserialize, Serialize};

const TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Each has an angle of either width, and a number that falls through the subnormal range.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pendulums(u32, Vec<(f32, f64, f32)>);

macro_rules! swing {
    ($angle:expr, $push:expr) => {{
        let (sin, cos) = ($angle * 1000.0 + $push).sin_cos();
        let bent = sin.atan2(cos) + sin.tan() * cos.exp() + sin.hypot(1.5).powf(cos).ln();
        bent.mul_add(1.7, (2.0 + sin).sqrt() / (2.0 + cos).cbrt()) % 6.0
    }};
}

impl Game for Pendulums {
    const ABOUT: About = About::new("Pendulums", "Wait.", Controls::new(Steering::Stick));

    fn new(setup: &Setup) -> Self {
        let mut rng = Rng::new(setup.seed);
        let pendulum = |_| (rng.below(1000) as f32, rng.below(1000).into(), 1.0);
        Self(0, (0..64).map(pendulum).collect())
    }

    fn tick(&mut self, inputs: &[Input], _: &mut Cues) {
        self.0 += 1;
        let push: f32 = inputs.iter().map(|input| input.tilt().angle()).sum();
        for (narrow, wide, small) in &mut self.1 {
            *narrow = swing!(*narrow, push);
            *wide = swing!(*wide, f64::from(*narrow));
            *small *= 0.84 + narrow.sin() / 100.0;
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 >= TICKS).then_some(Outcome::AllWin)
    }

    fn is_valid(&self, _seats: usize) -> bool {
        self.0 <= TICKS && self.1.len() == 64
    }

    fn size(&self) -> Vec2 {
        vec2(9.0, 9.0)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(self.size() / 2.0 + Vec2::from_angle(self.1[seat].0) * 3.0)
    }

    fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
}
