//! What a tile can be, and the byte that it is kept as. A frame decodes three states, and tiles are
//! most of each, so they are one run of bytes.

use parlor_sdk::Color;

/// The colour of a crate, and of its splinters.
pub(crate) const WOOD: Color = Color::hex(0xb5_7a_4a);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Bomb,
    Flame,
    Speed,
    Kick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Item(Item),
    Pillar,
    /// Dropped by the spiral.
    Block,
    Crate(Option<Item>),
    /// A crate that will burn for this many more ticks. It shields its item until then.
    Burning(Option<Item>, u8),
}

impl Tile {
    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Item(_))
    }
}

const HELD: [Option<Item>; 5] = [
    None,
    Some(Item::Bomb),
    Some(Item::Flame),
    Some(Item::Speed),
    Some(Item::Kick),
];

// The first byte of each kind of tile. What it holds is added to that.
const FLOOR: u8 = 0;
const CRATE: u8 = 5;
const PILLAR: u8 = 10;
const BLOCK: u8 = 11;
const BURNING: u8 = 12;

/// Every byte is a tile, though not always a valid one.
pub(crate) static TILES: [Tile; 256] = {
    let (mut tiles, mut index) = ([Tile::Floor; 256], 0);
    while index < tiles.len() {
        tiles[index] = tile(index as u8);
        index += 1;
    }
    tiles
};

const fn tile(byte: u8) -> Tile {
    match byte {
        FLOOR..CRATE => match HELD[byte as usize] {
            Some(item) => Tile::Item(item),
            None => Tile::Floor,
        },
        CRATE..PILLAR => Tile::Crate(HELD[(byte - CRATE) as usize]),
        PILLAR => Tile::Pillar,
        BLOCK => Tile::Block,
        BURNING.. => {
            let rest = (byte - BURNING) as usize;
            Tile::Burning(HELD[rest % HELD.len()], (rest / HELD.len()) as u8)
        }
    }
}

pub(crate) fn byte(tile: Tile) -> u8 {
    let held = |item: Option<Item>| item.map_or(0, |item| item as u8 + 1);
    match tile {
        Tile::Floor => FLOOR,
        Tile::Item(item) => FLOOR + held(Some(item)),
        Tile::Crate(item) => CRATE + held(item),
        Tile::Pillar => PILLAR,
        Tile::Block => BLOCK,
        Tile::Burning(item, left) => BURNING + held(item) + left * HELD.len() as u8,
    }
}

/// Burns the crates for a tick, and turns those that have burnt out into whatever they held.
pub(crate) fn burn(bytes: &mut [u8]) {
    for kept in bytes.iter_mut().filter(|kept| **kept >= BURNING) {
        *kept = byte(match tile(*kept) {
            Tile::Burning(item, 0 | 1) => item.map_or(Tile::Floor, Tile::Item),
            Tile::Burning(item, left) => Tile::Burning(item, left - 1),
            other => other,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bomb::blast::FLAME_TICKS;

    #[test]
    fn each_byte_is_one_tile_and_the_longest_fire_has_one() {
        assert!(TILES.map(byte).into_iter().eq(0..=u8::MAX));
        assert!(TILES.contains(&Tile::Burning(Some(Item::Kick), FLAME_TICKS)));
    }
}
