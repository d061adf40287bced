//! One player: their items while they live, and their ghost on the wall afterwards.

pub(crate) mod walker;

use parlor_sdk::Setup;
use parlor_sdk::cells::{Cell, cell};
use serde::{Deserialize, Serialize};

use self::walker::Walker;
use crate::field::{Field, tile::Item};
use crate::options;

/// From 3.75 tiles a second to 6, in a tile's 1025ths per tick.
pub(crate) const SPEEDS: [i32; 4] = [64, 77, 90, 102];
/// The way round the wall is long, so the dead go at 7.5 tiles a second.
pub(crate) const GHOST_SPEED: i32 = 128;
/// A ghost rises 1.5 s after the death, so that a hand still on the button throws nothing.
pub(crate) const RISE_TICKS: u8 = 90;
/// With more bombs or longer flames, a field has nowhere left to stand.
pub(crate) const MAX_BOMBS: u8 = 6;
pub(crate) const MAX_RANGE: u8 = 8;
pub(crate) const START_RANGE: u8 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    /// Where they stand, or fell.
    pub(crate) walker: Walker,
    /// Where on the wall their ghost is, or will rise: beside the spawn.
    pub(crate) ghost: Walker,
    /// Whether their ghost rises at all.
    pub(crate) has_revenge: bool,
    /// Ticks since they died.
    pub(crate) dead_for: Option<u8>,
    pub(crate) bombs: u8,
    pub(crate) range: u8,
    /// An index into [`SPEEDS`].
    pub(crate) speed_level: u8,
    pub(crate) can_kick: bool,
    pub(crate) knockouts: u8,
}

impl Player {
    pub(crate) fn new(spawn: Cell, field: &Field, setup: &Setup) -> Self {
        let ghost_cell = match spawn {
            Cell { x: 0, y } => cell(-1, y),
            Cell { x, y } if x == field.width - 1 => cell(x + 1, y),
            Cell { x, y: 0 } => cell(x, -1),
            Cell { x, y } => cell(x, y + 1),
        };
        let mut player = Self {
            walker: Walker::new(spawn),
            ghost: Walker::new(ghost_cell),
            has_revenge: setup.is_on(options::REVENGE),
            dead_for: None,
            bombs: 1,
            range: START_RANGE,
            speed_level: 0,
            can_kick: false,
            knockouts: 0,
        };
        for item in options::START_ITEMS[usize::from(setup.option(options::START))] {
            player.collect(*item);
        }
        player
    }

    pub(crate) fn is_valid(&self, field: &Field) -> bool {
        self.walker.is_valid()
            && field.contains(self.walker.cell)
            && self.ghost.is_valid()
            && field.is_rim(self.ghost.cell)
            && self.bombs <= MAX_BOMBS
            && self.range <= MAX_RANGE
            && usize::from(self.speed_level) < SPEEDS.len()
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.dead_for.is_none()
    }

    pub(crate) fn is_ghost(&self) -> bool {
        self.has_revenge && self.dead_for >= Some(RISE_TICKS)
    }

    pub(crate) fn speed(&self) -> i32 {
        SPEEDS[usize::from(self.speed_level)]
    }

    pub(crate) fn collect(&mut self, item: Item) {
        match item {
            Item::Bomb => self.bombs = MAX_BOMBS.min(self.bombs + 1),
            Item::Flame => self.range = MAX_RANGE.min(self.range + 1),
            Item::Speed => self.speed_level = (SPEEDS.len() as u8 - 1).min(self.speed_level + 1),
            Item::Kick => self.can_kick = true,
        }
    }
}
