//! A party as bytes: to hash, to send, and to check when they come from a stranger.

use parlor_kit::{MAX_SEATS, Outcome};

use super::loading::LOAD_WAIT_TICKS;
use super::people::MAX_FORMER_PEOPLE;
use super::rounds::{AUTO_START_TICKS, COUNTDOWN_TICKS, ROUND_OVER_TICKS};
use super::{
    MAX_LOCAL_PLAYERS, MAX_NAME_BYTES, MAX_PEOPLE, MAX_ROUNDS, Party, Pause, Person, Phase, State,
};
use crate::codec::encode;
use crate::{Catalog, GameId, MAX_GAME_BYTES};

/// The largest game, and a full party with the longest names.
pub const MAX_SNAPSHOT_BYTES: usize = MAX_GAME_BYTES + 18 * 1024;

/// No honest counter gets here, and from here none can overflow or lose precision as a float.
const MAX_COUNT: u64 = 1 << 40;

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
        let mut bytes = encode(&self.state);
        let round = self.game_state().filter(|_| self.phase().is_playing());
        bytes.extend(round.iter().flat_map(|game| game.encode()));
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
        let (state, rest) = postcard::take_from_bytes::<State>(bytes).or(Err(Invalid))?;
        let (game, seats) = (state.game.id, state.seats.len());
        let game_state = match state.phase {
            _ if !state.is_valid() => return Err(Invalid),
            Phase::Lobby | Phase::Results(_) if rest.is_empty() => None,
            Phase::Lobby | Phase::Results(_) => return Err(Invalid),
            _ => {
                let rules = catalog.rules(game).ok_or(LacksGame(game))?;
                Some(rules.decode(rest, seats).ok_or(Invalid)?)
            }
        };
        Ok(Self::of(catalog, state, game_state))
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
        let state = &mut party.state;
        let everyone = state.people.iter_mut().chain(&mut state.former_people);
        let counters = everyone.map(|person| &mut person.actions);
        for counter in counters.chain([&mut state.progress.tick]) {
            if *counter >= MAX_COUNT / 2 {
                *counter = 0;
            }
        }
        if !party.is_valid() {
            party.reset_game_state();
            party.pause(&[]);
        }
        party.is_valid().then_some(party)
    }
}

impl State {
    fn is_valid(&self) -> bool {
        let (game, seats) = (self.game, &self.seats);
        let everyone: Vec<_> = self.people.iter().chain(&self.former_people).collect();
        self.is_phase_valid()
            && game.is_valid()
            && self.are_teams_valid()
            && self.cup.as_ref().is_none_or(|cup| cup.is_valid(self.phase))
            && match self.phase {
                Phase::Lobby => self.load_wait.is_none_or(|left| left <= LOAD_WAIT_TICKS),
                _ => {
                    seats.len() >= game.min_seats() && self.load_wait.is_none() && !self.has_failed
                }
            }
            && self.pause.as_ref().is_none_or(Pause::is_valid)
            && self.starts_in.is_none_or(|left| left <= AUTO_START_TICKS)
            && self.progress.tick < MAX_COUNT
            && (1..=MAX_ROUNDS).contains(&self.rounds_to_win)
            && self.people.len() <= MAX_PEOPLE
            && self.former_people.len() <= MAX_FORMER_PEOPLE
            && are_distinct(&everyone, |person| person.id)
            && everyone.into_iter().all(Person::is_valid)
            && seats.len() <= game.max_seats()
            && are_distinct(seats, |seat| seat.look)
            && seats.iter().all(|seat| usize::from(seat.look) < MAX_SEATS)
    }

    fn is_phase_valid(&self) -> bool {
        let is_possible = |outcome| match outcome {
            Outcome::Winner(seat) => seat < self.seats.len(),
            Outcome::Team(team) => team.number() < self.team_count(),
            _ => true,
        };
        match self.phase {
            Phase::Lobby | Phase::Running => true,
            Phase::Countdown(left) => left <= COUNTDOWN_TICKS,
            Phase::RoundOver(outcome, left) => is_possible(outcome) && left <= ROUND_OVER_TICKS,
            Phase::Results(outcome) => is_possible(outcome),
        }
    }
}

impl Person {
    fn is_valid(&self) -> bool {
        self.actions < MAX_COUNT
            && self.name.len() <= MAX_NAME_BYTES
            && (u8::from(!self.is_screen)..=MAX_LOCAL_PLAYERS).contains(&self.local_players)
    }
}

fn are_distinct<T, K: PartialEq>(items: &[T], key: impl Fn(&T) -> K) -> bool {
    (0..items.len()).all(|index| {
        items[..index]
            .iter()
            .all(|item| key(item) != key(&items[index]))
    })
}
