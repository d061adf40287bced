//! The pick-ups between two waves. Each ship takes one, and it stays there for the others.

use parlor_sdk::effects::PICKUP;
use parlor_sdk::{Cues, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::planet::{FULL_HEALTH, Planet};
use crate::{Comets, is_within, ship};

pub(crate) const RADIUS: f32 = 0.75;

/// A break's pick-ups can't be taken before this, so that nobody takes one by standing there.
pub(crate) const APPEAR_TICKS: u16 = 50;

/// The health that the planet gains if everyone takes Repair.
const REPAIR: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pickup {
    Rapid,
    Range,
    Armour,
    Repair,
}

impl Pickup {
    pub(crate) const ALL: [Self; 4] = [Self::Rapid, Self::Range, Self::Armour, Self::Repair];

    /// Each is always in the same place, clear of the announcement above.
    pub(crate) fn at(self) -> Vec2 {
        match self {
            Self::Rapid => vec2(-4.8, -1.6),
            Self::Range => vec2(4.8, -1.6),
            Self::Armour => vec2(-3.0, 4.0),
            Self::Repair => vec2(3.0, 4.0),
        }
    }

    /// Repair can't be taken for a planet that is whole, so that nobody takes it for nothing.
    pub(crate) fn is_of_use(self, planet: &Planet) -> bool {
        self != Self::Repair || planet.health < FULL_HEALTH
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Rapid => "Rapid fire",
            Self::Range => "Range",
            Self::Armour => "Armour",
            Self::Repair => "Repair planet",
        }
    }
}

impl Comets {
    pub(crate) fn take_pickups(&mut self, cues: &mut Cues) {
        // Ships that arrive together all see the planet as it was.
        let (middle, planet) = (self.middle(), self.planet.clone());
        for (seat, ship) in self.ships.iter_mut().enumerate() {
            let is_touched = |it: &Pickup| is_within(it.at() - ship.at, RADIUS + ship::RADIUS);
            let touched = Pickup::ALL.into_iter().find(is_touched);
            let Some(pickup) = touched.filter(|it| ship.picked.is_none() && it.is_of_use(&planet))
            else {
                continue;
            };
            match pickup {
                Pickup::Rapid => ship.rapid = ship.rapid.saturating_add(1),
                Pickup::Range => ship.range = ship.range.saturating_add(1),
                Pickup::Armour => ship.armour = ship.armour.saturating_add(1),
                Pickup::Repair => self.planet.repair(REPAIR / self.challenge.seats.max(2)),
            }
            (ship.picked, ship.armour_left) = (Some(pickup), ship.armour);
            cues.play(&PICKUP, Some(seat), pickup.at() + middle);
        }
    }
}
