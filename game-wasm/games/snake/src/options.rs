//! What the leader can set, and what each choice means.

use parlor_sdk::GameOption;

pub(crate) const SPEED: GameOption = GameOption::choice("Speed", &["Slow", "Normal", "Fast"], 1);
/// The ticks in which every snake moves one cell, which make 6, 7.5 and 10 cells a second.
pub(crate) const STEP_TICKS: [u8; 3] = [10, 8, 6];

pub(crate) const FOOD: GameOption = GameOption::choice("Food", &["Normal", "Plenty", "Feast"], 0);
/// How many times the usual apples there are. The most leaves room for remains.
pub(crate) const APPLE_FACTORS: [u8; 3] = [1, 3, 6];

pub(crate) const WRAP: GameOption = GameOption::switch("Edges wrap", false);
