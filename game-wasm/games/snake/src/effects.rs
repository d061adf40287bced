//! Snake's own sounds and sparks.

use parlor_sdk::{Effect, Tone, Wave, palette};

pub(crate) const BITE: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 420.0, 840.0, 80).at_volume(0.35)]).with_sparks(6, 0.9);

/// Up to four appear at once, so each is quiet.
pub(crate) const STAR_APPEARS: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 1047.0, 1568.0, 220).at_volume(0.15)])
        .with_sparks(8, 1.3)
        .with_color(palette::GOLD);

pub(crate) const WALLS_CLOSE: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 120.0, 45.0, 260).at_volume(0.7),
    Tone::new(Wave::Noise, 700.0, 150.0, 180).at_volume(0.3),
])
.with_shake(0.25);
