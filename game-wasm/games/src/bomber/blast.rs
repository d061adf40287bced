//! Flames. A whole chain goes off in one tick, against the field as it stood before the first bomb.

use parlor_kit::{Cues, Dir};
use serde::{Deserialize, Serialize};

use super::{
    Bomber,
    bomb::Bomb,
    effects,
    field::{Cells, Field, Tile, centre},
    player::MAX_RANGE,
};
use crate::grid::Cell;

/// 0.5 s.
pub(super) const FLAME_TICKS: u8 = 30;
/// Twice the bombs that eight players can own.
pub(super) const MAX_BLASTS: usize = 96;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Blast {
    pub(super) cell: Cell,
    pub(super) owner: u8,
    /// How many tiles it reaches in each of [`Dir::ALL`].
    pub(super) arms: [u8; 4],
    /// For how many ticks it burns, this one included.
    pub(super) left: u8,
}

impl Blast {
    /// What `bomb` would burn: up to a pillar, and into the first cell where `is_screen`.
    pub(super) fn of(bomb: &Bomb, field: &Field, is_screen: impl Fn(Cell) -> bool) -> Self {
        let arm = |dir| {
            let mut length = 0;
            for at in bomb.cell.ray(dir).take(bomb.range.into()) {
                if matches!(field.get(at), Tile::Pillar | Tile::Block) {
                    break;
                }
                length += 1;
                if is_screen(at) {
                    break;
                }
            }
            length
        };
        Self {
            cell: bomb.cell,
            owner: bomb.owner,
            arms: Dir::ALL.map(arm),
            left: FLAME_TICKS,
        }
    }

    pub(super) fn is_valid(&self, field: &Field, seats: usize) -> bool {
        field.contains(self.cell)
            && usize::from(self.owner) < seats
            && self.left <= FLAME_TICKS
            && self.arms.iter().all(|arm| *arm <= MAX_RANGE)
    }

    pub(super) fn covers(&self, at: Cell) -> bool {
        let [up, right, down, left] = self.arms.map(|arm| arm as i8);
        let (across, along) = (at.x - self.cell.x, at.y - self.cell.y);
        along == 0 && (-left..=right).contains(&across)
            || across == 0 && (-up..=down).contains(&along)
    }

    pub(super) fn cells(&self) -> Cells {
        let mut cells = Cells::only(self.cell);
        for (dir, arm) in Dir::ALL.into_iter().zip(self.arms) {
            self.cell
                .ray(dir)
                .take(arm.into())
                .for_each(|at| cells.add(at));
        }
        cells
    }
}

impl Bomber {
    pub(super) fn is_burning(&self, at: Cell) -> bool {
        self.blasts.iter().any(|blast| blast.covers(at))
    }

    /// Lets flames die down, and turns burnt crates into whatever they held.
    pub(super) fn cool(&mut self) {
        self.blasts.retain_mut(|blast| {
            blast.left = blast.left.saturating_sub(1);
            blast.left > 0
        });
        for tile in &mut self.field.tiles {
            match tile {
                Tile::Burning(item, 0 | 1) => *tile = item.map_or(Tile::Floor, Tile::Item),
                Tile::Burning(_, left) => *left -= 1,
                _ => {}
            }
        }
    }

    /// Sets off every bomb whose fuse is out or that lies in a flame, old or new.
    pub(super) fn detonate(&mut self, cues: &mut Cues) {
        let mut waiting = self.bombs.iter().filter(|bomb| bomb.is_grounded());
        if !waiting.any(|bomb| bomb.fuse == 0 || self.is_burning(bomb.cell)) {
            return;
        }
        let (mined, mut hit) = (self.mined(), Cells::NONE);
        let old = self
            .blasts
            .iter()
            .fold(Cells::NONE, |all, blast| all | blast.cells());
        while let Some(index) = self.bombs.iter().position(|bomb| {
            bomb.is_grounded() && (bomb.fuse == 0 || old.has(bomb.cell) || hit.has(bomb.cell))
        }) {
            let is_screen = |at| mined.has(at) || !self.field.get(at).is_floor();
            let blast = Blast::of(&self.bombs.remove(index), &self.field, is_screen);
            let owner = Some(blast.owner.into());
            cues.play(&effects::BLAST, owner, centre(blast.cell));
            hit = hit | blast.cells();
            self.blasts.push(blast);
        }
        self.blasts.truncate(MAX_BLASTS);
        for at in hit.iter() {
            let remains = match self.field.get(at) {
                Tile::Crate(item) => Tile::Burning(item, FLAME_TICKS),
                Tile::Item(_) => Tile::Floor,
                _ => continue,
            };
            self.field.set(at, remains);
            cues.play(&effects::SPLINTERS, None, centre(at));
        }
    }
}
