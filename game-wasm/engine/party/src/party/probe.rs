//! The simulator's way into a party. None of this is part of the public interface.

use parlor_kit::{MAX_SEATS, Rng};

use crate::{Catalog, Party, Phase, Tick};

#[doc(hidden)]
impl Party {
    /// The first tick of a round of the game with this name, with a bot in every seat.
    pub fn of_bots(catalog: &Catalog, game: &str) -> Self {
        let mut party = Self::new(catalog, game, 0);
        party.seating().fill_to(MAX_SEATS);
        party.start_match();
        while let Phase::Countdown(_) = party.phase() {
            party.current_match.count_down();
        }
        party
    }

    /// Tells apart parties that [`corrupt`](Self::corrupt) has changed.
    pub fn next_random(&self) -> u64 {
        self.rng.clone().seed()
    }

    /// Changes the party as a memory fault might: still valid, and no longer everyone else's.
    pub fn corrupt(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    pub fn set_tick(&mut self, tick: Tick) {
        self.progress.tick = tick;
    }
}
