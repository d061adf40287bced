//! Bomber's own sounds and sparks.

use parlor_sdk::{Effect, Tone, Wave, palette};

use crate::field::tile::WOOD;

pub(crate) const DROP: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 330.0, 140.0, 90).at_volume(0.4)]);

pub(crate) const THROW: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 1100.0, 500.0, 500).at_volume(0.15)]);

/// Once for each tile that a kicked bomb crosses.
pub(crate) const ROLL: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 200.0, 260.0, 45).at_volume(0.25)]).with_sparks(2, 0.5);

pub(crate) const BLAST: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 1800.0, 90.0, 450),
    Tone::new(Wave::Sine, 110.0, 35.0, 350).at_volume(0.6),
])
.with_sparks(10, 1.5)
.with_color(palette::GOLD)
.with_shake(0.22);

pub(crate) const SPLINTERS: Effect = Effect::new(&[]).with_sparks(7, 0.9).with_color(WOOD);

/// Four land at once, so each is quiet.
pub(crate) const BLOCK_LANDS: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 130.0, 55.0, 110).at_volume(0.25)])
        .with_sparks(4, 0.8)
        .with_color(palette::WALL)
        .with_shake(0.06);
