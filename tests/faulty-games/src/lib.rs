//! One game in several versions, each with its own bug.
//!
//! The first button wins the round. The second sets off the bug, unless its name says otherwise.

use std::hint::black_box;

use parlor_kit::*;
use serde::{Deserialize, Serialize};

/// The versions' names, by their number.
pub const BUGS: [&str; 13] = [
    "Panics",
    "Eats memory",
    "Recurses",
    "Grows",
    "Draws for ever",
    "Panics in drawing",
    "Panics at the start",
    "Panics with a bot",
    "Has no field",
    "Panics when held",
    "Loops",
    "Loops at the start",
    "Loops in drawing",
];

/// The version with the bug that has this number.
#[derive(Clone, Serialize, Deserialize)]
pub struct Faulty<const BUG: usize> {
    seats: usize,
    winner: Option<usize>,
    is_set_off: bool,
    held_ticks: u32,
    ballast: Vec<u8>,
}

impl<const BUG: usize> Faulty<BUG> {
    fn has(&self, bug: &str) -> bool {
        self.is_set_off && BUGS[BUG] == bug
    }
}

impl<const BUG: usize> Game for Faulty<BUG> {
    const ABOUT: About = About::new(
        BUGS[BUG],
        "Press the first button.",
        Controls::new(Steering::Held).with_buttons(&[Button::new("Win"), Button::new("Bug")]),
    );

    fn new(setup: &Setup) -> Self {
        assert_ne!(BUGS[BUG], "Panics at the start");
        while black_box(BUGS[BUG] == "Loops at the start") {}
        Self {
            seats: setup.seats,
            winner: None,
            is_set_off: false,
            held_ticks: 0,
            ballast: Vec::new(),
        }
    }

    fn tick(&mut self, inputs: &[Input], _: &mut Cues) {
        for (seat, input) in inputs.iter().enumerate() {
            match input.press {
                Some(Press::Button(0, _)) => self.winner = Some(seat),
                Some(Press::Button(..)) => self.is_set_off = true,
                _ => {}
            }
        }
        // A key that is let go in time does no harm, though a prediction has it held for longer.
        let is_held = inputs.iter().any(|input| input.steer != Steer::Idle);
        self.held_ticks = if is_held { self.held_ticks + 1 } else { 0 };
        assert!(BUGS[BUG] != "Panics when held" || self.held_ticks < 20);

        while black_box(self.has("Loops")) {}
        if self.has("Panics") {
            black_box(inputs[black_box(99)]);
        } else if self.has("Eats memory") {
            black_box(Vec::from_iter((0..1000).map(|_| vec![1_u8; 1 << 20])));
        } else if self.has("Recurses") {
            black_box(recurse(u64::MAX));
        } else if self.has("Grows") {
            self.ballast.extend([0; 1000]);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Winner)
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.seats == seats
    }

    fn size(&self) -> Vec2 {
        vec2(
            if self.has("Has no field") {
                f32::NAN
            } else {
                12.0
            },
            8.0,
        )
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(vec2(2.0 + 1.2 * seat as f32, 4.0))
    }

    fn bot(&self, _: usize, level: Level) -> Input {
        assert!(BUGS[BUG] != "Panics with a bot" || level != Level::Hard);
        Input::default()
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        assert!(!self.has("Panics in drawing"), "no picture");
        while black_box(self.has("Loops in drawing")) {}
        while black_box(self.has("Draws for ever")) {
            canvas.circle(vec2(1.0, 1.0), 1.0, palette::GOLD);
        }
        for (seat, at) in scene.positions(self) {
            canvas.picture(seat, at, 0.5);
        }
    }
}

fn recurse(depth: u64) -> u64 {
    match depth {
        0 => 0,
        _ => black_box(recurse(black_box(depth - 1))) ^ depth,
    }
}
