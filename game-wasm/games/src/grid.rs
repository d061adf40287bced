//! Cells, and sets of them that a bot can flood a whole row at a time.

use std::ops::{BitAnd, BitOr, Sub};

use parlor_kit::{Dir, Rng, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A square of a field, or just outside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub(crate) x: i8,
    pub(crate) y: i8,
}

pub(crate) const fn cell(x: i8, y: i8) -> Cell {
    Cell { x, y }
}

impl Cell {
    /// Every cell of a field, row by row.
    pub(crate) fn all(width: i8, height: i8) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |y| (0..width).map(move |x| cell(x, y)))
    }

    pub(crate) fn next(self, dir: Dir) -> Self {
        let (x, y) = dir.step();
        cell(self.x.wrapping_add(x as i8), self.y.wrapping_add(y as i8))
    }

    /// The cells beyond this one, without end.
    pub(crate) fn ray(self, dir: Dir) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.next(dir)), move |at| Some(at.next(dir)))
    }

    /// The number of steps to `other` on an empty field.
    pub(crate) fn distance(self, other: Self) -> i32 {
        i32::from(self.x.abs_diff(other.x)) + i32::from(self.y.abs_diff(other.y))
    }

    /// A bot's dice. They depend on where it stands, since its seat must not matter.
    pub(crate) fn dice(self, time: u32) -> Rng {
        Rng::new(u64::from(time) << 16 | u64::from(self.x as u8) << 8 | u64::from(self.y as u8))
    }

    /// The middle of this cell, on a field with a border this wide.
    pub(crate) fn centre(self, border: f32) -> Vec2 {
        vec2(self.x.into(), self.y.into()) + vec2(0.5, 0.5) * (1.0 + 2.0 * border)
    }
}

/// Deals `items` out in a random order, so that no seat always gets the same one.
pub(crate) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, rng.below(last as u32 + 1) as usize);
    }
}

/// A set of cells within a square of `SIDE`, which is at most 32. Others are never in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells<const SIDE: usize>([u32; SIDE]);

impl<const SIDE: usize> Cells<SIDE> {
    pub(crate) const NONE: Self = Self([0; SIDE]);

    /// The square from (`first`, `first`) to (`last`, `last`).
    pub(crate) fn square(first: i8, last: i8) -> Self {
        let span = (first.max(0)..=last).take_while(|at| (*at as usize) < SIDE);
        let row = span.clone().fold(0, |row, x| row | 1 << x);
        let mut square = Self::NONE;
        span.for_each(|y| square.0[y as usize] = row);
        square
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        Self::holds(cell) && self.0[cell.y as usize] >> cell.x & 1 == 1
    }

    pub(crate) fn add(&mut self, cell: Cell) {
        if Self::holds(cell) {
            self.0[cell.y as usize] |= 1 << cell.x;
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == 0)
    }

    /// These cells and their neighbours.
    pub(crate) fn spread(&self) -> Self {
        let mut spread = self
            .0
            .map(|row| (row | row << 1 | row >> 1) & u32::MAX >> (32 - SIDE));
        for y in 1..SIDE {
            spread[y] |= self.0[y - 1];
            spread[y - 1] |= self.0[y];
        }
        Self(spread)
    }

    fn holds(cell: Cell) -> bool {
        (cell.x as usize) < SIDE && (cell.y as usize) < SIDE
    }

    fn combined(mut self, other: Self, by: impl Fn(u32, u32) -> u32) -> Self {
        for (row, other) in self.0.iter_mut().zip(&other.0) {
            *row = by(*row, *other);
        }
        self
    }
}

impl<const SIDE: usize> FromIterator<Cell> for Cells<SIDE> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.add(cell));
        set
    }
}

impl<const SIDE: usize> BitAnd for Cells<SIDE> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.combined(other, |a, b| a & b)
    }
}

impl<const SIDE: usize> BitOr for Cells<SIDE> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.combined(other, |a, b| a | b)
    }
}

impl<const SIDE: usize> Sub for Cells<SIDE> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }
}
