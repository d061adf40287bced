//! What the leader can set, and what each choice means.

use parlor_kit::GameOption;

use super::tile::Item::{self, Bomb, Flame, Kick, Speed};

pub(super) const ITEMS: GameOption = GameOption::choice("Items", &["None", "Normal", "Many"], 1);
/// The share of crates with an item.
pub(super) const ITEM_PERCENTS: [usize; 3] = [0, 30, 65];

pub(super) const START: GameOption =
    GameOption::choice("Start with", &["Basics", "Boots", "Lots"], 0);
/// What everyone has collected before the round.
pub(super) const START_ITEMS: [&[Item]; 3] =
    [&[], &[Kick], &[Bomb, Bomb, Flame, Flame, Speed, Kick]];

pub(super) const REVENGE: GameOption = GameOption::switch("Revenge", true);
