//! Comets' own sounds and sparks. Those that repeat all the time are short and quiet.

use parlor_sdk::{Effect, Tone, Wave, palette};

use crate::comet::kind::Kind;

const fn note(hertz: f32, delay_ms: u16, length_ms: u16) -> Tone {
    Tone::new(Wave::Triangle, hertz, hertz, length_ms).after(delay_ms)
}

pub(crate) const SHOT: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 1100.0, 420.0, 70).at_volume(0.1)]);

pub(crate) const HIT: Effect = Effect::new(&[]).with_sparks(2, 0.7);

/// A shield stops a shot.
pub(crate) const DEFLECT: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 2100.0, 1950.0, 90).at_volume(0.14)])
        .with_sparks(2, 0.8)
        .with_color(Kind::Shielded.color());

const CRACK: Effect =
    Effect::new(&[Tone::new(Wave::Noise, 3600.0, 900.0, 110).at_volume(0.25)]).with_sparks(6, 1.1);

const CRUNCH: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 1700.0, 250.0, 240).at_volume(0.4),
    Tone::new(Wave::Sine, 170.0, 70.0, 180),
])
.with_sparks(12, 1.8);

const SHATTER: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 5000.0, 400.0, 320).at_volume(0.4),
    note(784.0, 0, 120).at_volume(0.3),
    note(1175.0, 80, 260).at_volume(0.3),
])
.with_sparks(20, 2.4)
.with_shake(0.15);

const EXPLOSION: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 2600.0, 80.0, 1400).at_volume(0.7),
    Tone::new(Wave::Sine, 110.0, 28.0, 1200).at_volume(0.9),
])
.with_sparks(70, 7.0)
.with_shake(1.0)
.once_confirmed();

/// A comet breaks, in sparks of its own colour.
pub(crate) fn breaking(kind: Kind) -> &'static Effect {
    match kind {
        Kind::Small => &const { CRACK.with_color(Kind::Small.color()) },
        Kind::Medium | Kind::Large => &const { CRUNCH.with_color(Kind::Large.color()) },
        Kind::Swift => &const { CRACK.with_color(Kind::Swift.color()) },
        Kind::Hunter => &const { CRACK.with_color(Kind::Hunter.color()) },
        Kind::Spiral => &const { CRACK.with_color(Kind::Spiral.color()) },
        Kind::Shielded => &const { SHATTER.with_color(Kind::Shielded.color()) },
        Kind::Giant => &const { EXPLOSION.with_color(Kind::Giant.color()) },
    }
}

/// A comet lands.
pub(crate) const IMPACT: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 130.0, 36.0, 460).at_volume(0.9),
    Tone::new(Wave::Noise, 900.0, 120.0, 380),
])
.with_sparks(18, 2.0)
.with_color(palette::DANGER)
.with_shake(0.45)
.once_confirmed();

/// Armour takes a hit.
pub(crate) const ARMOUR: Effect =
    Effect::new(&[Tone::new(Wave::Square, 620.0, 210.0, 200).at_volume(0.25)])
        .with_sparks(12, 1.5)
        .with_color(palette::CREAM)
        .with_shake(0.15);

pub(crate) const REVIVAL: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 330.0, 990.0, 240).at_volume(0.4),
    note(1319.0, 200, 240).at_volume(0.3),
])
.with_sparks(16, 1.8);

/// A swift comet's warning.
pub(crate) const SWIFT: Effect = Effect::new(&[
    note(1480.0, 0, 70).at_volume(0.2),
    note(1480.0, 130, 70).at_volume(0.2),
]);

/// The giant arrives.
pub(crate) const GIANT: Effect = Effect::new(&[
    Tone::new(Wave::Sawtooth, 82.0, 55.0, 1800).at_volume(0.35),
    Tone::new(Wave::Noise, 300.0, 120.0, 1800),
])
.with_shake(0.6);

pub(crate) const WAVE_CLEARED: Effect = Effect::new(&[
    note(440.0, 0, 140),
    note(587.0, 110, 140),
    note(880.0, 220, 380),
])
.once_confirmed();

pub(crate) const VICTORY: Effect = Effect::new(&[
    note(587.0, 700, 160),
    note(740.0, 850, 160),
    note(880.0, 1000, 160),
    note(1175.0, 1150, 800),
])
.with_sparks(40, 5.0)
.with_color(palette::GOLD)
.once_confirmed();

pub(crate) const DEFEAT: Effect = EXPLOSION.with_color(palette::DANGER);
