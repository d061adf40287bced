//! What the leader can set, and what each choice means.

use parlor_sdk::GameOption;

use crate::field::tile::Item::{self, Bomb, Flame, Kick, Speed};

pub(crate) const ITEMS: GameOption = GameOption::choice("Items", &["None", "Normal", "Many"], 1);
/// The share of crates with an item.
pub(crate) const ITEM_PERCENTS: [usize; 3] = [0, 30, 65];

pub(crate) const START: GameOption =
    GameOption::choice("Start with", &["Basics", "Boots", "Lots"], 0);
/// What everyone has collected before the round.
pub(crate) const START_ITEMS: [&[Item]; 3] =
    [&[], &[Kick], &[Bomb, Bomb, Flame, Flame, Speed, Kick]];

pub(crate) const REVENGE: GameOption = GameOption::switch("Revenge", true);
