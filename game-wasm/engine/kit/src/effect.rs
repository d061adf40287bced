//! Sounds, sparks and shakes. Rules ask for them freely; Parlor plays each once, however often its
//! tick is run.

use std::fmt::Display;

use crate::{Color, Sound, Vec2};

/// What something sounds and looks like. Declare each as a constant.
///
/// ```
/// # use parlor_kit::{Effect, Tone, Wave};
/// const THUD: Effect = Effect::new(&[Tone::new(Wave::Sine, 120.0, 45.0, 260)])
///     .with_sparks(8, 1.5)
///     .with_shake(0.2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The sound.
    pub tones: &'static [Tone],
    /// A sound file that plays with the tones.
    pub sound: Option<Sound>,
    /// How many sparks fly.
    pub sparks: u8,
    /// How far they fly, in field units.
    pub reach: f32,
    /// Their colour, or `None` for that of the cue's player.
    pub color: Option<Color>,
    /// How hard the screen shakes, from 0 to 1.
    pub shake: f32,
    /// Whether to wait until the tick is confirmed, as for a death, which a prediction may get
    /// wrong.
    pub when_confirmed: bool,
}

impl Effect {
    /// A sound with nothing to see. With no tones it is silent too.
    pub const fn new(tones: &'static [Tone]) -> Self {
        Self {
            tones,
            sound: None,
            sparks: 0,
            reach: 0.0,
            color: None,
            shake: 0.0,
            when_confirmed: false,
        }
    }

    /// Adds a sound file.
    pub const fn with_sound(mut self, sound: Sound) -> Self {
        self.sound = Some(sound);
        self
    }

    /// Adds sparks, which fly as far as `reach`.
    pub const fn with_sparks(mut self, sparks: u8, reach: f32) -> Self {
        (self.sparks, self.reach) = (sparks, reach);
        self
    }

    /// Gives the sparks a colour of their own.
    pub const fn with_color(mut self, color: Color) -> Self {
        self.color = Some(color);
        self
    }

    /// Adds a shake of the screen, from 0 to 1.
    pub const fn with_shake(self, shake: f32) -> Self {
        Self { shake, ..self }
    }

    /// Makes it wait until its tick is confirmed.
    pub const fn once_confirmed(mut self) -> Self {
        self.when_confirmed = true;
        self
    }
}

/// One note, which slides in pitch as it dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// The timbre.
    pub wave: Wave,
    /// The pitch at the start and at the end.
    pub hertz: (f32, f32),
    /// The wait before it starts.
    pub delay_ms: u16,
    /// How long it lasts.
    pub length_ms: u16,
    /// From 0 to 1.
    pub volume: f32,
}

impl Tone {
    /// A note at half volume that starts at once.
    pub const fn new(wave: Wave, from_hertz: f32, to_hertz: f32, length_ms: u16) -> Self {
        Self {
            wave,
            hertz: (from_hertz, to_hertz),
            delay_ms: 0,
            length_ms,
            volume: 0.5,
        }
    }

    /// The same note, later.
    pub const fn after(self, delay_ms: u16) -> Self {
        Self { delay_ms, ..self }
    }

    /// The same note at another volume.
    pub const fn at_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }
}

/// A timbre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Harsh.
    Sawtooth,
    /// A hiss, with nothing above the tone's pitch.
    Noise,
}

/// One occurrence of an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// What to play.
    pub effect: &'static Effect,
    /// The seat that caused it, or that it happened to.
    pub seat: Option<usize>,
    /// Where on the field.
    pub at: Vec2,
}

/// The cues of one tick, and the lines that it logs.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    cues: Vec<Cue>,
    lines: Vec<String>,
}

const MAX_LINES: usize = 8;
const MAX_LINE_BYTES: usize = 400;

impl Cues {
    /// More than this in one tick could be neither seen nor heard.
    #[doc(hidden)]
    pub const LIMIT: usize = 64;

    /// Plays `effect` at a position. Cues past the 64th of a tick are dropped.
    pub fn play(&mut self, effect: &'static Effect, seat: Option<usize>, at: impl Into<Vec2>) {
        if self.cues.len() < Self::LIMIT {
            self.cues.push(Cue {
                effect,
                seat,
                at: at.into(),
            });
        }
    }

    /// Writes a line to the browser's console once its tick is confirmed. A tick may write 8, and
    /// each is cut to 400 bytes.
    pub fn log(&mut self, line: impl Display) {
        if self.lines.len() < MAX_LINES {
            let mut line = line.to_string();
            line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
            self.lines.push(line);
        }
    }

    /// The cues so far, and the lines.
    #[doc(hidden)]
    pub fn parts(&self) -> (&[Cue], &[String]) {
        (&self.cues, &self.lines)
    }
}

impl IntoIterator for Cues {
    type Item = Cue;
    type IntoIter = std::vec::IntoIter<Cue>;

    fn into_iter(self) -> Self::IntoIter {
        self.cues.into_iter()
    }
}
