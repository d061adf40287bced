//! What the session tells the layers under it. They can only read it.

use crate::{Millis, Room};

pub(crate) struct Context<'a> {
    pub(crate) now: Millis,
    pub(crate) room: &'a Room,
    /// Whether the tab is on show.
    pub(crate) is_visible: bool,
    /// Whether the relay has been heard so lately that it can't have changed the host unnoticed.
    pub(crate) is_in_touch: bool,
    /// The relay has handled all that was sent up to this time, and its answers have arrived.
    pub(crate) acked_at: Millis,
}
