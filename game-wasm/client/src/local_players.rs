//! The players who share this device, each known by an index from 0.

use parlor_party::MAX_LOCAL_PLAYERS;

use crate::language::t;

/// As many as can share one keyboard.
pub(crate) const MAX_LOCALS: usize = MAX_LOCAL_PLAYERS as usize;

/// The label of one of several players on this device.
pub(crate) fn local_name(local: usize) -> String {
    t!("Player {number}", local + 1)
}
