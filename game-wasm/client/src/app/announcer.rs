//! Tells screen readers when a round is about to start, when it is their turn, and how
//! a round or a match ended.

use parlor_party::CupStage;

use crate::{
    language::t,
    screens::{DisplayPhase, RoomView, announce, cup, wording},
};

#[derive(Default)]
pub(super) struct Announcer {
    /// The phase on the previous frame.
    phase: Option<DisplayPhase>,
    /// The seat that was to move on the previous frame.
    turn: Option<usize>,
    cup_stage: Option<CupStage>,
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
        let stage = room_view.cup.as_ref().map(|cup| cup.stage);
        if std::mem::replace(&mut self.cup_stage, stage) != stage
            && let (Some(CupStage::Introduction), Some(cup)) = (stage, &room_view.cup)
        {
            announce(&cup::heading(room_view, cup));
            announce(&room_view.goal());
        }
        match room_view.phase {
            DisplayPhase::Countdown { round, seconds: 3 } if is_new => {
                announce(&match &room_view.cup {
                    Some(cup) => t!(
                        "Round {round} starts in 3 seconds",
                        cup.played.saturating_add(1)
                    ),
                    None if room_view.about.has_rounds => {
                        t!("Round {round} starts in 3 seconds", round)
                    }
                    None => t!("The match starts in 3 seconds"),
                });
            }
            DisplayPhase::Waiting if is_new => announce(&wording::waiting_for(&room_view.awaited)),
            DisplayPhase::RoundOver(_) if is_new => {
                // The one round of a match ends as the match does, which is announced next.
                let is_news = room_view.has_rounds() || room_view.is_classic() || stage.is_some();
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
