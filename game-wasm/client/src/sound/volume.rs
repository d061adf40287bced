//! The mute setting and the volumes of effects and of music, which this browser remembers.

use super::{Audio, sound_effects};
use crate::platform::{dom, storage};
use crate::ui::{Change, Dialog, Edit, PageEvent, Press};

/// The ids of the sliders, which are their keys in storage too. Each goes up to 100.
const SLIDERS: [&str; 2] = ["effects-volume", "music-volume"];

const MUTED: &str = "muted";

/// Applies the stored settings.
pub(crate) fn restore(audio: &Audio) {
    audio.set_muted(storage::load(MUTED).unwrap_or(false));
    for id in SLIDERS {
        if let Some(percent) = storage::load::<u32>(id) {
            slider(id).set_value(&percent.to_string());
        }
    }
    apply(audio);
}

pub(crate) fn handle(event: &PageEvent, audio: &Audio) {
    match event.kind() {
        (Press, "toggle-mute") => {
            audio.set_muted(!audio.is_muted());
            storage::save(MUTED, &audio.is_muted());
        }
        (Press, "show-volume") => Dialog::Volume.open(),
        (Edit, "effects" | "music") => {
            for (id, percent) in SLIDERS.iter().zip(apply(audio)) {
                storage::save(id, &percent);
            }
        }
        (Change, "effects") => audio.play(sound_effects::GO),
        _ => {}
    }
}

fn apply(audio: &Audio) -> [u32; 2] {
    let percents = SLIDERS.map(|id| slider(id).value().parse().unwrap_or(0));
    let [effects, music] = percents.map(|it: u32| it as f32 / 100.0);
    audio.set_volumes(effects, music);
    percents
}

fn slider(id: &str) -> dom::El {
    dom::find(&format!("#{id}"))
}
