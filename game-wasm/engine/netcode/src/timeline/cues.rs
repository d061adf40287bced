//! Lets each sound and spark through once, however often its tick is run.
//!
//! A correction can move a cue by some ticks and some distance, so it is recognised by
//! its effect and seat, and paired with the nearest one that has been played.

use parlor_kit::{Cue, Cues};
use parlor_party::Tick;

use super::clock::MAX_PREDICTED_TICKS;

/// A correction moves a cue no further than prediction reaches.
const SAME_WITHIN_TICKS: Tick = MAX_PREDICTED_TICKS + 4;

/// Bounds each list. Past it a cue is skipped, which among so many nobody notices.
const MAX_CUES: usize = 256;

#[derive(Default)]
pub(crate) struct CueFilter {
    /// Played from a prediction, and not yet confirmed.
    played: Vec<Played>,
    fresh: Vec<Cue>,
    /// Logged on confirmed ticks, and not yet taken.
    lines: Vec<String>,
}

struct Played {
    tick: Tick,
    cue: Cue,
    /// Whether the current run of predicted ticks has come across it.
    is_matched: bool,
}

impl CueFilter {
    pub(crate) fn handle_confirmed(&mut self, tick: Tick, cues: Cues) {
        self.start_rerun();
        self.played
            .retain(|played| played.tick.abs_diff(tick) <= SAME_WITHIN_TICKS);
        self.lines.extend_from_slice(cues.parts().1);
        self.lines.truncate(MAX_CUES);
        for cue in cues {
            match self.find(tick, &cue) {
                Some(index) => _ = self.played.swap_remove(index),
                None => self.play(cue),
            }
        }
    }

    pub(crate) fn start_rerun(&mut self) {
        self.played
            .iter_mut()
            .for_each(|played| played.is_matched = false);
    }

    pub(crate) fn handle_predicted(&mut self, tick: Tick, cues: Cues) {
        for cue in cues.into_iter().filter(|cue| !cue.effect.when_confirmed) {
            let played = Played {
                tick,
                cue,
                is_matched: true,
            };
            if let Some(index) = self.find(tick, &cue) {
                self.played[index] = played;
            } else if self.played.len() < MAX_CUES {
                self.played.push(played);
                self.play(cue);
            }
        }
    }

    pub(crate) fn take(&mut self) -> (Vec<Cue>, Vec<String>) {
        (
            std::mem::take(&mut self.fresh),
            std::mem::take(&mut self.lines),
        )
    }

    /// Drops the cues. The lines are kept, since they can be read later.
    pub(crate) fn skip(&mut self) {
        self.fresh.clear();
    }

    fn play(&mut self, cue: Cue) {
        if self.fresh.len() < MAX_CUES {
            self.fresh.push(cue);
        }
    }

    fn find(&self, tick: Tick, cue: &Cue) -> Option<usize> {
        let alike = self.played.iter().enumerate().filter(|(_, played)| {
            !played.is_matched
                && played.tick.abs_diff(tick) <= SAME_WITHIN_TICKS
                && (played.cue.seat, played.cue.effect) == (cue.seat, cue.effect)
        });
        let distance = |played: &Played| {
            (
                played.tick.abs_diff(tick),
                (played.cue.at - cue.at).length().to_bits(),
            )
        };
        alike
            .min_by_key(|(_, played)| distance(played))
            .map(|(index, _)| index)
    }
}
