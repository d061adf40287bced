//! Bounds what waits for a member who isn't reading.

use parlor_rooms::Backlogged;

use crate::permits::Permit;

/// Every member is held to `max_bytes`. The limits for the whole relay and for each address count
/// and apply only to stalled members, so one who keeps up is never dropped because others don't.
pub(crate) struct Backlog {
    max_bytes: usize,
    stalled_bytes: Permit,
}

impl Backlog {
    pub(crate) fn new(max_bytes: usize, stalled_bytes: Permit) -> Self {
        Self {
            max_bytes,
            stalled_bytes,
        }
    }

    /// Raises this member's backlog to `bytes`, unless that passes a limit.
    pub(crate) fn grow_to(&mut self, bytes: usize, stalled: bool) -> Result<(), Backlogged> {
        let counted = if stalled { bytes } else { 0 };
        let fits = bytes <= self.max_bytes && self.stalled_bytes.try_set(counted).is_ok();
        fits.then_some(()).ok_or(Backlogged)
    }

    pub(crate) fn record(&mut self, bytes: usize, stalled: bool) {
        self.stalled_bytes.set(if stalled { bytes } else { 0 });
    }
}
