//! A party: its people, seats, rounds and scores, and the game being played.
//!
//! A [`Party`] advances one tick at a time, by a list of [`Change`]s. The same lists give the same
//! party on every device. Nothing here knows who chooses the lists, or how they travel.

mod change;
pub mod codec;
mod game;
mod party;
mod replay;
mod view;

pub use change::{Action, Change, Command};
pub use game::{
    Catalog, FileGame, GameChoice, GameEntry, GameFailed, GameInfo, GameState, Instance, Rules,
};
pub use parlor_file::{
    Drawing, GameId, MAX_NAME_BYTES as MAX_GAME_NAME_BYTES, MAX_STATE_BYTES as MAX_GAME_BYTES,
};
pub use party::{
    Cup, CupSeat, CupStage, MAX_CUP_GAMES, MAX_LOCAL_PLAYERS, MAX_NAME_BYTES, MAX_PEOPLE,
    MAX_ROUNDS, MAX_SNAPSHOT_BYTES, NextSeat, Owner, Party, Person, Phase, Progress, Seat,
    SnapshotError,
};
pub use replay::{Recorder, Replay};
pub use view::{Offsets, View};

/// A step of the party's time. There are 60 a second, in the lobby too.
pub type Tick = u64;

/// Identifies a person for as long as the party lasts.
pub type PersonId = u64;
