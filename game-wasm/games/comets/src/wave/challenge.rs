//! How the number of players and the difficulty set the size of the field and of the waves.

use parlor_sdk::{GameOption, MAX_SEATS, Setup};
use serde::{Deserialize, Serialize};

use crate::comet::kind::Kind;
use crate::planet;

pub(crate) const DIFFICULTY: GameOption =
    GameOption::choice("Difficulty", &["Gentle", "Normal", "Fierce"], 1);

/// For each difficulty, the factors on the number of comets and on their speed.
const DIFFICULTIES: [(f32, f32); 3] = [(0.72, 0.85), (1.0, 1.0), (1.1, 1.06)];

/// For each number of players, the factors on the number of comets and on the hits that they take.
/// More players get tougher comets as well as more of them, or a phone could not show them all.
const CREWS: [(f32, f32); MAX_SEATS] = [
    (0.66, 0.85),
    (1.0, 1.0),
    (1.44, 1.12),
    (1.64, 1.22),
    (1.82, 1.45),
    (2.0, 1.62),
    (2.12, 1.78),
    (2.25, 1.95),
];

/// What is settled before the first wave.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Challenge {
    pub(crate) seats: u8,
    pub(crate) difficulty: u8,
}

impl Challenge {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            seats: setup.seats as u8,
            difficulty: setup.option(DIFFICULTY),
        }
    }

    pub(crate) fn is_valid(self, seats: usize) -> bool {
        usize::from(self.seats) == seats
            && (1..=MAX_SEATS).contains(&seats)
            && DIFFICULTY.values().contains(&self.difficulty)
    }

    /// Ships stay within this of the planet's middle. The field is the square around that.
    pub(crate) fn field_radius(self) -> f32 {
        9.5 + 0.25 * f32::from(self.seats)
    }

    /// How many groups come in a wave that has `usual` for two players on Normal.
    pub(crate) fn groups(self, usual: u16) -> u16 {
        (f32::from(usual) * self.crew().0 * self.factors().0).round() as u16
    }

    /// The hits that it takes to break a comet.
    pub(crate) fn health(self, kind: Kind) -> u16 {
        let factor = match kind {
            // There is only one, so it takes the factors on the number too.
            Kind::Giant => self.crew().0 * self.crew().1 * self.factors().0,
            _ => self.crew().1,
        };
        (f32::from(kind.traits().health) * factor).round() as u16
    }

    /// How fast a comet closes in. It has the same time to cross a field of any size.
    pub(crate) fn speed(self, kind: Kind) -> f32 {
        let traits = kind.traits();
        let gap = self.field_radius() - planet::RADIUS - 2.0 * traits.radius;
        gap / traits.seconds * self.factors().1
    }

    fn crew(self) -> (f32, f32) {
        CREWS[usize::from(self.seats) - 1]
    }

    fn factors(self) -> (f32, f32) {
        DIFFICULTIES[usize::from(self.difficulty)]
    }
}
