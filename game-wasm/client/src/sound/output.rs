//! The Web Audio graph, and the sounds that play once.

use parlor_kit::{Rng, Tone, Wave};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, AudioParam, AudioScheduledSourceNode, GainNode,
    OscillatorType,
};

use super::voice::Voice;

/// More sounds at once are only noise, and make a phone's sound crackle.
const MAX_VOICES: usize = 24;

/// A note that starts faster than this clicks.
const ATTACK_SECONDS: f64 = 0.004;

/// What a note dies away to, since an exponential slide never reaches 0.
const SILENCE: f32 = 0.002;

pub(super) struct AudioOutput {
    pub(super) context: AudioContext,
    /// Everything but the music goes through this.
    pub(super) effects: GainNode,
    pub(super) music: GainNode,
    noise: AudioBuffer,
    /// When each sound that is playing or waiting will end, on the context's clock.
    ends: Vec<f64>,
}

impl AudioOutput {
    pub(super) fn new() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let compressor = context.create_dynamics_compressor()?;
        compressor.connect_with_audio_node(&context.destination())?;
        let (effects, music) = (context.create_gain()?, context.create_gain()?);
        effects.connect_with_audio_node(&compressor)?;
        music.connect_with_audio_node(&compressor)?;

        let (rate, mut rng) = (context.sample_rate(), Rng::new(0));
        let samples: Vec<f32> = (0..rate as u32 / 2)
            .map(|_| rng.below(2001) as f32 / 1000.0 - 1.0)
            .collect();
        let noise = context.create_buffer(1, samples.len() as u32, rate)?;
        noise.copy_to_channel(&samples, 0)?;
        Ok(Self {
            context,
            effects,
            music,
            noise,
            ends: Vec::new(),
        })
    }

    pub(super) fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    pub(super) fn play_file(&mut self, file: &AudioBuffer, volume: f32) {
        if self.reserve(file.duration()) {
            Voice::start(&self.effects, file, false, (volume, 1.0)).ok();
        }
    }

    /// Counts a sound that ends after this long, and says so, unless it can't be played.
    fn reserve(&mut self, seconds: f64) -> bool {
        let now = self.context.current_time();
        self.ends.retain(|end| *end > now);
        let has_space = self.ends.len() < MAX_VOICES && self.is_running();
        self.ends.extend(has_space.then_some(now + seconds));
        has_space
    }

    pub(super) fn play(&mut self, tone: Tone) -> Result<(), JsValue> {
        let delay = f64::from(tone.delay_ms) / 1000.0;
        let length = ATTACK_SECONDS + f64::from(tone.length_ms) / 1000.0;
        if !self.reserve(delay + length) {
            return Ok(());
        }
        let start = self.context.current_time() + delay;
        let end = start + length;

        let envelope = self.context.create_gain()?;
        envelope.connect_with_audio_node(&self.effects)?;
        (envelope.gain().set_value_at_time(0.0, start)?)
            .linear_ramp_to_value_at_time(
                tone.volume.max(SILENCE).min(1.0),
                start + ATTACK_SECONDS,
            )?
            .exponential_ramp_to_value_at_time(SILENCE, end)?;
        let (source, pitch) = self.source(tone.wave, &envelope)?;
        (pitch.set_value_at_time(tone.hertz.0.max(1.0), start)?)
            .exponential_ramp_to_value_at_time(tone.hertz.1.max(1.0), end)?;
        source.start_with_when(start)?;
        source.stop_with_when(end)
    }

    /// A source of `wave` that feeds `envelope`, and its pitch.
    fn source(
        &self,
        wave: Wave,
        envelope: &GainNode,
    ) -> Result<(AudioScheduledSourceNode, AudioParam), JsValue> {
        let shape = match wave {
            Wave::Triangle => OscillatorType::Triangle,
            Wave::Square => OscillatorType::Square,
            Wave::Sawtooth => OscillatorType::Sawtooth,
            Wave::Noise => {
                let noise = self.context.create_buffer_source()?;
                let low_pass = self.context.create_biquad_filter()?;
                noise.set_buffer(Some(&self.noise));
                noise.set_loop(true);
                noise
                    .connect_with_audio_node(&low_pass)?
                    .connect_with_audio_node(envelope)?;
                return Ok((noise.into(), low_pass.frequency()));
            }
            _ => OscillatorType::Sine,
        };
        let oscillator = self.context.create_oscillator()?;
        oscillator.set_type(shape);
        oscillator.connect_with_audio_node(envelope)?;
        let pitch = oscillator.frequency();
        Ok((oscillator.into(), pitch))
    }
}
