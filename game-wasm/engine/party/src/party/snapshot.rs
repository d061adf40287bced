//! A party as bytes: to hash, to send, and to check when they come from a stranger.

use super::Party;
use super::course::AUTO_START_TICKS;
use crate::codec::encode;
use crate::{Catalog, GameId, MAX_COUNT, MAX_GAME_BYTES, repair_counter};

/// The largest game, and a full party with the longest names.
pub const MAX_SNAPSHOT_BYTES: usize = MAX_GAME_BYTES + 18 * 1024;

/// Why a snapshot can't be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotError {
    /// It is not safe to run.
    Invalid,
    /// It has a round of this game, which the device hasn't loaded.
    LacksGame(GameId),
}

impl Party {
    /// The party as bytes. Results leave out their last round, so that a member who lacks the
    /// game is back in the party once the match is over.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = encode(&(
            (&self.progress, &self.rng, &self.pause, &self.starts_in),
            (
                &self.people,
                &self.seats,
                &self.choices,
                &self.cup,
                &self.current_match,
            ),
        ));
        let round = self.round().state().filter(|_| self.phase().is_playing());
        bytes.extend_from_slice(round.map_or(&[], |round| round.state()));
        bytes
    }

    /// A hash of the [`snapshot`](Self::snapshot).
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh64::xxh64(&self.snapshot(), 0)
    }

    /// The party in `bytes`, if it is one that is safe to run.
    pub fn from_snapshot(catalog: &Catalog, bytes: &[u8]) -> Result<Self, SnapshotError> {
        use SnapshotError::{Invalid, LacksGame};
        if bytes.len() > MAX_SNAPSHOT_BYTES {
            return Err(Invalid);
        }
        let (parts, rest) = postcard::take_from_bytes(bytes).or(Err(Invalid))?;
        let ((progress, rng, pause, starts_in), (people, seats, choices, cup, current_match)) =
            parts;
        let mut party = Self {
            catalog: catalog.clone(),
            progress,
            rng,
            people,
            seats,
            choices,
            cup,
            pause,
            starts_in,
            current_match,
        };
        let is_valid = match party.phase().is_playing() {
            _ if !party.are_parts_valid() => false,
            true => {
                let rules = catalog.rules(party.game()).ok_or(LacksGame(party.game()))?;
                party
                    .current_match
                    .round
                    .open(&rules, rest, party.seats.len())
            }
            false => rest.is_empty(),
        };
        is_valid.then_some(party).ok_or(Invalid)
    }

    /// Whether [`from_snapshot`](Self::from_snapshot) would open this party's snapshot. A forged
    /// party can pass that check at first, and run past a limit later.
    pub fn is_valid(&self) -> bool {
        Self::from_snapshot(&self.catalog, &self.snapshot()).is_ok()
    }

    /// The nearest valid party: counters past their limit start over, and then so does the round
    /// if need be. The scores stand. `None` if the game refuses even the start of a round.
    pub fn repaired(&self) -> Option<Self> {
        let mut party = self.clone();
        party.people.repair();
        repair_counter(&mut party.progress.tick);
        if !party.is_valid() {
            party.lay_out_round();
            party.pause_for(&[]);
        }
        party.is_valid().then_some(party)
    }

    fn are_parts_valid(&self) -> bool {
        self.people.is_valid()
            && self.choices.is_valid()
            && self.lineup().is_valid()
            && (self.current_match).is_valid(self.lineup(), self.choices.game.min_seats())
            && self.cup().is_none_or(|cup| cup.is_valid(self.phase()))
            && self.pause.is_valid()
            && self.starts_in <= Some(AUTO_START_TICKS)
            && self.progress.tick < MAX_COUNT
    }
}
