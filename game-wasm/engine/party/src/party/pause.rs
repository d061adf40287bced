//! After an interruption, a match waits for those who were playing, and resumes with a countdown.
//! It does the same for a big screen that goes away.

use serde::{Deserialize, Serialize};

use super::rounds::{COUNTDOWN_TICKS, SECOND};
use super::{MAX_PEOPLE, Party, Phase};
use crate::PersonId;

/// A page that has been offline for long tries again every 5 s, and then needs a few round trips.
const WAIT_TICKS: u16 = 8 * SECOND;

/// A television's browser is slow to load a page. After this, its phones show the field themselves.
const SCREEN_WAIT_TICKS: u16 = 20 * SECOND;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Pause {
    ticks_left: u16,
    people: Vec<PersonId>,
}

impl Pause {
    pub(super) fn is_valid(&self) -> bool {
        self.ticks_left <= SCREEN_WAIT_TICKS && self.people.len() <= MAX_PEOPLE
    }
}

impl Party {
    /// The players and big screens for whom the match is waiting now.
    pub fn awaited(&self) -> impl Iterator<Item = PersonId> {
        let listed = self.state.pause.iter().flat_map(|pause| &pause.people);
        let is_away = |id| self.person(id).is_some_and(|person| person.away);
        listed.copied().filter(move |&id| is_away(id))
    }

    pub(super) fn set_away(&mut self, index: usize, away: bool) {
        let (is_playing, is_public) = (self.phase().is_playing(), self.is_public());
        let Some(person) = self.state.people.get_mut(index) else {
            return;
        };
        person.away = away;
        // One that has only just come has shown nothing yet. Strangers are not kept waiting.
        if away && person.is_screen && (person.has_game || !is_playing) && !is_public {
            let id = person.id;
            self.pause(&[id]);
        }
    }

    pub(super) fn pause(&mut self, wait_for: &[PersonId]) {
        if !self.is_under_way() {
            return;
        }
        if matches!(self.phase(), Phase::Countdown(_) | Phase::Running) {
            self.state.phase = Phase::Countdown(COUNTDOWN_TICKS);
        }
        // Whoever was missing from an earlier pause is still waited for.
        let is_wanted = |id: &PersonId| wait_for.contains(id) || self.awaited().any(|it| it == *id);
        let people = self.people().iter();
        let people = people.filter(|it| self.is_needed(it) && is_wanted(&it.id));
        let ticks_left = match people.clone().any(|it| it.is_screen && it.away) {
            true => SCREEN_WAIT_TICKS,
            false => WAIT_TICKS,
        };
        let people = people.map(|person| person.id).collect();
        self.state.pause = Some(Pause { ticks_left, people });
    }

    /// Spends this tick waiting, and says so, unless everyone is back or the time is up.
    pub(super) fn wait(&mut self) -> bool {
        let is_anyone_missing = self.awaited().next().is_some();
        match &mut self.state.pause {
            Some(pause) if is_anyone_missing && pause.ticks_left > 0 => pause.ticks_left -= 1,
            pause => *pause = None,
        }
        self.state.pause.is_some()
    }
}
