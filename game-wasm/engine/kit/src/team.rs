//! Teams: how a game declares them, and how they are told apart.

use serde::{Deserialize, Serialize};

use crate::Color;

/// The most teams in a match.
pub const MAX_TEAMS: usize = 4;

/// The first two differ for every kind of colour blindness.
const TEAMS: [(&str, u32); MAX_TEAMS] = [
    ("Blue", 0x5c_b0_ff),
    ("Orange", 0xff_94_47),
    ("Green", 0x8f_e3_6b),
    ("Pink", 0xff_8a_d4),
];

/// One of a match's teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Team(u8);

impl Team {
    /// The team with this number. There are [`MAX_TEAMS`], and then they repeat.
    pub const fn new(number: usize) -> Self {
        Self((number % MAX_TEAMS) as u8)
    }

    /// From 0.
    pub const fn number(self) -> usize {
        self.0 as usize % MAX_TEAMS
    }

    /// Its name, which is that of its colour.
    pub fn name(self) -> &'static str {
        TEAMS[self.number()].0
    }

    /// Its colour, which is light enough to read on [`palette::FLOOR`](crate::palette::FLOOR).
    pub fn color(self) -> Color {
        Color::hex(TEAMS[self.number()].1)
    }
}

/// How a game is played in teams. Each team has at least one player, and at most an equal share of
/// the game's seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Teams {
    /// From 2 to [`MAX_TEAMS`].
    pub count: usize,
    /// Whether the leader chooses between teams and everyone for themselves.
    pub is_optional: bool,
}

impl Teams {
    /// Every match has this many teams.
    pub const fn always(count: usize) -> Self {
        Self {
            count,
            is_optional: false,
        }
    }

    /// A match has this many teams if the leader says so.
    pub const fn optional(count: usize) -> Self {
        Self {
            count,
            is_optional: true,
        }
    }
}
