//! Rounds a stick's position, so that a trembling thumb changes nothing. Lengths are shares of the
//! stick's reach.

use std::f32::consts::TAU;

use parlor_kit::{Dir, Tilt, Vec2};

/// A stick is released within this. A worn one rests up to about a quarter off centre.
pub(crate) const REST: f32 = 0.28;

/// A released stick stays so within this.
pub(crate) const DEAD_ZONE: f32 = 0.35;

/// Many sticks stop short of 1.
const FULL: f32 = 0.9;

/// A thumb that means to be still moves less than this.
const TREMBLE: f32 = 0.05;

/// Each finer step would be more inputs to send.
const DIRECTIONS: f32 = 32.0;
const STRENGTHS: f32 = 4.0;

/// A stick keeps its direction until another is this much stronger, or it would flicker on a diagonal.
const HYSTERESIS: f32 = 1.25;

/// A stick holds a second direction once it leans that way by this share of its first.
const SECOND_DIRECTION: f32 = 0.5;

/// A stick that is off its centre.
#[derive(Clone, Copy)]
pub(crate) struct Stick {
    vector: Vec2,
    /// Which of the four directions this counts as.
    pub(crate) dir: Dir,
    /// In steps clockwise from rightwards.
    angle: f32,
    /// In steps, from 1.
    strength: f32,
}

impl Stick {
    /// The stick that was at `before`, and is now at `vector`.
    pub(crate) fn moved(before: Option<Self>, vector: Vec2) -> Option<Self> {
        let length = vector.length();
        let strongest = nearest_dir(vector);
        let angle_step = TAU / DIRECTIONS;
        let strength_step = (FULL - DEAD_ZONE) / (STRENGTHS - 1.0);
        let angle = vector.angle() / angle_step;
        let strength = (1.0 + (length - DEAD_ZONE) / strength_step)
            .max(1.0)
            .min(STRENGTHS);
        let mut now = Self {
            vector,
            dir: strongest,
            angle: angle.round(),
            strength: strength.round(),
        };
        let Some(before) = before else {
            return (length > DEAD_ZONE).then_some(now);
        };
        if along(vector, before.dir) * HYSTERESIS > along(vector, strongest) {
            now.dir = before.dir;
        }
        let turn = (angle - before.angle).abs();
        if turn.min(DIRECTIONS - turn) < 0.5 + TREMBLE / (length.min(1.0) * angle_step) {
            now.angle = before.angle;
        }
        if (strength - before.strength).abs() < 0.5 + TREMBLE / strength_step {
            now.strength = before.strength;
        }
        (length > REST).then_some(now)
    }

    /// The direction to the side of [`dir`](Self::dir) that it also leans in.
    pub(crate) fn second_dir(self) -> Option<Dir> {
        let least = along(self.vector, self.dir) * SECOND_DIRECTION;
        let sides = [self.dir.turned(1), self.dir.turned(3)];
        (sides.into_iter()).find(|side| along(self.vector, *side) > least)
    }

    /// The unit vector of its rounded angle.
    pub(crate) fn direction(self) -> Vec2 {
        Vec2::from_angle(self.angle * TAU / DIRECTIONS)
    }

    pub(crate) fn tilt(self) -> Tilt {
        Tilt::new(self.direction() * (self.strength / STRENGTHS))
    }
}

/// How far `vector` goes in `dir`.
pub(crate) fn along(vector: Vec2, dir: Dir) -> f32 {
    vector.dot(dir.into())
}

/// The direction in which `vector` goes farthest.
pub(crate) fn nearest_dir(vector: Vec2) -> Dir {
    match vector.x.abs() > vector.y.abs() {
        true if vector.x > 0.0 => Dir::Right,
        true => Dir::Left,
        false if vector.y > 0.0 => Dir::Down,
        false => Dir::Up,
    }
}
