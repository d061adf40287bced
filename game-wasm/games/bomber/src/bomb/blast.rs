//! Flames. A whole chain goes off in one tick, against the field as it stood before the first bomb.

use parlor_sdk::cells::Cell;
use parlor_sdk::{Cues, Dir};
use serde::{Deserialize, Serialize};

use super::Bomb;
use crate::field::{
    Cells, Field, centre,
    tile::{self, Tile},
};
use crate::player::MAX_RANGE;
use crate::{Bomber, effects};

/// 0.5 s.
pub(crate) const FLAME_TICKS: u8 = 30;
/// Twice the bombs that eight players can own.
pub(crate) const MAX_BLASTS: usize = 96;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Blast {
    pub(crate) cell: Cell,
    pub(crate) owner: u8,
    /// How many tiles it reaches in each of [`Dir::ALL`].
    pub(crate) arms: [u8; 4],
    /// For how many ticks it burns, this one included.
    pub(crate) left: u8,
}

impl Blast {
    /// What `bomb` would burn: up to a pillar or block, and into the first of the `blockers`.
    pub(crate) fn of(bomb: &Bomb, field: &Field, blockers: &Cells) -> Self {
        let arm = |dir| {
            let (mut at, mut length) = (bomb.cell.next(dir), 0);
            while length < bomb.range && !matches!(field.get(at), Tile::Pillar | Tile::Block) {
                length += 1;
                if blockers.has(at) {
                    break;
                }
                at = at.next(dir);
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

    pub(crate) fn is_valid(&self, field: &Field, seats: usize) -> bool {
        field.contains(self.cell)
            && usize::from(self.owner) < seats
            && self.left <= FLAME_TICKS
            && Dir::ALL.into_iter().zip(self.arms).all(|(dir, arm)| {
                let mut tiles = self.cell.ray(dir).take(arm.into());
                arm <= MAX_RANGE && tiles.all(|at| field.contains(at))
            })
    }

    pub(crate) fn covers(&self, at: Cell) -> bool {
        let [up, right, down, left] = self.arms.map(|arm| arm as i8);
        let (across, along) = (at.x - self.cell.x, at.y - self.cell.y);
        along == 0 && (-left..=right).contains(&across)
            || across == 0 && (-up..=down).contains(&along)
    }

    /// Adds the tiles that it burns to `cells`.
    pub(crate) fn mark(&self, cells: &mut Cells) {
        cells.add(self.cell);
        for (dir, arm) in Dir::ALL.into_iter().zip(self.arms) {
            for at in self.cell.ray(dir).take(arm.into()) {
                cells.add(at);
            }
        }
    }

    pub(crate) fn cells(&self) -> Cells {
        let mut cells = Cells::NONE;
        self.mark(&mut cells);
        cells
    }
}

impl Bomber {
    pub(crate) fn is_burning(&self, at: Cell) -> bool {
        self.blasts.iter().any(|blast| blast.covers(at))
    }

    /// Lets flames die down, and turns burnt crates into whatever they held.
    pub(crate) fn age_flames(&mut self) {
        self.blasts.retain_mut(|blast| {
            blast.left = blast.left.saturating_sub(1);
            blast.left > 0
        });
        tile::burn(&mut self.field.tiles);
    }

    /// Sets off every bomb whose fuse is out or that lies in a flame, old or new.
    pub(crate) fn detonate(&mut self, cues: &mut Cues) {
        let mut waiting = self.bombs.iter().filter(|bomb| bomb.is_grounded());
        if !waiting.any(|bomb| bomb.fuse == 0 || self.is_burning(bomb.cell)) {
            return;
        }
        let solid = self.field.iter().filter(|(_, tile)| !tile.is_floor());
        let blockers = self.bomb_blocked_cells() | solid.map(|(at, _)| at).collect();
        let mut hit = Cells::NONE;
        let mut old = Cells::NONE;
        self.blasts.iter().for_each(|blast| blast.mark(&mut old));
        while let Some(index) = self.bombs.iter().position(|bomb| {
            bomb.is_grounded() && (bomb.fuse == 0 || old.has(bomb.cell) || hit.has(bomb.cell))
        }) {
            let blast = Blast::of(&self.bombs.remove(index), &self.field, &blockers);
            let owner = Some(blast.owner.into());
            cues.play(&effects::BLAST, owner, centre(blast.cell));
            blast.mark(&mut hit);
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
