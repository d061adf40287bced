//! Who is in the party. Someone who leaves is remembered, so that their name stays on any seat that
//! is kept for them, and their trophies are there when they return.

use serde::{Deserialize, Serialize};

use super::{MAX_LOCAL_PLAYERS, Owner, Party};
use crate::PersonId;

/// The most people in a party at once.
pub const MAX_PEOPLE: usize = 64;

/// The longest name of a person.
pub const MAX_NAME_BYTES: usize = 128;

/// Three times the seats. Past it the party forgets whoever has least to come back to.
pub(super) const MAX_FORMER_PEOPLE: usize = 24;

/// Someone who plays or watches, on one device.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    /// Who it is.
    pub id: PersonId,
    /// Text from a stranger.
    pub name: String,
    /// How many play on their device.
    pub local_players: u8,
    /// Whether their device is a big screen.
    pub is_screen: bool,
    /// Whether they have marked themselves ready.
    pub ready: bool,
    /// Disconnected, silent, or looking at another tab.
    pub away: bool,
    /// Whether their device has loaded the chosen game.
    pub has_game: bool,
    /// How many of their actions have been applied.
    pub actions: u64,
    /// How many people had joined before them.
    arrival: u32,
    /// Once they have left, whether their seats are theirs until the match ends.
    pub(super) keeps_seats: bool,
    /// For each player on their device, the trophies of the last seat that it gave up.
    pub(super) saved_trophies: [u16; MAX_LOCAL_PLAYERS as usize],
}

impl Party {
    /// Everyone who is here. Those without a seat watch.
    pub fn people(&self) -> &[Person] {
        &self.state.people
    }

    /// The person with this id, if they are here.
    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people().iter().find(|person| person.id == id)
    }

    /// A person's index among [`people`](Self::people).
    pub fn index_of(&self, id: PersonId) -> Option<u8> {
        let index = self.people().iter().position(|person| person.id == id);
        index.map(|index| index as u8)
    }

    /// Whether this is the first person who ever joined.
    pub fn is_creator(&self, id: PersonId) -> bool {
        self.person(id).is_some_and(|person| person.arrival == 0)
    }

    /// Whether a big screen is showing the party, or is being waited for.
    pub fn has_big_screen(&self) -> bool {
        let is_there = |it: &Person| !it.away || self.awaited().any(|id| id == it.id);
        self.people().iter().any(|it| it.is_screen && is_there(it))
    }

    /// The name of everyone who is here or still has a seat, in order of first arrival.
    pub fn names(&self) -> Vec<(PersonId, &str)> {
        let former = self.state.former_people.iter();
        let seated = former.filter(|person| self.is_seated(person.id));
        // `sort` would add 2 KiB to the page.
        let mut named = Vec::<&Person>::new();
        for person in self.people().iter().chain(seated) {
            let before = named.partition_point(|it| it.arrival <= person.arrival);
            named.insert(before, person);
        }
        let name = named.into_iter();
        name.map(|person| (person.id, &*person.name)).collect()
    }

    pub(super) fn join(&mut self, id: PersonId, name: &str) {
        if self.people().len() >= MAX_PEOPLE || self.person(id).is_some() {
            return;
        }
        let state = &mut self.state;
        let known = state.former_people.iter().position(|it| it.id == id);
        let mut person = match known {
            Some(index) => state.former_people.remove(index),
            None => {
                state.arrivals = state.arrivals.saturating_add(1);
                Person::new(id, state.arrivals - 1)
            }
        };
        person.rename(name);
        (person.ready, person.away, person.has_game) = (false, false, false);
        state.people.push(person);
    }

    pub(super) fn leave(&mut self, index: usize, keeps_seats: bool) {
        if index >= self.people().len() {
            return;
        }
        if !keeps_seats && !self.is_decided() {
            self.substitute_bots_for(self.people()[index].id);
        }
        let mut person = self.state.people.remove(index);
        person.keeps_seats = keeps_seats;
        self.state.former_people.push(person);
        let former = &self.state.former_people;
        let at_stake = |&index: &usize| {
            let has_trophies = former[index].saved_trophies.iter().any(|&it| it > 0);
            (self.is_seated(former[index].id), has_trophies)
        };
        if former.len() > MAX_FORMER_PEOPLE
            && let Some(least) = (0..former.len()).min_by_key(at_stake)
        {
            self.state.former_people.remove(least);
        }
    }

    pub(super) fn set_screen(&mut self, id: PersonId, is_screen: bool) {
        if let Some(index) = self.index_of(id) {
            let person = &mut self.state.people[usize::from(index)];
            (person.is_screen, person.local_players) = (is_screen, u8::from(!is_screen));
        }
    }

    /// Whether a match should wait for this person, who plays it or shows it to those who do.
    pub(super) fn is_needed(&self, person: &Person) -> bool {
        person.is_screen || self.is_seated(person.id)
    }

    /// The person who is here and still wants a seat with this owner.
    pub(super) fn person_behind(&self, owner: Owner) -> Option<&Person> {
        let Owner::Person(id, local) = owner else {
            return None;
        };
        self.person(id)
            .filter(|person| local < person.local_players)
    }

    /// Where this owner's trophies are kept while it has no seat.
    pub(super) fn saved_trophies(&mut self, owner: Owner) -> Option<&mut u16> {
        let Owner::Person(id, local) = owner else {
            return None;
        };
        let state = &mut self.state;
        let mut everyone = state.people.iter_mut().chain(&mut state.former_people);
        let person = everyone.find(|person| person.id == id)?;
        person.saved_trophies.get_mut(usize::from(local))
    }

    pub(super) fn is_seated(&self, id: PersonId) -> bool {
        self.seat_of(id, 0).is_some()
    }
}

impl Person {
    fn new(id: PersonId, arrival: u32) -> Self {
        Self {
            id,
            name: String::new(),
            local_players: 1,
            is_screen: false,
            ready: false,
            away: false,
            has_game: false,
            actions: 0,
            arrival,
            keeps_seats: false,
            saved_trophies: Default::default(),
        }
    }

    pub(super) fn rename(&mut self, name: &str) {
        self.name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].into();
    }
}
