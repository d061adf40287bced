//! For a game on a grid: one [`Cell`], and a fast [`CellSet`] for finding paths.
//!
//! ```
//! use parlor_sdk::cells::{Cell, CellSet, cell};
//!
//! // On a field of 9 × 9 with a wall down the middle, what can be reached from the left?
//! let open: CellSet<9, 2> = Cell::all(9, 9).filter(|at| at.x != 4).collect();
//! let mut reached = CellSet::only(cell(0, 0));
//! while reached.flood(&open) {}
//! assert_eq!(reached.count(), 4 * 9);
//! ```

mod set;

use parlor_kit::{Dir, Rng, Vec2, vec2};
use serde::{Deserialize, Serialize};

pub use set::CellSet;

/// A square of a grid, one field unit wide. It may lie outside the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// Its column, from 0 at the left.
    pub x: i8,
    /// Its row, from 0 at the top.
    pub y: i8,
}

/// The cell at (x, y).
pub const fn cell(x: i8, y: i8) -> Cell {
    Cell { x, y }
}

impl Cell {
    /// Every cell of a field, row by row.
    pub fn all(width: i8, height: i8) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |y| (0..width).map(move |x| cell(x, y)))
    }

    /// The neighbour in this direction.
    #[inline]
    pub fn next(self, dir: Dir) -> Self {
        let (x, y) = dir.step();
        cell(self.x.wrapping_add(x as i8), self.y.wrapping_add(y as i8))
    }

    /// The cells beyond this one in a straight line, without end.
    pub fn ray(self, dir: Dir) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.next(dir)), move |at| Some(at.next(dir)))
    }

    /// The number of steps to `other` on an empty field.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        i32::from(self.x.abs_diff(other.x)) + i32::from(self.y.abs_diff(other.y))
    }

    /// Random numbers for a bot that stands here. They depend on the cell and on `time`, such as a
    /// count of ticks, so the bot plays the same whichever seat it has.
    pub fn bot_rng(self, time: u32) -> Rng {
        Rng::new(u64::from(time) << 16 | u64::from(self.x as u8) << 8 | u64::from(self.y as u8))
    }

    /// The middle of this cell in field units, where the grid has a margin of `border` around it.
    pub fn centre(self, border: f32) -> Vec2 {
        vec2(self.x.into(), self.y.into()) + vec2(0.5, 0.5) * (1.0 + 2.0 * border)
    }
}
