//! The volumes of effects and of music, which this browser remembers. Their sliders hold them.

use crate::{dom, stage::Audio, storage};

/// The ids of the sliders, which are their keys in storage too. Each goes up to 100.
const SLIDERS: [&str; 2] = ["effects-volume", "music-volume"];

/// Applies the stored volumes.
pub(super) fn restore(audio: &Audio) {
    for id in SLIDERS {
        if let Some(percent) = storage::load::<u32>(id) {
            slider(id).set_value(&percent.to_string());
        }
    }
    apply(audio);
}

/// Call this when a slider has moved.
pub(super) fn update(audio: &Audio) {
    for (id, percent) in SLIDERS.iter().zip(apply(audio)) {
        storage::save(id, &percent);
    }
}

fn apply(audio: &Audio) -> [u32; 2] {
    let percents = SLIDERS.map(|id| slider(id).value().parse().unwrap_or(0));
    // Squared, since the ear hears little change in the upper half of a straight scale.
    let [effects, music] = percents.map(|it: u32| (it * it) as f32 / 10_000.0);
    audio.set_volumes(effects, music);
    percents
}

fn slider(id: &str) -> dom::El {
    dom::find(&format!("#{id}"))
}
