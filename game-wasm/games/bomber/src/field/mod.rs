//! The tiles. Crates and the items in them are mirrored, so that every spawn sees the same field.

pub(crate) mod spiral;
pub(crate) mod tile;

use parlor_sdk::cells::{Cell, cell};
use parlor_sdk::{Rng, Vec2};
use serde::{Deserialize, Serialize};

use self::tile::{Item, TILES, Tile};
use crate::bomb::blast::FLAME_TICKS;

/// The wall is one tile wide, since the dead walk on it.
pub(crate) const BORDER: f32 = 1.0;
/// The share of free tiles with a crate. The gaps make each field different.
const CRATE_PERCENT: u32 = 72;
/// A field with items has at least one item of each kind.
const KINDS: usize = 4;
/// Items are put into crates in this order.
const ITEM_ORDER: [Item; 7] = [
    Item::Bomb,
    Item::Flame,
    Item::Speed,
    Item::Kick,
    Item::Bomb,
    Item::Flame,
    Item::Speed,
];

pub(crate) const MAX_SIDE: usize = 17;
pub(crate) type Cells = parlor_sdk::cells::CellSet<MAX_SIDE, 5>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) width: i8,
    pub(crate) height: i8,
    /// Row by row.
    #[serde(with = "serde_bytes")]
    pub(crate) tiles: Vec<u8>,
}

/// Beyond four players the field is square, since only then can eight spawns be alike.
fn dimensions(spawn_count: usize) -> (i8, i8) {
    match spawn_count {
        ..=4 => (13, 11),
        5..=6 => (15, 15),
        _ => (17, 17),
    }
}

pub(crate) fn is_pillar(at: Cell) -> bool {
    at.x % 2 == 1 && at.y % 2 == 1
}

impl Field {
    pub(crate) fn new(spawn_count: usize, item_percent: usize, rng: &mut Rng) -> Self {
        let (width, height) = dimensions(spawn_count);
        let bare = |at| {
            if is_pillar(at) {
                Tile::Pillar
            } else {
                Tile::Floor
            }
        };
        let tiles = Cell::all(width, height).map(bare).map(tile::byte).collect();
        let mut field = Self {
            width,
            height,
            tiles,
        };

        // Each spawn is clear round a corner, to hide from a first bomb, and fenced beyond that.
        let spawns = field.spawns();
        let mut crates: Vec<_> = Cell::all(width / 2 + 1, height / 2 + 1)
            .filter(|at| !is_pillar(*at) && (width != height || at.y <= at.x))
            .filter(|at| {
                let is_clear = |spawn: &Cell| {
                    at.distance(*spawn) <= 3 && (at.x - spawn.x).abs().max(at.y - spawn.y) <= 2
                };
                let is_fence = spawns.iter().any(|spawn| at.distance(*spawn) <= 4);
                !spawns.iter().any(is_clear) && (is_fence || rng.chance(CRATE_PERCENT))
            })
            .collect();
        rng.shuffle(&mut crates);
        let stocked = match item_percent {
            0 => 0,
            _ => ((crates.len() * item_percent + 50) / 100).max(KINDS),
        };
        let mut items = ITEM_ORDER.into_iter().cycle().take(stocked);
        for at in crates {
            let tile = Tile::Crate(items.next());
            for image in field.mirror_images(at) {
                field.set(image, tile);
            }
        }
        field
    }

    pub(crate) fn is_valid(&self, spawn_count: usize) -> bool {
        (self.width, self.height) == dimensions(spawn_count)
            && self.tiles.len() == self.width as usize * self.height as usize
            && self.iter().all(|(at, tile)| match tile {
                Tile::Block => true,
                Tile::Burning(_, left) if left > FLAME_TICKS => false,
                _ => is_pillar(at) == (tile == Tile::Pillar),
            })
    }

    /// Those that face each other across the field come first.
    pub(crate) fn spawns(&self) -> Vec<Cell> {
        self.mirror_images(cell(if self.width == self.height { 4 } else { 0 }, 0))
    }

    /// The same spawns, with each of the top half followed by the one that faces it.
    pub(crate) fn team_spawns(&self) -> Vec<Cell> {
        let spawns = self.spawns().into_iter();
        let top = spawns.filter(|at| at.y < self.middle().y);
        top.flat_map(|at| [at, self.mirror_images(at)[1]]).collect()
    }

    /// A cell and its mirror images: four, or eight on a square field.
    fn mirror_images(&self, Cell { x, y }: Cell) -> Vec<Cell> {
        let (far_x, far_y) = (self.width - 1 - x, self.height - 1 - y);
        let (at, opposite) = (cell(x, y), cell(far_x, far_y));
        if self.width == self.height {
            let turns = [at, opposite, cell(far_y, x), cell(y, far_x)];
            [turns, turns.map(|at| cell(at.y, at.x))].concat()
        } else {
            vec![at, opposite, cell(far_x, y), cell(x, far_y)]
        }
    }

    pub(crate) fn contains(&self, at: Cell) -> bool {
        (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y)
    }

    pub(crate) fn middle(&self) -> Cell {
        cell(self.width / 2, self.height / 2)
    }

    /// Whether this is a tile of the wall around the field.
    pub(crate) fn is_rim(&self, at: Cell) -> bool {
        (-1..=self.width).contains(&at.x)
            && (-1..=self.height).contains(&at.y)
            && !self.contains(at)
    }

    /// The tile there. Beyond the field all is pillar.
    pub(crate) fn get(&self, at: Cell) -> Tile {
        self.index(at)
            .map_or(Tile::Pillar, |index| TILES[usize::from(self.tiles[index])])
    }

    pub(crate) fn set(&mut self, at: Cell, tile: Tile) {
        if let Some(index) = self.index(at) {
            self.tiles[index] = tile::byte(tile);
        }
    }

    /// Every tile with its cell.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let rows = self.tiles.chunks(self.width as usize).zip(0..);
        rows.flat_map(|(row, y)| {
            row.iter()
                .zip(0..)
                .map(move |(byte, x)| (cell(x, y), TILES[usize::from(*byte)]))
        })
    }

    fn index(&self, at: Cell) -> Option<usize> {
        self.contains(at)
            .then(|| at.y as usize * self.width as usize + at.x as usize)
    }
}

/// The middle of a tile, for drawing.
pub(crate) fn centre(at: Cell) -> Vec2 {
    at.centre(BORDER)
}
