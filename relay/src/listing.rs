//! A public room as `/rooms` shows it, and as a cluster keeps it in Redis.

use parlor_rooms::Listing;
use serde::{Deserialize, Serialize};

/// More than anyone scrolls through, and it keeps the reply to about 100 KB.
pub(crate) const MAX_LISTED_ROOMS: usize = 1000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PublicRoom {
    pub(crate) room: String,
    game: String,
    pub(crate) members: usize,
    capacity: u8,
    locked: bool,
}

impl From<Listing> for PublicRoom {
    fn from(listing: Listing) -> Self {
        Self {
            room: listing.room.to_string(),
            game: listing.settings.game,
            members: listing.members,
            capacity: listing.settings.capacity,
            locked: listing.settings.locked,
        }
    }
}
