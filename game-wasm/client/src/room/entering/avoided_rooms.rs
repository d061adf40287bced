//! The latest rooms that this browser was kicked from, which the menu must not lead back to.

use parlor_wire::{Code, limits::MAX_AVOIDED};

use crate::platform::storage;

const KEY: &str = "avoided";

pub(crate) fn load() -> Vec<Code> {
    let codes: Vec<String> = storage::load(KEY).unwrap_or_default();
    let codes = codes.iter().filter_map(|code| code.parse().ok());
    codes.take(MAX_AVOIDED).collect()
}

pub(crate) fn add(room: Code) {
    let mut codes = load();
    codes.retain(|code| *code != room);
    codes.insert(0, room);
    storage::save(KEY, &codes);
}
