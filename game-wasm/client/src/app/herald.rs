//! Marks the turns of a match: the "Go!", words for screen readers, and the best score.

use crate::{
    screens::{Moment, Table, announce, play, results},
    storage,
};

/// Long enough to read, and gone before it hides anything that matters.
const GO_MS: f64 = 500.0;

#[derive(Default)]
pub(super) struct Herald {
    moment: Option<Moment>,
    go_until_ms: f64,
    /// The last match to have ended. Its results show again after a replay.
    announced: Option<u64>,
    /// This browser's record in the classic game, as it stood before the latest match.
    pub(super) best: u32,
}

impl Herald {
    /// Takes the table as of this frame, and returns whether a match has just ended.
    pub(super) fn follow(&mut self, table: &mut Table, now_ms: f64) -> bool {
        let before = self.moment.replace(table.moment);
        let is_new = before != Some(table.moment);
        match table.moment {
            Moment::Playing => {
                if matches!(before, Some(Moment::Countdown { .. })) {
                    self.go_until_ms = now_ms + GO_MS;
                }
                if now_ms < self.go_until_ms {
                    table.moment = Moment::Go;
                }
            }
            Moment::Countdown { round, seconds: 3 } if is_new => {
                announce(&format!("Round {round} starts in 3 seconds"));
            }
            Moment::Verdict(_) if is_new => announce(&play::verdict(table).unwrap_or_default()),
            Moment::Results(_) if self.announced != Some(table.match_key) => {
                self.announced = Some(table.match_key);
                announce(&results::headline(table));
                self.keep_best(table);
                return true;
            }
            _ => {}
        }
        false
    }

    fn keep_best(&mut self, table: &Table) {
        if let [alone] = &table.seats[..]
            && alone.local.is_some()
        {
            let entry = format!("best.{}", table.about.name);
            self.best = storage::load(&entry).unwrap_or(0);
            storage::save(&entry, &self.best.max(alone.points));
        }
    }
}
