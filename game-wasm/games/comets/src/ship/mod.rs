//! One player's ship: its flight, what it has picked up, and going down.

pub(crate) mod gun;
pub(crate) mod pickup;

use std::f32::consts::{PI, TAU};

use parlor_sdk::Vec2;
use serde::{Deserialize, Serialize};

use self::pickup::Pickup;
use crate::{LIMIT, SECOND, TICK_SECONDS, at_most, is_within, planet};

pub(crate) const RADIUS: f32 = 0.5;

/// Only this much of it can be hit, so that a near miss is a miss.
pub(crate) const CORE_RADIUS: f32 = 0.32;

/// Firing halves the speed, so that letting go is worth it.
pub(crate) const SPEED: f32 = 7.0;
const FIRING_SPEED: f32 = 3.5;

/// A ship that is down can still creep towards a friend.
const DOWN_SPEED: f32 = 1.3;

/// The share of the way to what the stick asks that the velocity goes on each tick.
const GRIP: f32 = 0.16;

/// The same for the nose.
const TURNING: f32 = 0.3;

/// A friend this near revives it.
pub(crate) const REVIVE_DISTANCE: f32 = 2.0;

/// The work of a revival. Unaided, a ship does one on each tick.
const REVIVE_WORK: u16 = 12 * SECOND;

/// Nothing hurts it for this long after a hit or a revival: time to get clear.
const SAFE_TICKS: u8 = 100;

/// The ticks between two shots, for each number of Rapid pick-ups.
const RELOAD_TICKS: [u8; 6] = [15, 13, 11, 10, 9, 8];

/// There are five breaks, with one pick-up in each.
const MAX_PICKUPS: u8 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ship {
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    /// The angle of its nose.
    pub(crate) facing: f32,
    /// While it is down, the work done to revive it.
    pub(crate) down: Option<u16>,
    pub(crate) safe_ticks: u8,
    /// The ticks until it can fire.
    pub(crate) reload: u8,
    /// How many of each pick-up it has.
    pub(crate) rapid: u8,
    pub(crate) range: u8,
    pub(crate) armour: u8,
    /// The hits that its armour can still take in this wave.
    pub(crate) armour_left: u8,
    /// What it took in the last break.
    pub(crate) picked: Option<Pickup>,
    pub(crate) points: u16,
}

impl Ship {
    /// A ship at `angle` from the planet, facing out.
    pub(crate) fn new(angle: f32) -> Self {
        Self {
            at: Vec2::from_angle(angle) * (planet::RADIUS + 1.7),
            facing: angle,
            ..Self::default()
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        is_within(self.at, LIMIT)
            && is_within(self.velocity, LIMIT)
            && (-TAU..=TAU).contains(&self.facing)
            && self.down.is_none_or(|work| work < REVIVE_WORK)
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.down.is_none()
    }

    /// How far its shots fly.
    pub(crate) fn reach(&self) -> f32 {
        3.8 + 0.9 * f32::from(self.range.min(MAX_PICKUPS))
    }

    pub(crate) fn reload_ticks(&self) -> u8 {
        RELOAD_TICKS[usize::from(self.rapid.min(MAX_PICKUPS))]
    }

    /// While it is down, how far its revival has come, from 0 to 1.
    pub(crate) fn revived_share(&self) -> Option<f32> {
        Some(f32::from(self.down?) / f32::from(REVIVE_WORK))
    }

    /// Moves for one tick, between the planet and the edge. `push` is from ships that it overlaps.
    pub(crate) fn fly(&mut self, tilt: Vec2, is_firing: bool, push: Vec2, field_radius: f32) {
        self.safe_ticks = self.safe_ticks.saturating_sub(1);
        self.reload = self.reload.saturating_sub(1);
        let speed = match (self.is_flying(), is_firing) {
            (false, _) => DOWN_SPEED,
            (true, true) => FIRING_SPEED,
            (true, false) => SPEED,
        };
        self.velocity = self.velocity.lerp(tilt * speed, GRIP);
        if is_within(self.velocity, 0.001) {
            self.velocity = Vec2::default();
        }
        let at = self.at + self.velocity * TICK_SECONDS + push;
        self.at = match is_within(at, planet::RADIUS + RADIUS) {
            true => at.with_length(planet::RADIUS + RADIUS),
            false => at_most(at, field_radius - RADIUS),
        };
    }

    /// Turns its nose for one tick, the short way round.
    pub(crate) fn turn_toward(&mut self, way: Vec2) {
        let wrapped = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
        if !is_within(way, 0.05) {
            self.facing = wrapped(self.facing + wrapped(way.angle() - self.facing) * TURNING);
        }
    }

    /// Takes a hit from a comet at `from`, on its armour if it has any left.
    pub(crate) fn crash(&mut self, from: Vec2) {
        self.velocity = (self.at - from).with_length(SPEED);
        match self.armour_left.checked_sub(1) {
            Some(left) => (self.armour_left, self.safe_ticks) = (left, SAFE_TICKS),
            None => self.down = Some(0),
        }
    }

    /// Adds to the work of reviving it, and says whether that has finished it.
    pub(crate) fn revive(&mut self, work: u16) -> bool {
        let Some(done) = self.down else {
            return false;
        };
        self.down = Some(done.saturating_add(work)).filter(|done| *done < REVIVE_WORK);
        if self.is_flying() {
            self.safe_ticks = SAFE_TICKS;
        }
        self.is_flying()
    }

    pub(crate) fn earn(&mut self, points: u16) {
        self.points = self.points.saturating_add(points);
    }
}
