//! What the leader can set, and what each choice means.

use parlor_sdk::GameOption;

pub(crate) const KNOCK_BACK: GameOption =
    GameOption::choice("Knock-back", &["Light", "Normal", "Heavy"], 1);
pub(crate) const KNOCK_BACK_PERCENTS: [u8; 3] = [60, 100, 160];

pub(crate) const SHRINKING: GameOption =
    GameOption::choice("Shrinking", &["Slow", "Normal", "Fast"], 1);
/// When the floor is gone. The lava ends the round some seven seconds later.
pub(crate) const FLOOR_SECONDS: [u8; 3] = [120, 75, 35];

/// Every spell recharges in half the time.
pub(crate) const QUICK_SPELLS: GameOption = GameOption::switch("Quick spells", false);
