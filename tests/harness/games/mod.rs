//! Game files to offer, and calls to make into them.

pub(crate) mod game_calls;
pub(crate) mod game_files;
pub(crate) mod written_games;
