//! The mute setting, which this browser remembers.

use crate::{stage::Audio, storage};

const KEY: &str = "muted";

/// Applies the stored setting.
pub(super) fn restore(audio: &Audio) {
    audio.set_muted(storage::load(KEY).unwrap_or(false));
}

pub(super) fn toggle(audio: &Audio) {
    audio.set_muted(!audio.is_muted());
    storage::save(KEY, &audio.is_muted());
}
