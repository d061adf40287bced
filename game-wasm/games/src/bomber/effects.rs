//! Bomber's own sounds and sparks.

use parlor_kit::{Effect, Tone, Wave, palette};

use super::draw::WOOD;

pub(super) const DROP: Effect = Effect {
    tones: &[Tone::new(Wave::Sine, 330.0, 140.0, 90).at_volume(0.4)],
    ..Effect::NONE
};

pub(super) const THROW: Effect = Effect {
    tones: &[Tone::new(Wave::Sine, 1100.0, 500.0, 500).at_volume(0.15)],
    ..Effect::NONE
};

/// Once for each tile that a kicked bomb crosses.
pub(super) const ROLL: Effect = Effect {
    tones: &[Tone::new(Wave::Triangle, 200.0, 260.0, 45).at_volume(0.25)],
    sparks: 2,
    reach: 0.5,
    ..Effect::NONE
};

pub(super) const BLAST: Effect = Effect {
    tones: &[
        Tone::new(Wave::Noise, 1800.0, 90.0, 450),
        Tone::new(Wave::Sine, 110.0, 35.0, 350).at_volume(0.6),
    ],
    sparks: 10,
    reach: 1.5,
    color: Some(palette::GOLD),
    shake: 0.22,
    ..Effect::NONE
};

pub(super) const SPLINTERS: Effect = Effect {
    sparks: 7,
    reach: 0.9,
    color: Some(WOOD),
    ..Effect::NONE
};

/// Four land at once, so each is quiet.
pub(super) const BLOCK_LANDS: Effect = Effect {
    tones: &[Tone::new(Wave::Triangle, 130.0, 55.0, 110).at_volume(0.25)],
    sparks: 4,
    reach: 0.8,
    color: Some(palette::WALL),
    shake: 0.06,
    ..Effect::NONE
};
