//! The ball, and how it rolls and bounces.

use parlor_sdk::Vec2;
use serde::{Deserialize, Serialize};

use crate::body::{Body, TICK_SECONDS};

pub(crate) const RADIUS: f32 = 0.41;

/// The speeds of a tap and of a full charge, for the normal ball.
const PASS_SPEED: f32 = 8.5;
const SHOT_SPEED: f32 = 19.0;

/// What each unit of speed above a tap's adds to its bounce off a player.
const REBOUND: f32 = 0.03;

/// In the order of the option's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Liveliness {
    Heavy,
    Normal,
    Lively,
}

impl Liveliness {
    pub(crate) const ALL: [Self; 3] = [Self::Heavy, Self::Normal, Self::Lively];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ball {
    pub(crate) body: Body,
    liveliness: Liveliness,
}

impl Ball {
    pub(crate) fn new(liveliness: Liveliness) -> Self {
        let body = Body::still(Vec2::default());
        Self { body, liveliness }
    }

    /// How quickly it slows: it rolls for its speed divided by this.
    pub(crate) fn drag(self) -> f32 {
        [1.4, 1.0, 0.55][self.liveliness as usize]
    }

    /// The share of its speed that it keeps off a wall or a post.
    pub(crate) fn wall_bounce(self) -> f32 {
        [0.5, 0.72, 0.92][self.liveliness as usize]
    }

    /// The same off a player. A pass stops dead and can be dribbled, while a shot rebounds.
    pub(crate) fn player_bounce(self) -> f32 {
        let excess = (self.body.velocity.length() - PASS_SPEED).max(0.0);
        [0.2, 0.25, 0.45][self.liveliness as usize] + excess * REBOUND
    }

    /// Its speed after a kick with a `power` from 0 to 1.
    pub(crate) fn kick_speed(self, power: f32) -> f32 {
        let speed = PASS_SPEED + (SHOT_SPEED - PASS_SPEED) * power;
        speed * [0.95, 1.0, 1.12][self.liveliness as usize]
    }

    /// How far such a kick rolls.
    pub(crate) fn range(self, power: f32) -> f32 {
        self.kick_speed(power) / self.drag()
    }

    pub(crate) fn roll(&mut self) {
        self.body.velocity = self.body.velocity * (1.0 - self.drag() * TICK_SECONDS);
        self.body.advance();
    }
}
