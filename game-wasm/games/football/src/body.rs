//! A moving disc, which is a player or the ball, and how it bounces.

use parlor_sdk::{Point, Vec2};
use serde::{Deserialize, Serialize};

use crate::SECOND;
use crate::pitch::Pitch;

pub(crate) const TICK_SECONDS: f32 = 1.0 / SECOND as f32;

/// In one tick at this speed, the ball can't pass the middle of a post that it meets.
const MAX_SPEED: f32 = 26.0;

/// Anything slower has stopped.
const MIN_SPEED: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
}

impl Body {
    pub(crate) fn still(at: Vec2) -> Self {
        let velocity = Vec2::default();
        Self { at, velocity }
    }

    pub(crate) fn advance(&mut self) {
        self.limit_speed();
        self.at += self.velocity * TICK_SECONDS;
    }

    fn limit_speed(&mut self) {
        self.velocity = match self.velocity.length() {
            ..MIN_SPEED => Vec2::default(),
            _ => at_most(self.velocity, MAX_SPEED),
        };
    }

    /// Moves back to `allowed`, out of something solid, and keeps `bounce` of the speed that went
    /// into it. Gives that speed.
    pub(crate) fn bounce_to(&mut self, allowed: Vec2, bounce: f32) -> f32 {
        let normal = (allowed - self.at).with_length(1.0);
        let impact = (-self.velocity.dot(normal)).max(0.0);
        self.at = allowed;
        self.velocity += normal * impact * (1.0 + bounce);
        impact
    }

    /// The change that would part this from an `other` whose centre is within `distance`, if the
    /// other did not give way.
    pub(crate) fn push_from(self, other: Self, distance: f32, bounce: f32) -> Option<Self> {
        let away = self.at - other.at;
        (away.dot(away) < distance * distance).then(|| {
            let normal = away.with_length(1.0);
            let closing = (other.velocity - self.velocity).dot(normal).max(0.0);
            Self {
                at: normal * (distance - away.length()),
                velocity: normal * closing * (1.0 + bounce),
            }
        })
    }

    /// Takes `share` of each push.
    pub(crate) fn take(&mut self, pushes: impl Iterator<Item = Self>, share: f32) {
        // Unlike a sum of floats, one in fixed point is the same in every order of seats.
        let (mut at, mut velocity) = (Point::default(), Point::default());
        for push in pushes {
            at += push.at.into();
            velocity += push.velocity.into();
        }
        self.at += Vec2::from(at) * share;
        self.velocity += Vec2::from(velocity) * share;
        self.limit_speed();
    }

    pub(crate) fn is_valid(self, pitch: Pitch) -> bool {
        // The margin is for rounding.
        pitch.is_near(self.at) && self.velocity.length() <= MAX_SPEED + 1.0
    }
}

/// `vector`, cut down to `length` if it is longer.
pub(crate) fn at_most(vector: Vec2, length: f32) -> Vec2 {
    vector * (length / vector.length().max(length))
}

/// The nearest position to `at` that is at least `distance` from `centre`.
pub(crate) fn clear_of(at: Vec2, centre: Vec2, distance: f32) -> Vec2 {
    match at - centre {
        away if away.length() < distance => centre + away.with_length(distance),
        _ => at,
    }
}
