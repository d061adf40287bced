//! The relay's list of public rooms, which the menu shows and someone alone in a room is offered.

use parlor_wire::Code;

use super::matchmaker;
use crate::platform::{PublicRoom, frames, http};
use crate::room::{avoided_rooms, join};
use crate::ui::events;

/// A public room with two people in it starts after 15 s, so a staler list would mislead.
const LIST_EVERY_MS: f64 = 3_000.0;

/// When to ask again if a request for the list gets no answer at all.
const LIST_TIMEOUT_MS: f64 = 30_000.0;

#[derive(Default)]
pub(crate) struct PublicRooms {
    /// Those that this page could go to, best first.
    pub(crate) rooms: Vec<PublicRoom>,
    /// Whether the list has come since this page last entered a room.
    is_current: bool,
    next_list_ms: f64,
}

impl PublicRooms {
    /// Asks for the list if that is due. It comes as an event.
    pub(crate) fn poll(&mut self, now_ms: f64) {
        if now_ms >= self.next_list_ms {
            self.next_list_ms = now_ms + LIST_TIMEOUT_MS;
            events::spawn(async { http::public_rooms().await.unwrap_or_default() });
        }
    }

    /// Keeps the rooms that this page can play in, except its `own`.
    pub(crate) fn set(&mut self, rooms: &[PublicRoom], own: Option<Code>) {
        (self.is_current, self.next_list_ms) = (true, frames::now() + LIST_EVERY_MS);
        let (build, mut avoided) = (join::build(), avoided_rooms::load());
        avoided.extend(own);
        let is_open = |room: &&PublicRoom| room.build == build && !avoided.contains(&room.code);
        self.rooms = rooms.iter().filter(is_open).cloned().collect();
    }

    pub(crate) fn expire(&mut self) {
        (self.is_current, self.next_list_ms) = (false, 0.0);
    }

    /// The room to offer someone who is alone with a `game`.
    pub(crate) fn offer(&self, game: Option<&str>) -> Option<&PublicRoom> {
        matchmaker::offer(game?, &self.rooms).filter(|_| self.is_current)
    }
}
