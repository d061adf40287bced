//! Remembers this browser's places in rooms, and which tab is using each.
//!
//! A tab that opens a room takes over the place that was released last, so a reload or a reopened
//! link returns to it. A place that a live tab holds is left alone, and the new tab becomes a new
//! member. Web Locks would say which tabs are live, but plain http has none, so a tab refreshes its
//! place's timestamp every second instead. A tab that has crashed can only be told from a live one
//! by waiting for its next refresh.
//!
//! A place's unsent chat is stored beside it, and goes to whichever tab takes the place.

use parlor_wire::Code;
use serde::{Deserialize, Serialize};

use crate::platform::{random, storage};

const REFRESH_EVERY_MS: u64 = 1_000;
/// A tab that misses this many refreshes is frozen, or closed without releasing its place.
const LIVE_FOR_MS: u64 = 4 * REFRESH_EVERY_MS;
/// Longer than any party. Older places are deleted, so that storage doesn't grow.
const KEPT_FOR_MS: u64 = 24 * 3_600_000;

/// Comes before a place's key, for its unsent chat. The number is the version of that value.
const UNSENT_PREFIX: &str = "unsent.1.";

/// Lines of chat, each with its number.
pub(crate) type UnsentChat = Vec<(u64, String)>;

#[derive(Serialize, Deserialize)]
struct StoredPlace {
    /// The tab that took the place last.
    holder: u64,
    is_released: bool,
    refreshed_ms: u64,
    rejoin_hello: Vec<u8>,
}

/// A place that this tab holds.
pub(crate) struct OwnPlace {
    key: String,
    stored: StoredPlace,
    /// As it is stored.
    pub(super) unsent_chat: UnsentChat,
}

/// What a tab finds when it looks for a place to return to.
pub(crate) enum Lookup {
    /// With how many milliseconds ago its previous holder stored it.
    TakenOver(OwnPlace, u64),
    /// A place's tab has shown no sign of life since the search began. Look again.
    Undecided,
    /// Live tabs hold every place that this browser has in the room.
    None,
}

/// Takes over a place in `room` that no live tab holds, in a search that began at `since_ms`.
pub(crate) fn look_up(room: Code, since_ms: u64) -> Lookup {
    let prefix = format!("place.{room}.");
    let (free, held): (Vec<_>, Vec<_>) = stored_places()
        .filter(|(key, _)| key.starts_with(&prefix))
        .partition(|(_, stored)| stored.is_released || stored.age_ms() > LIVE_FOR_MS);
    match free.into_iter().max_by_key(|(_, it)| it.refreshed_ms) {
        Some((key, stored)) => {
            let age_ms = stored.age_ms();
            Lookup::TakenOver(OwnPlace::hold(key, stored.rejoin_hello), age_ms)
        }
        None if held.iter().any(|(_, it)| it.refreshed_ms < since_ms) => Lookup::Undecided,
        None => Lookup::None,
    }
}

impl OwnPlace {
    /// Stores a new place.
    pub(crate) fn new(room: Code, rejoin_hello: Vec<u8>) -> Self {
        Self::hold(format!("place.{room}.{}", random::seed()), rejoin_hello)
    }

    fn hold(key: String, rejoin_hello: Vec<u8>) -> Self {
        let stored = StoredPlace {
            holder: random::seed(),
            is_released: false,
            refreshed_ms: wall_clock_ms(),
            rejoin_hello,
        };
        storage::save(&key, &stored);
        Self {
            unsent_chat: storage::load(&unsent_key(&key)).unwrap_or_default(),
            key,
            stored,
        }
    }

    pub(crate) fn rejoin_hello(&self) -> &[u8] {
        &self.stored.rejoin_hello
    }

    pub(crate) fn set_unsent_chat(&mut self, lines: UnsentChat) {
        if lines != self.unsent_chat && !self.is_lost() {
            match lines.is_empty() {
                true => storage::remove(&unsent_key(&self.key)),
                false => storage::save(&unsent_key(&self.key), &lines),
            }
            self.unsent_chat = lines;
        }
    }

    pub(crate) fn needs_refresh(&self) -> bool {
        self.stored.age_ms() >= REFRESH_EVERY_MS
    }

    /// Whether another tab took the place over while this one slept.
    pub(crate) fn is_lost(&self) -> bool {
        storage::load::<StoredPlace>(&self.key).is_some_and(|now| now.holder != self.stored.holder)
    }

    /// Stores the time and the latest rejoin hello, if any, and either keeps the place or releases
    /// it to the next tab.
    pub(crate) fn refresh(&mut self, rejoin_hello: Option<Vec<u8>>, is_released: bool) {
        if !self.is_lost() {
            (self.stored.is_released, self.stored.refreshed_ms) = (is_released, wall_clock_ms());
            if let Some(rejoin_hello) = rejoin_hello {
                self.stored.rejoin_hello = rejoin_hello;
            }
            storage::save(&self.key, &self.stored);
        }
    }
}

impl StoredPlace {
    fn age_ms(&self) -> u64 {
        wall_clock_ms().abs_diff(self.refreshed_ms)
    }
}

pub(crate) fn remove_expired() {
    for (key, _) in stored_places().filter(|(_, stored)| stored.age_ms() > KEPT_FOR_MS) {
        storage::remove(&unsent_key(&key));
        storage::remove(&key);
    }
}

fn unsent_key(place_key: &str) -> String {
    [UNSENT_PREFIX, place_key].concat()
}

fn stored_places() -> impl Iterator<Item = (String, StoredPlace)> {
    storage::keys()
        .into_iter()
        .filter(|key| key.starts_with("place."))
        .filter_map(|key| storage::load(&key).map(|stored| (key, stored)))
}

/// The one clock that tabs share.
pub(crate) fn wall_clock_ms() -> u64 {
    js_sys::Date::now() as u64
}
