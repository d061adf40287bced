//! A match doesn't start before its game has loaded.
//!
//! It waits in the lobby for the host's [`Change::Begin`], which comes at once if every player has
//! the game. Whoever still lacks it then can't follow the match, and joins late.

use super::rounds::SECOND;
use super::{Party, Person};
use crate::Change;

/// Enough for a megabyte on a poor phone network. Nobody's download holds the others up for longer.
pub(super) const LOAD_WAIT_TICKS: u16 = 5 * SECOND;

impl Party {
    /// Whether this device has loaded the chosen game.
    pub fn has_game(&self) -> bool {
        self.catalog.is_loaded(self.game())
    }

    /// Whether a match has been asked for, and is waiting for its game to load.
    pub fn is_loading(&self) -> bool {
        self.state.load_wait.is_some()
    }

    /// The players and big screens that are here and lack the game.
    pub fn still_loading(&self) -> impl Iterator<Item = &Person> {
        let lacks_it = |it: &&Person| !it.has_game && !it.away && self.is_needed(it);
        self.people().iter().filter(lacks_it)
    }

    /// Whether this device, as host, should end the wait.
    pub fn is_ready_to_begin(&self) -> bool {
        let is_over = |left| left == 0 || self.still_loading().next().is_none();
        self.state.load_wait.is_some_and(is_over) && self.has_game() && self.state.pause.is_none()
    }

    /// Whether the next tick would start a round of a game that this device lacks.
    pub fn lacks_game_for(&self, changes: &[Change]) -> bool {
        !self.phase().is_playing() && !self.has_game() && {
            let mut next = self.clone();
            next.advance(changes);
            next.is_failing() && !next.has_game()
        }
    }

    /// Starts the cup if that is the choice, and otherwise asks for a match.
    pub(super) fn start(&mut self) {
        match self.cup() {
            Some(_) => self.start_cup(),
            None => self.request_match(),
        }
    }

    pub(super) fn request_match(&mut self) {
        self.return_to_lobby();
        if self.seats().len() >= self.state.game.min_seats() {
            self.state.load_wait.get_or_insert(LOAD_WAIT_TICKS);
            self.state.starts_in = None;
        }
    }

    /// Spends this tick waiting for the game, and says so, if a match is.
    pub(super) fn wait_for_game(&mut self) -> bool {
        let left = &mut self.state.load_wait;
        *left = left.map(|left| left.saturating_sub(1));
        left.is_some()
    }
}
