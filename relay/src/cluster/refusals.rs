//! Remembers which rooms have lately refused a quick match from which address.
//!
//! Redis doesn't know that an IP address already holds as many places in a room as it may, and would
//! keep suggesting that room to everyone behind the address.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parlor_rooms::Address;
use parlor_wire::Code;

const KEPT_FOR: Duration = Duration::from_secs(30);
/// A school of 500, with four places in each room, can be refused by 125 rooms.
const MAX_KEPT: usize = 512;

/// Oldest first.
#[derive(Default)]
pub(super) struct RecentRefusals(VecDeque<(Instant, Address, Code)>);

impl RecentRefusals {
    pub(super) fn insert(&mut self, address: Option<Address>, room: Code) {
        self.0.extend(address.map(|it| (Instant::now(), it, room)));
        if self.0.len() > MAX_KEPT {
            self.0.pop_front();
        }
    }

    pub(super) fn rooms(&self, address: Option<Address>) -> Vec<Code> {
        let recent = self.0.iter().filter(|(at, ..)| at.elapsed() < KEPT_FOR);
        let own = recent.filter(|&&(_, from, _)| Some(from) == address);
        own.map(|&(.., room)| room).collect()
    }
}
