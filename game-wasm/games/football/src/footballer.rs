//! One player: running, and charging a kick.

use parlor_sdk::{Input, MAX_SEATS, Tilt, Vec2};
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::pitch::{Pitch, Side};
use crate::{KICK, ball};

pub(crate) const RADIUS: f32 = 0.61;
pub(crate) const SPEED: f32 = 5.0;

/// The share of their speed that a player has while Kick is held.
const CHARGING_PACE: f32 = 0.65;

/// The share of the way to the stick's speed that a tick makes up. A stop from full speed slides
/// for most of a unit.
const GRIP: f32 = 0.1;

pub(crate) const FULL_CHARGE_TICKS: u8 = 36;

/// A press this short adds no power, so a tap is the same pass from any thumb or key.
const TAP_TICKS: u8 = 6;

/// A kick that is let go this much too early still meets the ball.
pub(crate) const SWING_TICKS: u8 = 9;

/// Between the centres of a player and a ball that they touch, and of one that they can kick.
pub(crate) const TOUCH_DISTANCE: f32 = RADIUS + ball::RADIUS;
pub(crate) const KICK_DISTANCE: f32 = TOUCH_DISTANCE + 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footballer {
    pub(crate) side: Side,
    /// From 0 in each side, and drawn by lot. It gives the starting spot, and breaks ties.
    pub(crate) number: u8,
    pub(crate) body: Body,
    /// The stick on the last tick, from which bots see who is going for the ball.
    pub(crate) tilt: Tilt,
    /// How long Kick has been held, up to a full charge.
    pub(crate) charge: u8,
    pub(crate) swing: Option<Swing>,
    /// The ticks since they last touched the ball, or `None` if they haven't since the line-up.
    pub(crate) since_touch: Option<u16>,
    pub(crate) goals: u8,
}

/// A kick that has been let go and has not met the ball yet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swing {
    charge: u8,
    pub(crate) ticks: u8,
}

impl Footballer {
    pub(crate) fn new(side: Side, number: u8) -> Self {
        Self {
            side,
            number,
            body: Body::default(),
            tilt: Tilt::new(Vec2::default()),
            charge: 0,
            swing: None,
            since_touch: None,
            goals: 0,
        }
    }

    pub(crate) fn is_valid(&self, pitch: Pitch) -> bool {
        let is_swing = |it: Swing| it.charge <= FULL_CHARGE_TICKS && it.ticks < SWING_TICKS;
        usize::from(self.number) < MAX_SEATS
            && self.body.is_valid(pitch)
            && self.charge <= FULL_CHARGE_TICKS
            && self.swing.is_none_or(is_swing)
    }

    /// The power of a kick that is let go now, from 0 to 1.
    pub(crate) fn power(&self) -> f32 {
        power(self.charge)
    }

    pub(crate) fn top_speed(&self) -> f32 {
        SPEED * if self.charge > 0 { CHARGING_PACE } else { 1.0 }
    }

    /// Charges or lets go, and runs for a tick.
    pub(crate) fn handle_input(&mut self, input: Input) {
        self.since_touch = self.since_touch.map(|ticks| ticks.saturating_add(1));
        self.swing = self.swing.and_then(|Swing { charge, ticks }| {
            let ticks = ticks + 1;
            (ticks < SWING_TICKS).then_some(Swing { charge, ticks })
        });
        if input.is_held(KICK) {
            self.charge = (self.charge + 1).min(FULL_CHARGE_TICKS);
        } else if self.charge > 0 {
            let charge = std::mem::take(&mut self.charge);
            self.swing = Some(Swing { charge, ticks: 0 });
        }
        self.tilt = Tilt::new(input.tilt());
        let wanted = input.tilt() * self.top_speed();
        self.body.velocity = self.body.velocity.lerp(wanted, GRIP);
        self.body.advance();
    }

    pub(crate) fn can_reach(&self, ball: Vec2) -> bool {
        (ball - self.body.at).length() <= KICK_DISTANCE
    }

    /// Ends a swing that reaches the ball, and gives its power.
    pub(crate) fn kick(&mut self, ball: Vec2) -> Option<f32> {
        let swing = self.swing.filter(|_| self.can_reach(ball))?;
        (self.swing, self.since_touch) = (None, Some(0));
        Some(power(swing.charge))
    }
}

fn power(charge: u8) -> f32 {
    f32::from(charge.saturating_sub(TAP_TICKS)) / f32::from(FULL_CHARGE_TICKS - TAP_TICKS)
}
