//! Sets of cells as bits, so that a bot floods a field 64 cells at a time.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, cell};

/// A set of cells on a grid of up to `SIDE` × `SIDE`. A cell outside that is never in the set.
///
/// `a | b` is the union of two sets, `a & b` their intersection, and `a - b` their difference.
///
/// `SIDE` is at most 62. `WORDS` is the number of `u64`s that hold the bits, and must be
/// `SIDE * (SIDE + 1) / 64`, rounded up. Anything else is a build error:
///
/// ```compile_fail,E0080
/// parlor_sdk::cells::CellSet::<9, 1>::NONE.count();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet<const SIDE: usize, const WORDS: usize>([u64; WORDS]);

impl<const SIDE: usize, const WORDS: usize> CellSet<SIDE, WORDS> {
    /// The empty set.
    pub const NONE: Self = {
        assert!(
            SIDE <= 62 && WORDS == (SIDE * Self::ROW).div_ceil(64),
            "SIDE is at most 62, and WORDS is SIDE * (SIDE + 1) / 64, rounded up"
        );
        Self([0; WORDS])
    };

    /// Rows lie end to end, with a spare bit between them so that a flood never wraps.
    const ROW: usize = SIDE + 1;

    /// The square from (`first`, `first`) to (`last`, `last`), which must lie within `SIDE`.
    pub const fn square(first: i8, last: i8) -> Self {
        let (mut square, mut y) = (Self::NONE, first);
        while y <= last {
            let start = y as usize * Self::ROW + first as usize;
            let row = ((1_u128 << (last - first + 1)) - 1) << (start % 64);
            square.0[start / 64] |= row as u64;
            if row >> 64 != 0 {
                square.0[start / 64 + 1] |= (row >> 64) as u64;
            }
            y += 1;
        }
        square
    }

    /// The set of this one cell.
    pub fn only(cell: Cell) -> Self {
        let mut set = Self::NONE;
        set.add(cell);
        set
    }

    /// Whether the cell is in the set.
    pub fn has(&self, cell: Cell) -> bool {
        Self::bit(cell).is_some_and(|bit| self.0[bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// Adds a cell.
    pub fn add(&mut self, cell: Cell) {
        if let Some(bit) = Self::bit(cell) {
            self.0[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Adds every cell of another set.
    pub fn add_all(&mut self, other: &Self) {
        (0..WORDS).for_each(|index| self.0[index] |= other.0[index]);
    }

    /// The number of cells.
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    /// Whether the two have a cell in common.
    pub fn intersects(&self, other: &Self) -> bool {
        (0..WORDS).any(|index| self.0[index] & other.0[index] != 0)
    }

    /// The cells, row by row.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let bit = index * 64 + self.0[index].trailing_zeros() as usize;
            self.0[index] &= self.0[index] - 1;
            Some(cell((bit % Self::ROW) as i8, (bit / Self::ROW) as i8))
        })
    }

    /// One step of a flood fill: adds each neighbour that is in `open`, and says whether that
    /// added any.
    pub fn flood(&mut self, open: &Self) -> bool {
        let (mut before, mut gained) = (0, 0);
        for index in 0..WORDS {
            let (word, after) = (self.0[index], *self.0.get(index + 1).unwrap_or(&0));
            let beside = word << 1 | word >> 1 | before >> 63 | after << 63;
            let below = word << Self::ROW | before >> (64 - Self::ROW);
            let above = word >> Self::ROW | after << (64 - Self::ROW);
            let fresh = (beside | below | above) & open.0[index] & !word;
            self.0[index] |= fresh;
            (before, gained) = (word, gained | fresh);
        }
        gained != 0
    }

    fn bit(cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < SIDE && y < SIDE).then(|| y * Self::ROW + x)
    }
}

impl<const SIDE: usize, const WORDS: usize> FromIterator<Cell> for CellSet<SIDE, WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.add(cell));
        set
    }
}

macro_rules! set_operation {
    ($operation:ident::$method:ident, |$ours:ident, $theirs:ident| $word:expr) => {
        impl<const SIDE: usize, const WORDS: usize> $operation for CellSet<SIDE, WORDS> {
            type Output = Self;
            fn $method(mut self, other: Self) -> Self {
                for index in 0..WORDS {
                    let ($ours, $theirs) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
                self
            }
        }
    };
}

set_operation!(BitAnd::bitand, |ours, theirs| ours & theirs);
set_operation!(BitOr::bitor, |ours, theirs| ours | theirs);
set_operation!(Sub::sub, |ours, theirs| ours & !theirs);

#[cfg(test)]
mod tests {
    use super::*;

    type Set = CellSet<29, 14>;

    const ALL: Set = Set::square(0, 28);

    #[test]
    fn every_cell_spreads_to_its_neighbours_and_never_round_an_edge() {
        for at in Cell::all(29, 29) {
            let near = Cell::all(29, 29).filter(|other| other.distance(at) <= 1);
            let mut reached = Set::only(at);
            reached.flood(&ALL);
            assert!(reached.iter().eq(near), "{at:?}");
        }
    }

    #[test]
    fn a_square_holds_the_cells_between_its_corners() {
        let inside = |at: &Cell| at.x.min(at.y) >= 3 && at.x.max(at.y) <= 25;
        assert_eq!(
            Set::square(3, 25),
            Cell::all(29, 29).filter(inside).collect()
        );
        assert!(Set::square(15, 13).is_empty());
    }

    #[test]
    fn a_cell_outside_is_never_in_a_set() {
        assert!(Set::from_iter([cell(-1, 0), cell(29, 0), cell(0, 29)]).is_empty());
        assert!(!ALL.has(cell(29, 0)));
    }
}
