//! The simulator's way into a party. None of this is part of the public interface.

use parlor_kit::{Level, MAX_SEATS, Rng};

use super::{Owner, Party, Phase};
use crate::Tick;
use crate::game::Catalog;

#[doc(hidden)]
impl Party {
    /// The first tick of a round of the game with this name, with a bot in every seat.
    pub fn of_bots(catalog: &Catalog, game: &str) -> Self {
        let mut party = Self::new(catalog, game, 0);
        for _ in 0..MAX_SEATS {
            party.add_seat(Owner::Bot(Level::Normal));
        }
        party.start_match();
        party.state.phase = Phase::Running;
        party
    }

    /// Tells apart parties that [`corrupt`](Self::corrupt) has changed.
    pub fn next_random(&self) -> u64 {
        self.state.rng.clone().seed()
    }

    /// Changes the party as a memory fault might: still valid, and no longer everyone else's.
    pub fn corrupt(&mut self, seed: u64) {
        self.state.rng = Rng::new(seed);
    }

    pub fn set_tick(&mut self, tick: Tick) {
        self.state.progress.tick = tick;
    }
}
