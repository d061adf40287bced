//! One snake: its cells, its queued turns and its growth.

use std::collections::VecDeque;

use parlor_sdk::cells::Cell;
use parlor_sdk::{Dir, Vec2};
use serde::{Deserialize, Serialize};

use crate::field::{Cells, Field};
use crate::food::FoodKind;

/// Long enough to show a pattern and a direction during the countdown.
pub(crate) const START_LENGTH: usize = 4;
/// Enough for a U-turn and the turn after it. More would make a slip impossible to take back.
const MAX_TURNS: usize = 3;

/// The indices of the first and last cell of a part of a snake that crosses no edge.
pub(crate) type Piece = (usize, usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    /// Head first. A dead snake keeps them, to be drawn, but is in nobody's way.
    pub(crate) cells: VecDeque<Cell>,
    /// Where the tail was before this step.
    pub(crate) previous_tail: Cell,
    pub(crate) heading: Dir,
    pub(crate) turns: VecDeque<Dir>,
    /// For how many steps the tail will stay where it is.
    pub(crate) growth: u8,
    /// What it ate on this step.
    pub(crate) just_ate: Option<FoodKind>,
    pub(crate) score: u16,
    /// Ticks since it died.
    pub(crate) dead_for: Option<u8>,
}

impl Body {
    pub(crate) fn new(head: Cell, heading: Dir) -> Self {
        let behind = [head].into_iter().chain(head.ray(heading.opposite()));
        let cells: VecDeque<_> = behind.take(START_LENGTH).collect();
        Self {
            previous_tail: cells[START_LENGTH - 1],
            cells,
            heading,
            turns: VecDeque::new(),
            growth: 0,
            just_ate: None,
            score: 0,
            dead_for: None,
        }
    }

    /// Whether it lies in one piece on the field, without crossing itself.
    pub(crate) fn is_valid(&self, field: &Field) -> bool {
        let mut pairs = self.cells.iter().zip(self.cells.iter().skip(1));
        self.cells.len() >= START_LENGTH
            && self.cells.len() == (self.filled() & field.inside(0)).count()
            && pairs.all(|(ahead, behind)| field.are_neighbours(*ahead, *behind))
            && field.contains(self.previous_tail)
            && (self.previous_tail == self.tail()
                || field.are_neighbours(self.tail(), self.previous_tail))
            && self.turns.len() <= MAX_TURNS
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.dead_for.is_none()
    }

    pub(crate) fn head(&self) -> Cell {
        self.cells[0]
    }

    fn tail(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    pub(crate) fn filled(&self) -> Cells {
        self.cells.iter().copied().collect()
    }

    /// The cell that it is about to enter.
    pub(crate) fn target(&self, field: &Field) -> Cell {
        field.next(self.head(), self.heading)
    }

    /// The cells that it will still fill after the next step: all but a tail that is leaving.
    pub(crate) fn staying(&self) -> impl Iterator<Item = Cell> {
        let leaving = usize::from(self.growth == 0);
        self.cells.range(..self.cells.len() - leaving).copied()
    }

    /// Queues a turn, unless it repeats or reverses the one before it.
    pub(crate) fn queue(&mut self, turn: Dir) {
        let last = *self.turns.back().unwrap_or(&self.heading);
        if self.turns.len() < MAX_TURNS && turn != last && turn != last.opposite() {
            self.turns.push_back(turn);
        }
    }

    pub(crate) fn advance(&mut self, field: &Field) {
        self.previous_tail = self.tail();
        self.cells.push_front(self.target(field));
        if self.growth == 0 {
            self.cells.pop_back();
        }
        self.growth = self.growth.saturating_sub(1);
    }

    pub(crate) fn eat(&mut self, meal: Option<FoodKind>) {
        self.just_ate = meal;
        let (points, growth) = meal.map_or((0, 0), FoodKind::worth);
        self.score = self.score.saturating_add(points);
        self.growth = self.growth.saturating_add(growth);
    }

    /// The point this many cells behind the middle of the head's cell, for drawing with this `piece`.
    pub(crate) fn point(&self, behind: f32, (first, last): Piece, field: &Field) -> Vec2 {
        let index = (behind as usize).min(self.cells.len());
        let at =
            |index: usize| field.centre_near(self.cell(index), self.cell(index.clamp(first, last)));
        at(index).lerp(at(index + 1), behind.fract())
    }

    /// Its pieces, head first. There is one more for each edge that it lies across.
    pub(crate) fn pieces(&self, field: &Field) -> impl Iterator<Item = Piece> {
        let (length, mut first) = (self.cells.len(), 0);
        let cuts = 0..if field.wraps { length } else { 0 };
        let cuts = cuts.filter(|index| self.cell(*index).distance(self.cell(index + 1)) > 1);
        cuts.chain([length])
            .map(move |last| (std::mem::replace(&mut first, last + 1), last))
    }

    /// Past the tail comes the cell that it has just left.
    fn cell(&self, index: usize) -> Cell {
        *self.cells.get(index).unwrap_or(&self.previous_tail)
    }
}
