//! Which hosts a state has come through. Comparing two histories shows where they grew apart.

use std::cmp::Ordering;

use parlor_party::{Party, Progress, Tick};
use serde::{Deserialize, Serialize};

/// Two histories that have nothing in common this far back are taken to be one.
const MAX_TERMS: usize = 16;

/// Two seconds. Losing less than this looks like a wrong prediction, unless it ended a round.
const NOTICEABLE_TICKS: Tick = 120;

/// A party, and how it came about.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) party: Party,
    pub(crate) history: History,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct History {
    /// Random, and different for each party.
    pub(crate) party_id: u64,
    /// Some host had to ask around for the state, so somebody may still hold a better one.
    pub(crate) is_recovered: bool,
    /// A newcomer started the party, because nobody gave it the room's own.
    pub(crate) is_stand_in: bool,
    /// Oldest first.
    terms: Vec<Term>,
}

/// How good a state is. The greater has more finished rounds, then more play, then is no stand-in,
/// and then has the greater [`Progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub(crate) progress: Progress,
    pub(crate) is_stand_in: bool,
}

impl Ord for Claim {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |claim: &Self| {
            let it = claim.progress;
            (it.finished_rounds, it.played_ticks, !claim.is_stand_in, it)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Claim {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One host's time in charge. The relay's epoch can't serve, since it starts over with the relay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Term {
    id: TermId,
    start: Progress,
}

/// Random, to tell apart two hosts that never heard of each other.
pub(crate) type TermId = u32;

impl History {
    pub(crate) fn new(party_id: u64, is_stand_in: bool) -> Self {
        Self {
            party_id,
            is_recovered: false,
            is_stand_in,
            terms: Vec::new(),
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.terms.len() <= MAX_TERMS
    }

    pub(crate) fn term(&self) -> Option<TermId> {
        self.terms.last().map(|term| term.id)
    }
}

impl State {
    /// The claim to the whole of this state.
    pub(crate) fn claim(&self) -> Claim {
        Claim {
            progress: self.party.progress(),
            is_stand_in: self.history.is_stand_in,
        }
    }

    pub(crate) fn start_term(&mut self, id: TermId) {
        let (terms, start) = (&mut self.history.terms, self.party.progress());
        if terms.len() == MAX_TERMS {
            terms.remove(0);
        }
        terms.push(Term { id, start });
    }

    /// Whether a player would miss something here if `other` replaced it.
    pub(crate) fn is_undone_by(&self, other: &Self) -> bool {
        let (own, common) = (self.party.progress(), self.common_progress(other));
        let is_long = own.tick.saturating_sub(common.tick) > NOTICEABLE_TICKS;
        own.finished_rounds > common.finished_rounds || is_long && !own.is_idle_since(common)
    }

    /// The last point that both states passed through.
    fn common_progress(&self, other: &Self) -> Progress {
        if self.history.party_id != other.history.party_id {
            return Progress::default();
        }
        let in_both = |term: &Term| Some(self.end_of(term.id)?.min(other.end_of(term.id)?));
        let latest = self.history.terms.iter().rev().find_map(in_both);
        latest.unwrap_or(self.party.progress())
    }

    /// How far this state followed that term, if at all.
    fn end_of(&self, id: TermId) -> Option<Progress> {
        let terms = &self.history.terms;
        let next = terms.get(terms.iter().position(|term| term.id == id)? + 1);
        Some(next.map_or(self.party.progress(), |next| next.start))
    }
}
