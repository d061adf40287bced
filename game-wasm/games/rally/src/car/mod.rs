//! One car, and how it steers, slides, drifts and boosts.

pub(crate) mod bumps;
pub(crate) mod ghost;
pub(crate) mod laps;
pub(crate) mod tow;

use std::ops::RangeInclusive;

use parlor_sdk::{MAX_SEATS, TICKS_PER_SECOND, Vec2};
use serde::{Deserialize, Serialize};

use self::laps::Laps;
use crate::track::{Track, surface::Surface};
use crate::{is_direction, is_on_field, turn_between};

/// A car bumps as a circle.
pub(crate) const RADIUS: f32 = 0.64;

/// Half a screen a second.
pub(crate) const TOP_SPEED: f32 = 10.5;

/// More than boosts and bumps add up to.
const MAX_SPEED: f32 = 2.0 * TOP_SPEED;

/// The share of the way to its top speed that a car goes in a tick, from below and from above.
const ACCELERATION: f32 = 0.032;
const BRAKING: f32 = 0.06;

/// A right angle in half a second.
const TURN_RADIANS: f32 = 0.056;

/// The share of a small angle that a car turns in a tick, so that it settles gently.
const TURN_EASING: f32 = 0.35;

/// The share of its speed that a slide hands on in the new direction.
const SPEED_KEPT: f32 = 0.8;

/// What holding Drift multiplies.
const DRIFT_TURN: f32 = 1.45;
const DRIFT_GRIP: f32 = 0.45;
const DRIFT_PACE: f32 = 0.87;

/// A drift charges while the car points this far from the way that it moves.
pub(crate) const SLIDE_RADIANS: f32 = 0.25;

/// The ticks of sliding that earn a short boost and a long one, and the ticks that each lasts.
pub(crate) const BOOSTS: [(u8, u8); 2] = [(20, 32), (50, 70)];
pub(crate) const FULL_CHARGE: u8 = BOOSTS[1].0;
const BOOST_PACE: f32 = 1.35;

/// Each dent takes this share off the top speed.
const DENT_COST: f32 = 0.02;
pub(crate) const MAX_DENTS: u8 = 3;

/// Marks that trail a sliding car, and the ticks between them.
const MAX_SKID_MARKS: usize = 7;
pub(crate) const SKID_MARK_TICKS: u32 = 5;

/// From well behind the grid to past the longest race.
pub(crate) const PROGRESS: RangeInclusive<f32> = -40.0..=4000.0;

/// Each but the first has the ticks that are left of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Motion {
    Driving,
    Jumping(u8),
    Falling(u8),
    Towed(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Car {
    /// Its place on the grid, which is drawn by lot. It stands in for the seat wherever cars must differ.
    pub(crate) slot: u8,
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    /// The way that it points, one unit long.
    pub(crate) forward: Vec2,
    pub(crate) motion: Motion,
    pub(crate) surface: Surface,
    pub(crate) is_drifting: bool,
    /// The ticks for which this drift has slid.
    pub(crate) charge: u8,
    pub(crate) boost_ticks: u8,
    pub(crate) dents: u8,
    /// The ticks for which it has been at a crawl.
    pub(crate) crawl_ticks: u8,
    /// The distance that it has raced, counting whole laps. Negative on the grid.
    pub(crate) progress: f32,
    pub(crate) laps: Laps,
    /// The oldest first.
    pub(crate) skid_marks: Vec<Vec2>,
}

impl Car {
    /// In rows of three behind the line, with room between them for name tags.
    pub(crate) fn on_grid(slot: u8, track: &Track) -> Self {
        let progress = -1.6 - 2.7 * f32::from(slot / 3);
        let node = track.road.node_at(progress);
        Self {
            slot,
            at: node.beside([-2.0, 2.0, 0.0][usize::from(slot % 3)]),
            velocity: Vec2::default(),
            forward: node.forward.with_length(1.0),
            motion: Motion::Driving,
            surface: node.surface,
            is_drifting: false,
            charge: 0,
            boost_ticks: 0,
            dents: 0,
            crawl_ticks: 0,
            progress,
            laps: Laps::default(),
            skid_marks: Vec::new(),
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        usize::from(self.slot) < MAX_SEATS
            && is_on_field(self.at)
            && self.velocity.length() <= MAX_SPEED + 0.1
            && is_direction(self.forward)
            && self.charge <= FULL_CHARGE
            && self.dents <= MAX_DENTS
            && PROGRESS.contains(&self.progress)
            && self.laps.is_valid()
            && self.skid_marks.len() <= MAX_SKID_MARKS
            && self.skid_marks.iter().copied().all(is_on_field)
    }

    /// Whether it is still in the race, and under its own power.
    pub(crate) fn is_racing(&self) -> bool {
        matches!(self.motion, Motion::Driving | Motion::Jumping(_)) && !self.has_finished()
    }

    pub(crate) fn has_finished(&self) -> bool {
        self.laps.finish_ms.is_some()
    }

    /// The radians between the way that it points and the way that it moves. None at a crawl.
    pub(crate) fn slide(&self) -> f32 {
        match self.motion == Motion::Driving && self.velocity.length() > TOP_SPEED * 0.4 {
            true => turn_between(self.velocity, self.forward).abs(),
            false => 0.0,
        }
    }

    /// Whether it slides enough to be seen and heard.
    pub(crate) fn is_skidding(&self) -> bool {
        self.slide() > SLIDE_RADIANS * if self.is_drifting { 0.6 } else { 1.8 }
    }

    /// How many of the [`BOOSTS`] the drift has earned.
    pub(crate) fn boosts_earned(&self) -> usize {
        BOOSTS.iter().filter(|it| self.charge >= it.0).count()
    }

    /// Holds Drift or lets it go, and says whether that set off a boost.
    pub(crate) fn drift(&mut self, is_held: bool) -> bool {
        self.is_drifting = is_held;
        if is_held {
            let is_charging = self.slide() > SLIDE_RADIANS && !self.surface.is_slow();
            self.charge = (self.charge + u8::from(is_charging)).min(FULL_CHARGE);
            return false;
        }
        let earned = BOOSTS[..self.boosts_earned()].last();
        self.charge = 0;
        self.boost(earned.map_or(0, |it| it.1));
        earned.is_some()
    }

    pub(crate) fn boost(&mut self, ticks: u8) {
        self.boost_ticks = self.boost_ticks.max(ticks);
    }

    /// Turns toward a direction of any length. Zero holds the course.
    pub(crate) fn steer(&mut self, toward: Vec2) {
        if toward.length() > 0.0 {
            let most = TURN_RADIANS * if self.is_drifting { DRIFT_TURN } else { 1.0 };
            let wanted = turn_between(self.forward, toward) * TURN_EASING;
            let turn = Vec2::from_angle(wanted.clamp(-most, most));
            let turned = self.forward * turn.x + self.forward.perpendicular() * turn.y;
            self.forward = turned.with_length(1.0);
        }
    }

    /// Lets the tyres grip and the engine pull for a tick, toward `pace` times the top speed.
    pub(crate) fn accelerate(&mut self, mut pace: f32) {
        let (mut grip, mut acceleration) = (self.surface.grip(), ACCELERATION);
        if self.is_drifting {
            (grip, pace) = (grip * DRIFT_GRIP, pace * DRIFT_PACE);
        }
        if self.boost_ticks > 0 {
            (acceleration, pace) = (acceleration * 3.0, pace * BOOST_PACE);
        }
        let top =
            TOP_SPEED * pace * self.surface.pace() * (1.0 - DENT_COST * f32::from(self.dents));

        let speed = self.velocity.length();
        let gripped = self.velocity.lerp(self.forward * speed, grip);
        let is_backward = gripped.dot(self.forward) < 0.0;
        let lost = (speed - gripped.length()) * if is_backward { 1.0 } else { 1.0 - SPEED_KEPT };
        self.velocity = gripped.with_length(speed - lost - (speed - top).max(0.0) * BRAKING);
        self.push(self.forward * (top - speed).max(0.0) * acceleration);
    }

    pub(crate) fn push(&mut self, by: Vec2) {
        self.velocity += by;
        self.velocity = self.velocity / (self.velocity.length() / MAX_SPEED).max(1.0);
    }

    /// Where it will be after some ticks, if nothing changes.
    pub(crate) fn position_in(&self, ticks: f32) -> Vec2 {
        self.at + self.velocity * (ticks / TICKS_PER_SECOND as f32)
    }

    /// Adds a mark while it skids, and lets the oldest go.
    pub(crate) fn update_skid_marks(&mut self) {
        let (is_skidding, count) = (self.is_skidding(), self.skid_marks.len());
        if count == MAX_SKID_MARKS || count > 0 && !is_skidding {
            self.skid_marks.remove(0);
        }
        if is_skidding {
            self.skid_marks.push(self.at);
        }
    }
}
