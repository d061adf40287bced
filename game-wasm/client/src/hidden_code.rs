//! The setting that keeps a room's code off the screen, for someone who is streaming it.

use parlor_wire::Code;

use crate::storage;

const KEY: &str = "hides-code";

pub(crate) fn is_on() -> bool {
    storage::load(KEY).unwrap_or(false)
}

pub(crate) fn set(is_on: bool) {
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
