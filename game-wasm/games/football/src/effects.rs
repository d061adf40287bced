//! Football's own sounds and sparks.

use parlor_sdk::{Effect, Sound, Tone, Wave, include_sound, palette};

pub(crate) const MUSIC: Sound = include_sound!("../assets/music.wav");
pub(crate) const CROWD: Sound = include_sound!("../assets/crowd.wav");
pub(crate) const WHISTLE: Sound = include_sound!("../assets/whistle.wav");

pub(crate) const TOUCH: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 210.0, 120.0, 60).at_volume(0.3)]);

pub(crate) const PASS: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 300.0, 110.0, 90).at_volume(0.6),
    Tone::new(Wave::Noise, 2200.0, 700.0, 40).at_volume(0.25),
])
.with_sparks(4, 0.7)
.with_color(palette::CREAM);

pub(crate) const SHOT: Effect = Effect::new(&[
    Tone::new(Wave::Sine, 240.0, 55.0, 180).at_volume(0.9),
    Tone::new(Wave::Noise, 3600.0, 500.0, 170).at_volume(0.4),
])
.with_sparks(12, 1.4)
.with_color(palette::GOLD)
.with_shake(0.12);

pub(crate) const WALL: Effect =
    Effect::new(&[Tone::new(Wave::Triangle, 170.0, 95.0, 80).at_volume(0.4)])
        .with_sparks(3, 0.6)
        .with_color(palette::CREAM);

pub(crate) const POST: Effect = Effect::new(&[
    Tone::new(Wave::Triangle, 988.0, 970.0, 380),
    Tone::new(Wave::Sine, 2637.0, 2590.0, 240).at_volume(0.2),
])
.with_sparks(10, 1.2)
.with_color(palette::CREAM)
.with_shake(0.15);

pub(crate) const GOAL: Effect = Effect::new(&[
    Tone::new(Wave::Square, 523.0, 523.0, 110).at_volume(0.2),
    (Tone::new(Wave::Square, 659.0, 659.0, 110).at_volume(0.2)).after(100),
    (Tone::new(Wave::Square, 784.0, 784.0, 420).at_volume(0.2)).after(200),
])
.with_sound(CROWD)
.with_sparks(40, 4.5)
.with_color(palette::GOLD)
.with_shake(0.5)
.once_confirmed();

/// Each of the last seconds.
pub(crate) const BEEP: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 880.0, 880.0, 70).at_volume(0.3)]);

pub(crate) const KICK_OFF: Effect = Effect::new(&[]).with_sound(WHISTLE);

pub(crate) const FULL_TIME: Effect = KICK_OFF.once_confirmed();
