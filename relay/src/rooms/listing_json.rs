//! A public room's [`Listing`] as JSON, which is how `/rooms` shows it and how Redis holds it.

use parlor_rooms::Listing;
use serde::{Deserialize, Serialize};

/// More than anyone scrolls through, and it keeps the reply to about 100 KB.
pub(crate) const MAX_LISTED_ROOMS: usize = 1000;

#[derive(Serialize, Deserialize)]
pub(crate) struct ListingJson {
    room: String,
    game: String,
    members: usize,
    players: usize,
    capacity: u8,
    locked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<String>,
    /// Only Redis is told it. It is left out when a listing is read back for `/rooms`.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    rank: Option<u32>,
}

impl ListingJson {
    pub(crate) fn new(rank: Option<u32>, listing: Listing) -> Self {
        Self {
            room: listing.room.to_string(),
            game: listing.settings.game,
            members: listing.members,
            players: listing.players,
            build: listing.build,
            capacity: listing.settings.capacity,
            locked: listing.settings.locked,
            rank,
        }
    }
}
