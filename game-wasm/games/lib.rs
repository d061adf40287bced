//! Every built-in game, compiled in for Parlor's tests. A page loads the games from files instead.
//!
//! Each game is a crate in a folder here, and depends on the SDK as any author's game does.
//! `list.rs` gives their order. `docs/games.md` says how to add one.

use parlor_party::GameEntry;
use parlor_sdk::{About, Game};

macro_rules! built_in_games {
    ($($package:ident::$game:ident,)+) => {
        $(pub use $package::$game;)+

        const COUNT: usize = [$(stringify!($game)),+].len();

        /// Each game's name, in the order of the menu.
        pub const GAMES: [&str; COUNT] = [$($game::ABOUT.name),+];

        /// What each game declares about itself, in the same order.
        pub const GAME_ABOUTS: [About; COUNT] = [$($game::ABOUT),+];

        /// Each game as a party runs it, in the same order.
        pub static GAME_ENTRIES: [GameEntry; COUNT] = [$(GameEntry::of::<$game>()),+];

        /// Each game's package and folder, in the same order.
        pub const GAME_PACKAGES: [&str; COUNT] = [$(stringify!($package)),+];

        /// A generic function for each game: `for_each_game!(f)` is `[f::<Snake>, f::<Bomber>, …]`.
        #[macro_export]
        macro_rules! for_each_game {
            ($function:ident) => {
                [$($function::<$crate::$game>),+]
            };
        }
    };
}

include!("list.rs");

#[cfg(test)]
mod tests;
