//! A fireball in flight.

use parlor_kit::Point;
use serde::{Deserialize, Serialize};

use super::disc::{self, Disc, FULL_HEALTH, SLIDE_FACTOR};
use super::{UNIT, is_bounded, is_within, island::Island};
use crate::sides::Sides;

pub(super) const RADIUS: i32 = UNIT / 4;

pub(super) const SPEED: i32 = 4 * disc::WALK_SPEED;

/// It flies for 1.1 seconds, and as long again after a shield has sent it back.
pub(super) const FLIGHT_TICKS: u8 = 66;

/// However often it is reflected, it ends at this age.
const LIFE_TICKS: u8 = 3 * FLIGHT_TICKS;

/// Follows from [`LIFE_TICKS`] and the recharge time. Quick spells double it.
pub(super) const MAX_PER_SEAT: usize = 2;

/// 9%.
pub(super) const DAMAGE: u16 = FULL_HEALTH / 100 * 9;

/// A hit slides an unhurt disc nearly this far, and one that is nearly out three times as far.
const KNOCK_BACK: i32 = UNIT * 5 / 2;

/// Between the centres of a fireball and a disc that it hits.
pub(super) const HIT_DISTANCE: i32 = RADIUS + disc::RADIUS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fireball {
    pub(super) at: Point,
    pub(super) step: Point,
    /// The seat that fired it or last sent it back, whose side it can't hit.
    pub(super) owner: u8,
    /// Ticks since then.
    pub(super) flown: u8,
    /// Ticks since it was fired.
    pub(super) age: u8,
}

impl Fireball {
    pub(super) fn new(owner: usize, from: &Disc) -> Self {
        Self {
            at: from.at + from.facing.with_length(disc::RADIUS / 2),
            step: from.facing.with_length(SPEED),
            owner: owner as u8,
            flown: 0,
            age: 0,
        }
    }

    /// Whether it is still in flight over the field.
    pub(super) fn is_valid(&self, island: Island, seats: usize) -> bool {
        is_bounded(self.at, island.half_width() + UNIT)
            && is_bounded(self.step, SPEED)
            && usize::from(self.owner) < seats
            && self.flown < FLIGHT_TICKS
            && self.age < LIFE_TICKS
    }

    pub(super) fn fly(&mut self) {
        self.at += self.step;
        self.flown += 1;
        self.age += 1;
    }

    pub(super) fn touches(&self, seat: usize, disc: &Disc, sides: Sides) -> bool {
        sides.are_rivals(self.owner.into(), seat)
            && disc.is_alive()
            && is_within(disc.at - self.at, HIT_DISTANCE)
    }

    pub(super) fn meets(&self, other: &Self, sides: Sides) -> bool {
        sides.are_rivals(self.owner.into(), other.owner.into())
            && is_within(other.at - self.at, 2 * RADIUS)
    }

    /// Goes back the way it came, as the fireball of the shield's `seat`.
    pub(super) fn reflect(&mut self, seat: usize) {
        (self.step, self.owner, self.flown) = (-self.step, seat as u8, 0);
    }

    /// The slide that its hit gives a disc: mostly onwards, and aside for a glancing blow.
    pub(super) fn push_on(&self, disc: &Disc, percent: u8) -> Point {
        let hurt = i32::from(FULL_HEALTH - disc.health);
        let distance = KNOCK_BACK + 2 * KNOCK_BACK * hurt / i32::from(FULL_HEALTH);
        (self.step * 8 + disc.at - self.at)
            .with_length(distance * i32::from(percent) / 100 / SLIDE_FACTOR)
    }
}
