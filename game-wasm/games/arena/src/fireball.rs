//! A fireball in flight.

use parlor_sdk::Point;
use parlor_sdk::last_standing::Sides;
use serde::{Deserialize, Serialize};

use crate::disc::{self, Disc, FULL_HEALTH, SLIDE_FACTOR};
use crate::island::Island;
use crate::{UNIT, is_bounded, is_within};

pub(crate) const RADIUS: i32 = UNIT / 4;

pub(crate) const SPEED: i32 = 4 * disc::WALK_SPEED;

/// It flies for 1.1 seconds, and as long again after a shield has sent it back.
pub(crate) const FLIGHT_TICKS: u8 = 66;

/// However often it is reflected, it ends at this age.
const LIFE_TICKS: u8 = 3 * FLIGHT_TICKS;

/// Follows from [`LIFE_TICKS`] and the recharge time. Quick spells double it.
pub(crate) const MAX_PER_SEAT: usize = 2;

/// 9%.
pub(crate) const DAMAGE: u16 = FULL_HEALTH / 100 * 9;

/// A hit slides an unhurt disc nearly this far, and one that is nearly out three times as far.
const KNOCK_BACK: i32 = UNIT * 5 / 2;

/// Between the centres of a fireball and a disc that it hits.
pub(crate) const HIT_DISTANCE: i32 = RADIUS + disc::RADIUS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fireball {
    pub(crate) at: Point,
    pub(crate) step: Point,
    /// The seat that fired it or last sent it back, whose side it can't hit.
    pub(crate) owner: u8,
    /// Ticks since then.
    pub(crate) flown: u8,
    /// Ticks since it was fired.
    pub(crate) age: u8,
}

impl Fireball {
    pub(crate) fn new(owner: usize, from: &Disc) -> Self {
        Self {
            at: from.at + from.facing.with_length(disc::RADIUS / 2),
            step: from.facing.with_length(SPEED),
            owner: owner as u8,
            flown: 0,
            age: 0,
        }
    }

    /// Whether it is still in flight over the field.
    pub(crate) fn is_valid(&self, island: Island, seats: usize) -> bool {
        is_bounded(self.at, island.half_width() + UNIT)
            && is_bounded(self.step, SPEED)
            && usize::from(self.owner) < seats
            && self.flown < FLIGHT_TICKS
            && self.age < LIFE_TICKS
    }

    pub(crate) fn fly(&mut self) {
        self.at += self.step;
        self.flown += 1;
        self.age += 1;
    }

    pub(crate) fn touches(&self, seat: usize, disc: &Disc, sides: Sides) -> bool {
        sides.are_rivals(self.owner.into(), seat)
            && disc.is_alive()
            && is_within(disc.at - self.at, HIT_DISTANCE)
    }

    pub(crate) fn meets(&self, other: &Self, sides: Sides) -> bool {
        sides.are_rivals(self.owner.into(), other.owner.into())
            && is_within(other.at - self.at, 2 * RADIUS)
    }

    /// Goes back the way it came, as the fireball of the shield's `seat`.
    pub(crate) fn reflect(&mut self, seat: usize) {
        (self.step, self.owner, self.flown) = (-self.step, seat as u8, 0);
    }

    /// The slide that its hit gives a disc: mostly onwards, and aside for a glancing blow.
    pub(crate) fn push_on(&self, disc: &Disc, percent: u8) -> Point {
        let hurt = i32::from(FULL_HEALTH - disc.health);
        let distance = KNOCK_BACK + 2 * KNOCK_BACK * hurt / i32::from(FULL_HEALTH);
        (self.step * 8 + disc.at - self.at)
            .with_length(distance * i32::from(percent) / 100 / SLIDE_FACTOR)
    }
}
