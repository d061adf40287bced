//! Effects that don't affect the game: sparks, the shake, and corrections that fade. All of them
//! run on elapsed time, so they look the same on any display.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use parlor_kit::{Canvas, Color, Cue, Rng, Vec2, palette, vec2};
use parlor_party::Offsets;

/// Each is a call into the browser on every frame. The oldest go first.
const MAX_SPARKS: usize = 160;

/// The life of the longest-lived spark.
const SPARK_SECONDS: f32 = 0.65;

/// A correction has lost 95% of its size after three of these, which is 100 ms.
const DRIFT_SECONDS: f32 = 0.033;

/// How long the hardest shake lasts.
const SHAKE_SECONDS: f32 = 0.4;

/// The hardest shake, in CSS pixels. More makes it hard to steer.
const SHAKE_PIXELS: f32 = 9.0;

pub(super) struct VisualEffects {
    sparks: VecDeque<Spark>,
    shake: f32,
    /// What remains of each correction.
    pub(super) drifts: Offsets,
    rng: Rng,
}

struct Spark {
    from: Vec2,
    flight: Vec2,
    radius: f32,
    color: Color,
    seconds: f32,
    /// From 0 to 1.
    age: f32,
}

impl VisualEffects {
    pub(super) fn new() -> Self {
        Self {
            sparks: VecDeque::new(),
            shake: 0.0,
            drifts: Default::default(),
            rng: Rng::new(0),
        }
    }

    pub(super) fn burst(&mut self, cue: Cue, color: Color) {
        self.shake = self.shake.max(cue.effect.shake).min(1.0);
        for _ in 0..cue.effect.sparks {
            let mut between =
                |low: f32, high: f32| low + (high - low) * self.rng.below(1000) as f32 / 1000.0;
            let spark = Spark {
                from: cue.at,
                flight: Vec2::from_angle(between(0.0, TAU)) * cue.effect.reach * between(0.35, 1.0),
                radius: between(0.06, 0.14),
                color: color.mix(palette::CREAM, between(-0.6, 0.6)),
                seconds: SPARK_SECONDS * between(0.5, 1.0),
                age: 0.0,
            };
            self.sparks.truncate(MAX_SPARKS - 1);
            self.sparks.push_front(spark);
        }
    }

    /// Each player and object is shown its jump away from where it now is, and slides over.
    pub(super) fn correct(&mut self, jumps: &Offsets) {
        for (drift, &jump) in self.drifts.iter_mut().zip(jumps) {
            *drift += jump;
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.shake = (self.shake - seconds / SHAKE_SECONDS).max(0.0);
        let left = (-seconds / DRIFT_SECONDS).exp();
        for drift in &mut self.drifts {
            *drift = *drift * left;
        }
        self.sparks.retain_mut(|spark| {
            spark.age += seconds / spark.seconds;
            spark.age < 1.0
        });
    }

    /// How far the field is shaken at this time, in CSS pixels.
    pub(super) fn shake(&self, seconds: f32) -> Option<Vec2> {
        let swing = vec2((seconds * 71.0).sin(), (seconds * 59.0).cos());
        (self.shake > 0.0).then(|| swing * self.shake * SHAKE_PIXELS)
    }

    pub(super) fn draw(&self, canvas: &mut dyn Canvas) {
        for spark in &self.sparks {
            let left = 1.0 - spark.age;
            let position = spark.from + spark.flight * (1.0 - left * left * left);
            canvas.circle(position, spark.radius * left.sqrt(), spark.color);
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_kit::{Cues, Effect};

    use super::*;

    #[test]
    fn a_correction_fades_in_a_tenth_of_a_second_on_any_display() {
        for hertz in [30, 60, 140, 360] {
            let mut effects = VisualEffects::new();
            effects.correct(&std::array::from_fn(|_| vec2(1.0, 0.0)));
            for _ in 0..hertz / 10 {
                effects.advance(1.0 / hertz as f32);
            }
            assert!(
                (0.045..0.05).contains(&effects.drifts[2].x),
                "at {hertz} Hz"
            );
        }
    }

    #[test]
    fn a_chain_of_blasts_is_bounded_and_over_within_a_second() {
        const BLAST: Effect = Effect::new(&[]).with_sparks(255, 1.0).with_shake(5.0);
        let (mut effects, mut cues) = (VisualEffects::new(), Cues::default());
        for _ in 0..10 {
            cues.play(&BLAST, None, Vec2::default());
        }
        for cue in cues {
            effects.burst(cue, palette::GOLD);
        }
        assert_eq!(effects.sparks.len(), MAX_SPARKS);
        assert_eq!(effects.shake(0.0), Some(vec2(0.0, SHAKE_PIXELS)));

        effects.advance(1.0);
        assert!(effects.sparks.is_empty() && effects.shake(0.0).is_none());
    }
}
