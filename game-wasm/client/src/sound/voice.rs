//! One sound file that is playing.

use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioBufferSourceNode, AudioScheduledSourceNode, GainNode};

/// A change of volume or pitch is two thirds done after this long. A sudden one clicks.
const SLIDE_SECONDS: f64 = 0.03;

/// A volume and a pitch.
pub(super) type Levels = (f32, f32);

pub(super) struct Voice {
    file: AudioBuffer,
    source: AudioBufferSourceNode,
    gain: GainNode,
    levels: Levels,
}

impl Voice {
    pub(super) fn start(
        output: &GainNode,
        file: &AudioBuffer,
        repeats: bool,
        levels: Levels,
    ) -> Result<Self, JsValue> {
        let context = output.context();
        let (source, gain) = (context.create_buffer_source()?, context.create_gain()?);
        source.set_buffer(Some(file));
        source.set_loop(repeats);
        gain.gain().set_value(levels.0);
        source.playback_rate().set_value(levels.1);
        source
            .connect_with_audio_node(&gain)?
            .connect_with_audio_node(output)?;
        AudioScheduledSourceNode::start(&source)?;
        Ok(Self {
            file: file.clone(),
            source,
            gain,
            levels,
        })
    }

    /// Makes `voice` repeat the `wanted` file, or nothing. One that already does plays on.
    pub(super) fn repeat(
        voice: &mut Option<Self>,
        output: &GainNode,
        wanted: Option<(&AudioBuffer, Levels)>,
    ) {
        if let Some(mut old) = voice.take_if(|it| wanted.is_none_or(|(file, _)| *file != it.file)) {
            old.slide_to((0.0, old.levels.1));
            let end = output.context().current_time() + 5.0 * SLIDE_SECONDS;
            AudioScheduledSourceNode::stop_with_when(&old.source, end).ok();
        }
        let Some((file, levels)) = wanted else { return };
        if voice.is_none() {
            *voice = Self::start(output, file, true, (0.0, levels.1)).ok();
        }
        if let Some(voice) = voice {
            voice.slide_to(levels);
        }
    }

    fn slide_to(&mut self, levels: Levels) {
        /// Nobody hears less, and each change is a call into the browser.
        const LEAST_CHANGE: f32 = 0.01;
        let (volume, pitch) = levels;
        if (volume - self.levels.0).abs() + (pitch - self.levels.1).abs() >= LEAST_CHANGE {
            self.levels = levels;
            let now = self.gain.context().current_time();
            for (level, to) in [
                (self.gain.gain(), volume),
                (self.source.playback_rate(), pitch),
            ] {
                level.set_target_at_time(to, now, SLIDE_SECONDS).ok();
            }
        }
    }
}
