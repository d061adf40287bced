//! The sound effects that are too rich for the kit's tones.

use fastrand::Rng;

use super::RATE;
use super::synth::{BandPass, noise, ramp, sample, sine};

/// A loop lasts a second, so any wave of a whole number of hertz meets its own start.
const LOOP_S: f32 = 1.0;

/// Many voices that shout "ah", each at its own pitch and moment, over the noise of breath.
pub(crate) fn crowd() -> Vec<f32> {
    const LENGTH: f32 = 2.0;
    const VOICES: usize = 60;
    let mut rng = Rng::with_seed(1);
    let mut mix = sample(LENGTH, |_| 0.0);
    for _ in 0..VOICES {
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        let (hz, start) = (between(160.0, 460.0), between(0.0, 0.25));
        let (waver_hz, size) = (between(3.0, 7.0), between(0.8, 1.3));
        let mut formants = [(750.0, 1.0), (1250.0, 0.8), (2700.0, 0.5)]
            .map(|(hz, strength)| (BandPass::new(hz * size, hz / 4.0), strength));
        let mut cycles = 0.0;
        let voice = sample(LENGTH, |time| {
            let rise = 0.8 + 0.25 * ramp(time - start, 0.35) - 0.2 * ramp(time - 0.8, 1.2);
            cycles = (cycles + hz * (rise + 0.02 * sine(waver_hz * time)) / RATE).fract();
            let source = 2.0 * cycles - 1.0 + 0.6 * noise(&mut rng);
            let vowel = formants.iter_mut();
            let vowel = vowel.map(|(band, strength)| *strength * band.filter(source));
            vowel.sum::<f32>() * ramp(time - start, 0.15) * ramp(LENGTH - time, 1.2)
        });
        for (sum, sample) in mix.iter_mut().zip(voice) {
            *sum += sample;
        }
    }
    mix
}

/// One blast of a referee's whistle, whose pea makes the pitch and the volume flutter.
pub(crate) fn whistle() -> Vec<f32> {
    const LENGTH: f32 = 0.5;
    let (mut rng, mut breath) = (Rng::with_seed(2), BandPass::new(2600.0, 900.0));
    let mut cycles = 0.0;
    sample(LENGTH, |time| {
        let pea = sine(34.0 * time + 6.0 * time * time);
        let pressure = ramp(time, 0.025) * ramp(LENGTH - time, 0.08);
        cycles = (cycles + (2350.0 + 250.0 * pressure + 110.0 * pea) / RATE).fract();
        (sine(cycles) * (0.75 + 0.25 * pea) + 0.4 * breath.filter(noise(&mut rng))) * pressure
    })
}

/// A small engine: four cylinders of unequal strength, fired into a resonant exhaust.
pub(crate) fn engine() -> Vec<f32> {
    const FIRINGS_HZ: f32 = 96.0;
    const CYLINDERS: [f32; 4] = [1.0, 0.7, 0.9, 0.6];
    let mut rng = Rng::with_seed(3);
    let firings = sample(LOOP_S, |time| {
        let count = FIRINGS_HZ * time;
        let pulse = ramp(count.fract(), 0.06) * (-7.0 * count.fract()).exp();
        CYLINDERS[count as usize % CYLINDERS.len()] * pulse * (1.0 + 0.3 * noise(&mut rng))
    });
    let exhaust = [
        (190.0, 140.0, 1.0),
        (480.0, 260.0, 1.1),
        (1100.0, 500.0, 0.6),
    ];
    start_at_zero(resonate(&firings, &exhaust))
}

/// Tyres that slide: a squeal that wanders in pitch, over a scrape.
pub(crate) fn skid() -> Vec<f32> {
    let mut rng = Rng::with_seed(4);
    let source = sample(LOOP_S, |time| {
        let wander = 0.8 * sine(7.0 * time) + 0.3 * sine(23.0 * time) + 1.5 * sine(2.0 * time);
        let cycles = 930.0 * time + wander;
        noise(&mut rng) + 0.2 * sine(cycles) + 0.1 * sine(2.0 * cycles)
    });
    let bands = [
        (930.0, 200.0, 1.0),
        (1860.0, 300.0, 0.6),
        (500.0, 700.0, 0.2),
    ];
    start_at_zero(resonate(&source, &bands))
}

/// A loop through several bands, each a middle, a width and a strength.
fn resonate(source: &[f32], bands: &[(f32, f32, f32)]) -> Vec<f32> {
    let mut mix = vec![0.0; source.len()];
    for &(middle_hz, width_hz, strength) in bands {
        let mut band = BandPass::new(middle_hz, width_hz);
        // A first pass leaves the filter as the loop's end leaves it.
        for &sample in source {
            band.filter(sample);
        }
        for (sum, &sample) in mix.iter_mut().zip(source) {
            *sum += strength * band.filter(sample);
        }
    }
    mix
}

/// The same loop, cut where it is quietest: a browser resamples it as if silence lay around it.
fn start_at_zero(mut samples: Vec<f32>) -> Vec<f32> {
    const AROUND: usize = 2;
    let levels = samples.windows(2 * AROUND).map(super::peak).enumerate();
    let quietest = levels.min_by(|a, b| a.1.total_cmp(&b.1));
    samples.rotate_left(quietest.map_or(0, |(at, _)| at + AROUND));
    samples
}
