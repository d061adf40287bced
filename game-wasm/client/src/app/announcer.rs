//! Tells screen readers when a round is about to start, when it is their turn, and how
//! a round or a match ended.

use crate::screens::{DisplayPhase, RoomView, announce, waiting_for, wording};

#[derive(Default)]
pub(super) struct Announcer {
    /// The phase on the previous frame.
    phase: Option<DisplayPhase>,
    /// The seat that was to move on the previous frame.
    turn: Option<usize>,
    /// The key of the last match to have ended, so that its results aren't announced again when
    /// they come back after a replay.
    announced_match: Option<u64>,
}

impl Announcer {
    /// Takes the room as of this frame, and returns whether a match has just ended.
    pub(super) fn update(&mut self, room_view: &RoomView) -> bool {
        let is_new = self.phase.replace(room_view.phase) != Some(room_view.phase);
        let turn = room_view.turn.map(|(seat, _)| seat);
        if std::mem::replace(&mut self.turn, turn) != turn
            && turn.is_some_and(|seat| room_view.seats[seat].local.is_some())
        {
            announce(&wording::turn(room_view).unwrap_or_default());
        }
        match room_view.phase {
            DisplayPhase::Countdown { round, seconds: 3 } if is_new => {
                announce(&match room_view.about.has_rounds {
                    true => format!("Round {round} starts in 3 seconds"),
                    false => "The match starts in 3 seconds".into(),
                });
            }
            DisplayPhase::Waiting if is_new => announce(&waiting_for(&room_view.awaited)),
            DisplayPhase::RoundOver(_) if is_new => {
                // The one round of a match ends as the match does, which is announced next.
                let is_news = room_view.has_rounds() || room_view.is_classic();
                let result = wording::round_result(room_view).filter(|_| is_news);
                for sentence in [result, wording::own_place(room_view)].iter().flatten() {
                    announce(sentence);
                }
            }
            DisplayPhase::Results(_) if self.announced_match != Some(room_view.match_key) => {
                self.announced_match = Some(room_view.match_key);
                announce(&wording::headline(room_view));
                return true;
            }
            _ => {}
        }
        false
    }
}
