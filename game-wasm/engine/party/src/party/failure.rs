//! A game's bug ends its round, never the party.
//!
//! A game that runs out of memory or stack may do so on one device only. So a failure changes
//! nothing that the members share: the round stands still here, and only the host's
//! [`Change::Fail`](crate::Change::Fail) ends it. A guest that fails alone is out of step, and gets
//! a snapshot. A cup goes on without the game. A prediction that fails is thrown away like any other.

use super::{Party, Phase};

impl Party {
    /// Whether the game has failed on this device, so that its round can't go on.
    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Whether the party is in its lobby because its game failed. The match's scores are still on
    /// its seats, and Start carries on from them.
    pub fn has_failed(&self) -> bool {
        self.state.has_failed
    }

    pub(super) fn fail(&mut self) {
        if !self.phase().is_playing() {
            return;
        }
        self.count_choice();
        if self.is_in_cup() {
            return self.skip_cup_game();
        }
        // The round will be played again.
        if !matches!(self.phase(), Phase::RoundOver(..)) {
            self.state.round = self.round().saturating_sub(1);
        }
        self.state.has_failed = true;
        self.return_to_lobby();
    }
}
