//! Records a lone car's best lap, to show as a car to race against. It touches nothing.

use parlor_sdk::{TICKS_PER_SECOND, Vec2};
use serde::{Deserialize, Serialize};

use super::Car;
use crate::{is_direction, is_on_field};

/// Often enough that a bend looks round.
const SAMPLE_TICKS: u32 = 8;

/// The first 40 s of a lap are kept, in under 5 KiB.
const MAX_SAMPLES: usize = (40 * TICKS_PER_SECOND / SAMPLE_TICKS) as usize;

/// Where a car was, and the way that it pointed.
type Sample = (Vec2, Vec2);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ghost {
    /// The laps that came before the one being recorded.
    laps_done: u8,
    /// The ticks since its first sample.
    ticks: u32,
    recording: Vec<Sample>,
    best: Vec<Sample>,
}

impl Ghost {
    /// Notes where the car is at the end of a tick.
    pub(crate) fn record(&mut self, car: &Car) {
        self.ticks = self.ticks.saturating_add(1);
        if std::mem::replace(&mut self.laps_done, car.laps.done) != car.laps.done {
            let lap = std::mem::take(&mut self.recording);
            if car.laps.was_best() {
                self.best = lap;
            }
        }
        if self.recording.is_empty() {
            self.ticks = 0;
        }
        if self.ticks.is_multiple_of(SAMPLE_TICKS) && self.recording.len() < MAX_SAMPLES {
            self.recording.push((car.at, car.forward));
        }
    }

    /// The car at this moment of its best lap, less `lag` ticks.
    pub(crate) fn replay(&self, lag: f32) -> Option<Sample> {
        let samples = (self.ticks as f32 - lag).max(0.0) / SAMPLE_TICKS as f32;
        let [from, to] = self.best.get(samples as usize..)?.first_chunk()?;
        let share = samples.fract();
        Some((from.0.lerp(to.0, share), from.1.lerp(to.1, share)))
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_valid = |(at, forward): &Sample| is_on_field(*at) && is_direction(*forward);
        [&self.recording, &self.best]
            .iter()
            .all(|lap| lap.len() <= MAX_SAMPLES && lap.iter().all(is_valid))
    }
}
