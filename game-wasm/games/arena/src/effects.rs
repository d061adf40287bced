//! Arena's own sounds and sparks.

use parlor_sdk::{Effect, Tone, Wave, palette};

pub(crate) const FIRE: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 3200.0, 500.0, 240).at_volume(0.35),
    Tone::new(Wave::Triangle, 330.0, 140.0, 160).at_volume(0.3),
]);

pub(crate) const HIT: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 190.0, 55.0, 220).at_volume(0.8),
    Tone::new(Wave::Noise, 1800.0, 250.0, 170),
])
.with_sparks(14, 1.7)
.with_color(palette::GOLD)
.with_shake(0.22);

/// Each of the two fireballs plays it.
pub(crate) const CLASH: Effect =
    Effect::new(&[Tone::new(Wave::Square, 700.0, 250.0, 110).at_volume(0.2)]).with_sparks(8, 1.5);

pub(crate) const BLINK: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 320.0, 1700.0, 170).at_volume(0.4)]).with_sparks(12, 1.4);

pub(crate) const SHIELD: Effect = Effect::new(&[
    Tone::new(Wave::Triangle, 392.0, 415.0, 320).at_volume(0.3),
    Tone::new(Wave::Sine, 587.0, 622.0, 320).at_volume(0.2),
]);

pub(crate) const REFLECT: Effect = Effect::new(&[
    Tone::new(Wave::Triangle, 1568.0, 1480.0, 260),
    Tone::new(Wave::Sine, 2349.0, 2217.0, 180).at_volume(0.2),
])
.with_sparks(10, 1.2)
.with_color(palette::CREAM);

pub(crate) const SIZZLE: Effect =
    Effect::new(&[Tone::new(Wave::Noise, 7000.0, 3500.0, 260).at_volume(0.16)])
        .with_sparks(5, 1.2)
        .with_color(palette::GOLD);
