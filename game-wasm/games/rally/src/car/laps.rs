//! Counts how far a car has raced, past every checkpoint in turn, and times its laps.

use parlor_sdk::{Cues, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::{Car, PROGRESS};
use crate::track::{Track, road::Spot};
use crate::{MAX_LAPS, effects};

/// A car may be this far from the middle of a checkpoint, which forgives running wide.
const CHECKPOINT_REACH: f32 = 6.0;

/// A car is lost this far past a checkpoint that it missed, or this far off the road.
const LOST_DISTANCE: f32 = 5.5;

/// A car that is suddenly nearest to a place this far back has crossed to another part of the track.
const MAX_SETBACK: f32 = 20.0;

const TICK_MS: f32 = 1000.0 / TICKS_PER_SECOND as f32;

/// Times are from the start of the race.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Laps {
    pub(crate) done: u8,
    /// When this lap began.
    pub(crate) start_ms: u32,
    /// The time of the lap before, if it set one.
    pub(crate) last_ms: Option<u32>,
    pub(crate) best_ms: Option<u32>,
    pub(crate) finish_ms: Option<u32>,
    /// Whether the car has been towed in this lap, which then sets no time and mends no dent.
    pub(crate) was_towed: bool,
}

impl Laps {
    pub(crate) fn is_valid(&self) -> bool {
        self.done <= MAX_LAPS
    }

    /// Whether the lap before is the best so far.
    pub(crate) fn was_best(&self) -> bool {
        self.last_ms.is_some() && self.last_ms == self.best_ms
    }

    /// How long this lap has taken, when the race has taken `ticks`.
    pub(crate) fn running_ms(&self, ticks: u32) -> u32 {
        milliseconds(ticks).saturating_sub(self.start_ms)
    }
}

/// A lap's time in seconds, to the hundredth.
pub(crate) fn time_text(ms: u32) -> String {
    format!("{}.{:02}", ms / 1000, ms / 10 % 100)
}

fn milliseconds(ticks: u32) -> u32 {
    (ticks as f32 * TICK_MS) as u32
}

impl Car {
    /// Moves the car's progress to `spot`, unless that skips a checkpoint. False if the car is lost.
    pub(crate) fn follow(&mut self, spot: Spot, track: &Track) -> bool {
        let gained = track.distance(self.progress, spot.along);
        let progress = self.progress + gained;
        let checkpoint = track.checkpoint_after(self.progress);
        if spot.outside > LOST_DISTANCE || gained < -MAX_SETBACK || !PROGRESS.contains(&progress) {
            return false;
        }
        if progress >= checkpoint
            && (self.at - track.road.node_at(checkpoint).at).length() > CHECKPOINT_REACH
        {
            return progress < checkpoint + LOST_DISTANCE;
        }
        self.progress = progress;
        true
    }

    /// Ends the lap if the car has reached the line in the tick that ends at `ticks`.
    pub(crate) fn count_lap(
        &mut self,
        seat: usize,
        race: (u8, u32),
        track: &Track,
        cues: &mut Cues,
    ) {
        let ((laps, ticks), done) = (race, self.laps.done + 1);
        let past = self.progress - f32::from(done) * track.road.length;
        if past < 0.0 || done > laps {
            return;
        }
        // Timing within the tick parts two cars that cross in the same one.
        let early_ms = (1000.0 * past / self.velocity.length().max(1.0)).min(TICK_MS);
        let now_ms = milliseconds(ticks).saturating_sub(early_ms as u32);
        let last_ms = (!self.laps.was_towed).then(|| now_ms.saturating_sub(self.laps.start_ms));
        self.dents = self.dents.saturating_sub(last_ms.is_some().into());
        self.laps = Laps {
            done,
            start_ms: now_ms,
            last_ms,
            best_ms: last_ms.into_iter().chain(self.laps.best_ms).min(),
            finish_ms: (done == laps).then_some(now_ms),
            was_towed: false,
        };
        let effect = if done == laps {
            &effects::FINISH
        } else {
            &effects::LAP
        };
        cues.play(effect, Some(seat), self.at);
    }
}
