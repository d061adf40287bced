//! The setting that keeps a room's code off the screen, for someone who is streaming it.

use std::cell::Cell;

use parlor_wire::Code;

use crate::storage;

const KEY: &str = "hides-code";

// Read once, so that turning it off in another tab shows nothing in this one.
thread_local!(static IS_ON: Cell<bool> = Cell::new(storage::load(KEY).unwrap_or(false)));

pub(crate) fn is_on() -> bool {
    IS_ON.get()
}

pub(crate) fn set(is_on: bool) {
    IS_ON.set(is_on);
    storage::save(KEY, &is_on);
}

/// A code as it may be shown.
pub(crate) fn shown(code: Code) -> String {
    if is_on() {
        "••••••"
    } else {
        code.as_str()
    }
    .into()
}
