//! Runs the rooms on this node. A member's messages come in by a `connection`, and go out by an
//! `outlet`. The rules of a room are in `parlor-rooms`.

pub(crate) mod connection;
pub(crate) mod listing_json;
pub(crate) mod local;
pub(crate) mod outlet;
pub(crate) mod workers;
