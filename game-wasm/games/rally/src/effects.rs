//! Rally's own sounds and sparks. Eight cars make them all the time, so most are quiet.

use parlor_sdk::{Color, Effect, Tone, Wave, palette};

use crate::sound::CROWD;

/// The colours of a drift that has earned a short boost, and a long one.
pub(crate) const CHARGE_COLORS: [Color; 2] = [Color::hex(0x6f_e3_ff), palette::GOLD];

pub(crate) static CHARGED: [Effect; 2] = [
    Effect::new(&[Tone::new(Wave::Sine, 880.0, 990.0, 60).at_volume(0.08)])
        .with_sparks(4, 0.9)
        .with_color(CHARGE_COLORS[0]),
    Effect::new(&[Tone::new(Wave::Sine, 1319.0, 1480.0, 80).at_volume(0.1)])
        .with_sparks(7, 1.2)
        .with_color(CHARGE_COLORS[1]),
];

pub(crate) const BOOST: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 900.0, 4200.0, 300).at_volume(0.14),
    Tone::new(Wave::Triangle, 196.0, 523.0, 240).at_volume(0.12),
]);

/// Each of the two cars plays it.
pub(crate) const BUMP: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 150.0, 60.0, 120).at_volume(0.35),
    Tone::new(Wave::Noise, 1600.0, 400.0, 70).at_volume(0.2),
])
.with_sparks(5, 0.9)
.with_color(palette::CREAM);

pub(crate) const JUMP: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 262.0, 698.0, 280).at_volume(0.3)]);

pub(crate) const LAND: Effect = Effect::new(&[Tone::new(Wave::Sine, 120.0, 50.0, 150)])
    .with_sparks(8, 1.2)
    .with_color(palette::CREAM);

pub(crate) const FALL: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 880.0, 180.0, 450).at_volume(0.35),
    Tone::new(Wave::Noise, 2600.0, 500.0, 350).at_volume(0.3),
])
.with_sparks(18, 1.8)
.with_color(palette::CREAM)
.with_shake(0.15)
.once_confirmed();

pub(crate) const TOW: Effect = Effect::new(&[
    Tone::new(Wave::Square, 392.0, 370.0, 110).at_volume(0.12),
    Tone::new(Wave::Square, 294.0, 262.0, 200)
        .at_volume(0.12)
        .after(120),
])
.once_confirmed();

pub(crate) const LAP: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 784.0, 1047.0, 130).at_volume(0.22)])
        .with_sparks(6, 1.3);

pub(crate) const FINISH: Effect = Effect::new(&[
    Tone::new(Wave::Triangle, 784.0, 784.0, 90).at_volume(0.3),
    Tone::new(Wave::Triangle, 1175.0, 1175.0, 220)
        .at_volume(0.3)
        .after(80),
])
.with_sparks(26, 3.2)
.once_confirmed();

/// The winner has finished.
pub(crate) const CHEER: Effect = Effect::new(&[]).with_sound(CROWD).once_confirmed();
