//! Makes single notes and drum hits, and the parts that effects are made of. Times are in seconds.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::RATE;

/// Harmonics above this are left out, since those near half the rate would fold back out of tune.
const TOP_HZ: f32 = 0.45 * RATE;

/// The value of `at` for each sample's time.
pub(super) fn sample(seconds: f32, mut at: impl FnMut(f32) -> f32) -> Vec<f32> {
    let count = (seconds * RATE).round() as usize;
    (0..count).map(|index| at(index as f32 / RATE)).collect()
}

/// From 0 to 1 as `time` goes from 0 to `length`, with no corner at either end.
pub(super) fn ramp(time: f32, length: f32) -> f32 {
    let share = (time / length).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A sine wave's value after this many cycles.
pub(super) fn sine(cycles: f32) -> f32 {
    (cycles.fract() * TAU).sin()
}

pub(super) fn noise(rng: &mut Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}

/// A filter that passes a band of frequencies, and the middle one unchanged.
pub(super) struct BandPass {
    gain: f32,
    feedback: [f32; 2],
    memory: [f32; 2],
}

impl BandPass {
    pub(super) fn new(middle_hz: f32, width_hz: f32) -> Self {
        let spread = (TAU / 2.0 * width_hz / RATE).tan();
        let gain = spread / (1.0 + spread);
        let cosine = (TAU * middle_hz / RATE).cos();
        Self {
            gain,
            feedback: [2.0 * cosine * (1.0 - gain), 2.0 * gain - 1.0],
            memory: [0.0; 2],
        }
    }

    pub(super) fn filter(&mut self, input: f32) -> f32 {
        let [last, before] = self.memory;
        let next = input + self.feedback[0] * last + self.feedback[1] * before;
        self.memory = [next, last];
        self.gain * (next - before)
    }
}

/// A pitched sound that is a sum of harmonics.
pub(super) struct Instrument {
    /// The strength of each, from the fundamental up.
    pub(super) harmonics: &'static [f32],
    pub(super) attack: f32,
    /// How long it takes to fall most of the way to `sustain`. It grows duller as it falls.
    pub(super) decay: f32,
    /// The share of its volume that a held note keeps.
    pub(super) sustain: f32,
    pub(super) release: f32,
    /// How far a held note's pitch wavers, as a share of it.
    pub(super) vibrato: f32,
}

impl Instrument {
    pub(super) fn play(&self, hz: f32, held: f32) -> Vec<f32> {
        let harmonics = &self.harmonics[..self.harmonics.len().min((TOP_HZ / hz) as usize)];
        let mut cycles = 0.0;
        sample(held + self.release, |time| {
            let waver = self.vibrato * ramp(time, 0.35) * sine(5.5 * time);
            cycles = (cycles + hz * (1.0 + waver) / RATE).fract();
            let level = self.sustain + (1.0 - self.sustain) * (-time / self.decay).exp();
            let (mut sum, mut brightness) = (0.0, 1.0);
            for (index, strength) in harmonics.iter().enumerate() {
                sum += strength * brightness * sine(cycles * (index + 1) as f32);
                brightness *= 0.7 + 0.3 * level;
            }
            sum * level * ramp(time, self.attack) * (1.0 - ramp(time - held, self.release))
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Drum {
    Kick,
    Snare,
    Clap,
    HiHat,
}

impl Drum {
    pub(super) fn play(self, rng: &mut Rng) -> Vec<f32> {
        const LENGTH: f32 = 0.25;
        let mut band = match self {
            Self::Kick | Self::Clap => BandPass::new(1400.0, 1200.0),
            Self::Snare => BandPass::new(2400.0, 2600.0),
            Self::HiHat => BandPass::new(5000.0, 900.0),
        };
        sample(LENGTH, |time| {
            let fall = |decay: f32| (-time / decay).exp();
            let hiss = band.filter(noise(rng));
            let value = match self {
                // The pitch starts high enough for a phone's speaker, and drops.
                Self::Kick => {
                    let cycles = 55.0 * time + 3.5 * (1.0 - fall(0.02));
                    sine(cycles) * fall(0.07) + hiss * fall(0.005)
                }
                Self::Snare => 1.4 * hiss * fall(0.055) + 0.5 * sine(190.0 * time) * fall(0.035),
                // Three hands, a little apart.
                Self::Clap if time < 0.02 => 2.0 * hiss * (-(time % 0.01) / 0.004).exp(),
                Self::Clap => 3.0 * hiss * fall(0.045),
                Self::HiHat => 2.0 * hiss * fall(0.02),
            };
            value * ramp(time, 0.001) * ramp(LENGTH - time, 0.05)
        })
    }
}
