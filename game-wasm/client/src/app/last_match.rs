//! The recording of the last match that ended in this tab, which outlasts its room and a reload.

use parlor_party::GameId;
use serde::{Deserialize, Serialize};

use super::join;
use crate::{
    language::{self, t},
    storage,
};

const KEY: &str = "last_match";

#[derive(Serialize, Deserialize)]
pub(super) struct LastMatch {
    /// A recording plays only in the build that made it.
    pub(super) build: String,
    pub(super) match_key: u64,
    pub(super) game: String,
    pub(super) game_id: GameId,
    pub(super) is_partial: bool,
    pub(super) recording: Vec<u8>,
}

impl LastMatch {
    pub(super) fn load() -> Option<Self> {
        storage::load_for_tab::<Self>(KEY).filter(|it| it.build == join::build())
    }

    pub(super) fn save(&self) {
        storage::save_for_tab(KEY, self);
    }

    /// What goes beside its buttons. Its own results need no name for it.
    pub(super) fn note(&self, is_on_results: bool) -> String {
        let game = language::of_game(&self.game, &self.game);
        match (is_on_results, self.is_partial) {
            (true, false) => String::new(),
            (true, true) => t!("The replay has only part of the match."),
            (false, false) => t!("Your last match of {game}", game),
            (false, true) => t!("Part of your last match of {game}", game),
        }
    }
}
