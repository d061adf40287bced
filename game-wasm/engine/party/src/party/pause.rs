//! After an interruption, a match waits for those who were playing. It does the same for a big screen
//! that goes away.

use serde::{Deserialize, Serialize};

use crate::{Lineup, MAX_PEOPLE, People, Person, PersonId, SECOND};

/// A page that has been offline for long tries again every 5 s, and then needs a few round trips.
const WAIT_TICKS: u16 = 8 * SECOND;

/// A television's browser is slow to load a page. After this, its phones show the field themselves.
const SCREEN_WAIT_TICKS: u16 = 20 * SECOND;

/// For whom the party waits, and for how much longer. It is empty while there is no pause.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Pause {
    ticks_left: u16,
    people: Vec<PersonId>,
}

impl Pause {
    pub(super) fn is_on(&self) -> bool {
        !self.people.is_empty()
    }

    /// Those who are still missing.
    pub(super) fn awaited(&self, people: &People) -> impl Iterator<Item = PersonId> {
        let is_away = |id: &PersonId| people.find(*id).is_some_and(|person| person.away);
        self.people.iter().copied().filter(is_away)
    }

    /// A new pause, for those of `missing` whom the match needs and for anyone who is awaited already.
    pub(super) fn extended(&self, missing: &[PersonId], lineup: Lineup) -> Self {
        let is_awaited = |id| self.awaited(lineup.people).any(|it| it == id);
        let is_wanted =
            |it: &&Person| lineup.needs(it) && (missing.contains(&it.id) || is_awaited(it.id));
        let people = lineup.people.iter().filter(is_wanted);
        let ticks_left = match people.clone().any(|it| it.is_screen && it.away) {
            true => SCREEN_WAIT_TICKS,
            false => WAIT_TICKS,
        };
        let people = people.map(|person| person.id).collect();
        Self { ticks_left, people }
    }

    /// Spends this tick waiting, and says so, unless everyone is back or the time is up.
    pub(super) fn wait(&mut self, people: &People) -> bool {
        match self.ticks_left > 0 && self.awaited(people).next().is_some() {
            true => self.ticks_left -= 1,
            false => *self = Self::default(),
        }
        self.is_on()
    }

    pub(super) fn is_valid(&self) -> bool {
        self.ticks_left <= SCREEN_WAIT_TICKS && self.people.len() <= MAX_PEOPLE
    }
}
