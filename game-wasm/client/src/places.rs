//! Remembers this browser's places in rooms, and which tab is using each.
//!
//! A tab that opens a room takes over the place that was given up last, so a reload or a reopened
//! link returns to it. A place that a live tab holds is left alone, and the new tab becomes a new
//! member. Web Locks would say which tabs are live, but plain http has none, so a tab stamps its
//! place every second instead.

use parlor_wire::Code;
use serde::{Deserialize, Serialize};

use crate::{random, storage};

const STAMP_EVERY_MS: u64 = 1_000;
/// A tab that misses this many stamps is frozen, or gone without a word.
const LIVE_FOR_MS: u64 = 4 * STAMP_EVERY_MS;
/// Longer than any party. Older places are deleted, so that storage doesn't grow.
const KEPT_FOR_MS: u64 = 24 * 3_600_000;

#[derive(Serialize, Deserialize)]
struct Record {
    /// The tab that took the place last.
    holder: u64,
    given_up: bool,
    stamped_ms: u64,
    ticket: Vec<u8>,
}

/// A place that this tab holds.
pub(crate) struct Place {
    entry: String,
    record: Record,
}

/// What is left of an earlier visit to a room.
pub(crate) struct Earlier {
    pub(crate) ticket: Vec<u8>,
    pub(crate) age_ms: u64,
}

impl Place {
    /// A place of this tab's own.
    pub(crate) fn new(room: Code, ticket: Vec<u8>) -> Self {
        Self::hold(format!("place.{room}.{}", random::seed()), ticket)
    }

    /// Takes over a place in `room`, if this browser has one that no live tab holds.
    pub(crate) fn take_over(room: Code) -> Option<(Self, Earlier)> {
        let prefix = format!("place.{room}.");
        let (entry, record) = records()
            .filter(|(entry, _)| entry.starts_with(&prefix))
            .filter(|(_, record)| record.given_up || record.age_ms() > LIVE_FOR_MS)
            .max_by_key(|(_, record)| record.stamped_ms)?;
        let earlier = Earlier {
            age_ms: record.age_ms(),
            ticket: record.ticket.clone(),
        };
        Some((Self::hold(entry, record.ticket), earlier))
    }

    fn hold(entry: String, ticket: Vec<u8>) -> Self {
        let record = Record {
            holder: random::seed(),
            given_up: false,
            stamped_ms: wall_clock_ms(),
            ticket,
        };
        storage::save(&entry, &record);
        Self { entry, record }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.record.age_ms() >= STAMP_EVERY_MS
    }

    /// Whether another tab took the place over while this one slept.
    pub(crate) fn is_lost(&self) -> bool {
        storage::load::<Record>(&self.entry).is_some_and(|now| now.holder != self.record.holder)
    }

    /// Stores the latest ticket, if any, and either keeps the place or leaves it for the next tab.
    pub(crate) fn stamp(&mut self, ticket: Option<Vec<u8>>, given_up: bool) {
        if !self.is_lost() {
            (self.record.given_up, self.record.stamped_ms) = (given_up, wall_clock_ms());
            if let Some(ticket) = ticket {
                self.record.ticket = ticket;
            }
            storage::save(&self.entry, &self.record);
        }
    }
}

impl Record {
    fn age_ms(&self) -> u64 {
        wall_clock_ms().abs_diff(self.stamped_ms)
    }
}

pub(crate) fn forget_old() {
    for (entry, _) in records().filter(|(_, record)| record.age_ms() > KEPT_FOR_MS) {
        storage::forget(&entry);
    }
}

fn records() -> impl Iterator<Item = (String, Record)> {
    storage::names()
        .into_iter()
        .filter(|entry| entry.starts_with("place."))
        .filter_map(|entry| storage::load(&entry).map(|record| (entry, record)))
}

/// The one clock that tabs share.
fn wall_clock_ms() -> u64 {
    js_sys::Date::now() as u64
}
