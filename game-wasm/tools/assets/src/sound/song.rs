//! The notation for a loop of music, and its mixing.
//!
//! A bar is a chord, such as `Bb` or `F#m`, and eight eighths of melody, such as `C5`. The other
//! parts repeat a pattern of sixteenths in every bar: `1`, `3`, `5` and `8` are notes of the chord,
//! and `x` is the whole chord or a drum's hit. Everywhere `-` holds a note and `.` is a rest.

use fastrand::Rng;

use super::synth::{Drum, Instrument, ramp};
use super::{RATE, peak};

const SIXTEENTHS: usize = 16;
/// The share of its time that a note is held, so that a repeated note is heard as two.
const HELD_SHARE: f32 = 0.85;
/// The melody's echo comes a dotted eighth later, between its notes.
const ECHO_SIXTEENTHS: usize = 3;
/// How hard peaks are rounded off. That leaves more of the eight bits for everything else.
const DRIVE: f32 = 1.1;
/// A browser resamples a file as if silence lay around it, so a loop must end at zero. The first
/// beat hides a dip this short.
const END_FADE_S: f32 = 0.004;

pub(crate) struct Song {
    pub(super) beats_per_minute: f32,
    pub(super) bars: &'static [(&'static str, &'static str)],
    pub(super) lead: Instrument,
    pub(super) lead_volume: f32,
    /// As a share of the melody's volume.
    pub(super) echo: f32,
    pub(super) parts: &'static [Part],
    pub(super) drums: &'static [DrumPart],
}

pub(super) struct Part {
    pub(super) instrument: Instrument,
    pub(super) volume: f32,
    /// Roots, and the notes of whole chords, lie in the octave from this note up.
    pub(super) lowest: &'static str,
    pub(super) pattern: &'static str,
}

pub(super) struct DrumPart {
    pub(super) drum: Drum,
    pub(super) volume: f32,
    pub(super) pattern: &'static str,
    /// The pattern of every fourth bar.
    pub(super) fill: &'static str,
}

impl Song {
    /// One pass of the loop. What rings past its end is heard at its start.
    pub(crate) fn render(&self) -> Vec<f32> {
        let step = (RATE * 15.0 / self.beats_per_minute).round() as usize;
        let mut mix = vec![0.0; self.bars.len() * SIXTEENTHS * step];
        let length = mix.len();
        let mut add = |sixteenth: usize, volume: f32, samples: &[f32]| {
            for (index, sample) in samples.iter().enumerate() {
                mix[(sixteenth * step + index) % length] += volume * sample;
            }
        };
        let play = |instrument: &Instrument, note: i32, sixteenths: usize| {
            instrument.play(hz(note), (sixteenths * step) as f32 / RATE * HELD_SHARE)
        };
        let mut rng = Rng::with_seed(0);

        for (bar, (chord_name, melody)) in self.bars.iter().enumerate() {
            let start = bar * SIXTEENTHS;
            for (eighth, name, eighths) in notes(melody.split(' ')) {
                let samples = play(&self.lead, note(name), 2 * eighths);
                let at = start + 2 * eighth;
                add(at, self.lead_volume, &samples);
                add(at + ECHO_SIXTEENTHS, self.lead_volume * self.echo, &samples);
            }
            for part in self.parts {
                for (at, sign, sixteenths) in notes(signs(part.pattern)) {
                    for note in part.notes(sign, chord(chord_name)) {
                        let samples = play(&part.instrument, note, sixteenths);
                        add(start + at, part.volume, &samples);
                    }
                }
            }
            for part in self.drums {
                let pattern = if bar % 4 == 3 {
                    part.fill
                } else {
                    part.pattern
                };
                for (at, ..) in notes(signs(pattern)) {
                    let accent = if at % 2 == 0 { 1.0 } else { 0.6 };
                    add(start + at, part.volume * accent, &part.drum.play(&mut rng));
                }
            }
        }

        let gain = DRIVE / peak(&mix);
        for (index, sample) in mix.iter_mut().enumerate() {
            let from_end = index.min(length - 1 - index) as f32 / RATE;
            *sample = (*sample * gain).tanh() * ramp(from_end, END_FADE_S);
        }
        mix
    }
}

impl Part {
    fn notes(&self, sign: &str, chord: [i32; 3]) -> Vec<i32> {
        let lowest = note(self.lowest);
        let in_range = |note: i32| lowest + (note - lowest).rem_euclid(12);
        let root = in_range(chord[0]);
        match sign {
            "x" => chord.map(in_range).to_vec(),
            "1" => vec![root],
            "3" => vec![root + chord[1] - chord[0]],
            "5" => vec![root + chord[2] - chord[0]],
            "8" => vec![root + 12],
            _ => panic!("{sign} has no meaning in a pattern"),
        }
    }
}

fn signs(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split_inclusive(|_| true)
}

/// The start, name and length of each note.
pub(super) fn notes<'a>(steps: impl Iterator<Item = &'a str>) -> Vec<(usize, &'a str, usize)> {
    let steps: Vec<_> = steps.collect();
    let holds = |at: usize| steps[at + 1..].iter().take_while(|step| **step == "-");
    (0..steps.len())
        .filter(|&at| !matches!(steps[at], "-" | "."))
        .map(|at| (at, steps[at], 1 + holds(at).count()))
        .collect()
}

/// The MIDI number of a note such as `F#4`.
pub(super) fn note(name: &str) -> i32 {
    let (letter, octave) = name.split_at(name.len() - 1);
    semitones(letter) + 12 * (octave.parse::<i32>().expect("a note ends in its octave") + 1)
}

/// The root, third and fifth, in semitones above C.
pub(super) fn chord(name: &str) -> [i32; 3] {
    let (root, third) = name.strip_suffix('m').map_or((name, 4), |root| (root, 3));
    [0, third, 7].map(|interval| semitones(root) + interval)
}

fn semitones(name: &str) -> i32 {
    let natural = "C D EF G A B".find(&name[..1]).expect("a note is A to G");
    natural as i32 + i32::from(name.ends_with('#')) - i32::from(name.ends_with('b'))
}

pub(super) fn hz(note: i32) -> f32 {
    440.0 * ((note - 69) as f32 / 12.0).exp2()
}
