//! Ready-made sounds and sparks, which players know from the built-in games. Pass one to
//! [`Cues::play`](crate::Cues::play).

use parlor_kit::{Effect, Tone, Wave, palette};

/// A player is out.
pub const KNOCKOUT: Effect = Effect::new(&[
    Tone::new(Wave::Noise, 2400.0, 300.0, 160),
    Tone::new(Wave::Square, 440.0, 70.0, 420).at_volume(0.3),
])
.with_sparks(28, 2.6)
.with_shake(0.5)
.once_confirmed();

/// A player picks up something special.
pub const PICKUP: Effect = Effect::new(&[
    Tone::new(Wave::Triangle, 659.0, 659.0, 80),
    Tone::new(Wave::Triangle, 880.0, 880.0, 80).after(60),
    Tone::new(Wave::Triangle, 1319.0, 1319.0, 180).after(120),
])
.with_sparks(14, 1.4)
.with_color(palette::GOLD);

/// A warning, such as that the field is about to close in.
pub const ALARM: Effect = Effect::new(&[
    Tone::new(Wave::Sawtooth, 440.0, 660.0, 260).at_volume(0.25),
    Tone::new(Wave::Sawtooth, 440.0, 660.0, 260)
        .at_volume(0.25)
        .after(320),
]);
