//! Walking along the lanes of a grid, and sliding round its corners.

use parlor_sdk::cells::Cell;
use parlor_sdk::{Dir, Point, Steer, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::field::centre;

/// The length of a tile. It is odd, so nobody is ever exactly between two.
pub(crate) const TILE: i32 = 1025;

/// A position on a lane: off the middle of its cell along one axis at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Walker {
    /// The nearest cell, which is the one that counts for bombs, flames and items.
    pub(crate) cell: Cell,
    pub(crate) offset: Point,
    pub(crate) facing: Dir,
    pub(crate) is_moving: bool,
}

fn unit(dir: Dir) -> Point {
    let (x, y) = dir.step();
    Point::new(x, y)
}

impl Walker {
    pub(crate) fn new(cell: Cell) -> Self {
        Self {
            cell,
            offset: Point::default(),
            facing: Dir::Down,
            is_moving: false,
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let (Point { x, y }, within) = (self.offset, -TILE / 2..=TILE / 2);
        within.contains(&x) && within.contains(&y) && (x == 0 || y == 0)
    }

    /// How far past the middle of its cell it is, going this way.
    pub(crate) fn progress(&self, dir: Dir) -> i32 {
        self.offset.dot(unit(dir)) as i32
    }

    /// Goes the newest held way, or the other if that is blocked. Only the cell ahead is ever
    /// asked about, so one can leave a cell that can't be entered.
    pub(crate) fn walk(&mut self, steer: Steer, speed: i32, is_open: impl Fn(Cell) -> bool) {
        self.is_moving = false;
        let Steer::Held(newest, older) = steer else {
            return;
        };
        // Falling back on the opposite way would shudder against a wall.
        let older = older.filter(|dir| *dir != newest.opposite());
        let mut ways = [newest].into_iter().chain(older);
        let taken = ways.find(|dir| self.stride(*dir, speed, &is_open));
        (self.facing, self.is_moving) = (taken.unwrap_or(newest), taken.is_some());
    }

    fn stride(&mut self, dir: Dir, speed: i32, is_open: &impl Fn(Cell) -> bool) -> bool {
        if !is_open(self.cell.next(dir)) {
            let to_middle = (-self.progress(dir)).clamp(0, speed);
            self.offset += unit(dir) * to_middle;
            return to_middle > 0;
        }
        let slide = self.progress(dir.turned(1)).clamp(-speed, speed);
        self.offset += unit(dir) * (speed - slide.abs()) - unit(dir.turned(1)) * slide;
        if self.progress(dir) > TILE / 2 {
            self.cell = self.cell.next(dir);
            self.offset -= unit(dir) * TILE;
        }
        true
    }

    pub(crate) fn position(&self) -> Vec2 {
        centre(self.cell) + vec2(self.offset.x as f32, self.offset.y as f32) / TILE as f32
    }
}
