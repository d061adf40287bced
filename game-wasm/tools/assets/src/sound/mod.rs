//! Music and sound effects, as mono samples from -1 to 1, and their WAV files.

pub(crate) mod effects;
mod song;
pub(crate) mod songs;
mod synth;
#[cfg(test)]
mod tests;

use std::io::Cursor;

/// Samples a second. At eight bits each, 24 s of music leaves room for a game's code in 400 KiB.
const RATE: f32 = 12_000.0;
/// Of 127. The rest is room for the peaks that a browser's resampling puts between samples.
const PEAK: f32 = 116.0;

/// An eight-bit WAV file of these samples, as loud as it can be without clipping.
pub(crate) fn wav(samples: &[f32]) -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let gain = PEAK / peak(samples);
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    for sample in samples {
        writer.write_sample((sample * gain).round() as i8)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().copied().map(f32::abs).fold(0.0, f32::max)
}
