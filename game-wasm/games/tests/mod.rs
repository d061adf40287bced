//! Tests that apply to several games. Each game's own are in its crate.

mod checks;
mod folders;
mod play;
mod tournament;
