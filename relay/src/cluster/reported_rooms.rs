//! Remembers what this node has told Redis of its rooms, so that a report carries only changes.

use std::collections::BTreeMap;

use parlor_rooms::Listing;
use parlor_wire::Code;

use super::registry::{Change, Sample};

/// Redis does nothing else during a report, and this many changes take it up to 20 ms.
pub(super) const MAX_CHANGES: usize = 500;
/// Enough for a few builds of every game. Clients name both, so there may be any number.
const MAX_SAMPLES: usize = 32;

#[derive(Default)]
pub(super) struct ReportedRooms(BTreeMap<Code, Reported>);

#[derive(Default)]
struct Reported {
    /// What Redis should hold of the room, or None where that is unknown.
    held: Option<Option<Listing>>,
    /// If false, the room is sent even though it has not changed.
    is_valid: bool,
}

impl ReportedRooms {
    /// Has the next report say whether the room is here, and how it is listed.
    pub(super) fn invalidate(&mut self, code: Code) {
        self.0.entry(code).or_default().is_valid = false;
    }

    pub(super) fn invalidate_all(&mut self) {
        self.0.values_mut().for_each(|it| it.is_valid = false);
    }

    /// Invalidates the room, and no longer expects Redis to have it.
    pub(super) fn forget(&mut self, code: Code) {
        self.0.insert(code, Reported::default());
    }

    pub(super) fn forget_all(&mut self) {
        self.0.values_mut().for_each(|it| *it = Reported::default());
    }

    /// Returns the next differences from `listings`, and marks them as reported.
    pub(super) fn take_changes(
        &mut self,
        listings: BTreeMap<Code, Option<Listing>>,
    ) -> Vec<(Code, Change)> {
        let gone = self.0.extract_if(.., |it, _| !listings.contains_key(it));
        let gone = gone.map(|(code, _)| (code, Change::Gone));
        let mut changes: Vec<_> = gone.take(MAX_CHANGES).collect();
        for (code, listing) in listings {
            let reported = self.0.entry(code).or_default();
            let is_current = reported.is_valid && reported.held.as_ref() == Some(&listing);
            if !is_current && changes.len() < MAX_CHANGES {
                (reported.held, reported.is_valid) = (Some(listing.clone()), true);
                changes.push((code, Change::Owned(listing)));
            }
        }
        changes
    }

    /// One room for each set of keys that rooms are in, so that the loss of any key shows.
    ///
    /// Quick match puts the room that it picks back in its keys, which would hide the loss. So each
    /// sample is the room that it would pick last.
    pub(super) fn samples(&self) -> Vec<Sample> {
        let mut lowest = BTreeMap::new();
        for (&code, reported) in &self.0 {
            let Some(listing) = &reported.held else {
                continue;
            };
            let keys = listing.as_ref().map(quick_match_group);
            let room = (listing.as_ref().map(|it| it.rank), code);
            let kept = lowest.entry(keys).or_insert(room);
            *kept = room.min(*kept);
        }
        let sample = |(rank, code): (Option<u32>, Code)| Sample {
            code: code.to_string(),
            is_public: rank.is_some(),
        };
        lowest.into_values().take(MAX_SAMPLES).map(sample).collect()
    }
}

/// The game and build for which quick match may offer the room, unless it is full or locked.
fn quick_match_group(listing: &Listing) -> Option<(&str, Option<&str>)> {
    let group = (&*listing.settings.game, listing.build.as_deref());
    listing.is_open().then_some(group)
}

#[cfg(test)]
mod tests {
    use parlor_wire::Settings;

    use super::*;

    fn listings(numbers: std::ops::Range<usize>) -> BTreeMap<Code, Option<Listing>> {
        let room = |number| (format!("ROOM{number}").parse().unwrap(), None);
        numbers.map(room).collect()
    }

    fn public(code: &str, game: &str, players: u8) -> (Code, Option<Listing>) {
        let listing = Listing {
            room: code.parse().unwrap(),
            settings: Settings {
                game: game.into(),
                capacity: 4,
                public: true,
                locked: false,
            },
            members: 1,
            players: players.into(),
            build: None,
            rank: players.into(),
        };
        (listing.room, Some(listing))
    }

    #[test]
    fn each_change_is_sent_once_in_reports_of_bounded_size() {
        let mut reported = ReportedRooms::default();
        let mut count = |numbers| reported.take_changes(listings(numbers)).len();
        assert_eq!([0..700, 0..700, 0..700].map(&mut count), [500, 200, 0]);
        assert_eq!([600..710, 600..710, 600..710].map(count), [500, 110, 0]);

        reported.invalidate_all();
        assert_eq!(reported.take_changes(listings(600..710)).len(), 110);
    }

    #[test]
    fn the_samples_are_the_last_room_of_each_kind_and_are_bounded() {
        let mut reported = ReportedRooms::default();
        let mut rooms = listings(0..3);
        rooms.extend([
            public("ARENA", "Arena", 2),
            public("BUSY", "Snake", 3),
            public("FULL", "Snake", 4),
            public("QUIET", "Snake", 1),
        ]);
        reported.take_changes(rooms);
        reported.forget("ROOM0".parse().unwrap());
        reported.invalidate_all();

        let codes = Vec::from_iter(reported.samples().into_iter().map(|it| it.code));
        assert_eq!(codes, ["ROOM1", "FULL", "ARENA", "QUIET"]);

        let own_game = |number| public(&format!("ROOM{number}"), &format!("Game {number}"), 1);
        reported.take_changes((0..100).map(own_game).collect());
        assert_eq!(reported.samples().len(), MAX_SAMPLES);
    }
}
