//! The clock of a game that is played in turns, and when a bot moves in it.

use parlor_file::SeatControl;
use parlor_kit::{Input, Level};
use serde::{Deserialize, Serialize};

use super::rounds::SECOND;
use super::{Owner, Party, Phase};

/// A bot that answered at once would hide the move before its own.
const BOT_WAIT_TICKS: u16 = 2 * SECOND / 3;

/// The seat that is to move, if one is, and for how many ticks that has been so.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct TurnClock {
    seat: Option<u8>,
    ticks: u16,
}

impl Party {
    /// While a round runs, the seat that is to move and the ticks that it has left.
    pub fn turn(&self) -> Option<(usize, u16)> {
        let seat = usize::from(self.state.turn.seat?);
        let is_on = self.phase() == Phase::Running && seat < self.seats().len();
        is_on.then(|| (seat, self.turn_ticks_left()))
    }

    pub(super) fn has_turns(&self) -> bool {
        self.state.game.format.turn_seconds > 0
    }

    /// Call this with each new state of the game.
    pub(super) fn run_turn_clock(&mut self) {
        let game = self.game_state().filter(|_| self.has_turns());
        let seat = game.and_then(|game| game.0.whose_turn());
        let seat = seat.and_then(|seat| seat.try_into().ok());
        let (has_turns, turn) = (self.has_turns(), &mut self.state.turn);
        turn.ticks = match std::mem::replace(&mut turn.seat, seat) == seat && has_turns {
            true => turn.ticks.saturating_add(1),
            false => 0,
        };
    }

    /// Who chooses a seat's input on this tick.
    pub(super) fn control_of(&self, index: usize) -> SeatControl {
        let (seat, turn) = (&self.seats()[index], self.state.turn);
        let is_up = turn.seat == Some(index as u8);
        let is_away = self.person_behind(seat.owner).is_some_and(|it| it.away);
        let is_late = self.has_turns() && self.turn_ticks_left() == 0;
        let level = match seat.owner {
            Owner::Bot(level) => level,
            _ if self.is_covered(index) || is_late && (is_up || is_away) => Level::Normal,
            _ => return SeatControl::Person(seat.input),
        };
        match turn.seat.is_none() || is_up && turn.ticks >= BOT_WAIT_TICKS {
            true => SeatControl::Bot(level),
            false => SeatControl::Person(Input::default()),
        }
    }

    fn turn_ticks_left(&self) -> u16 {
        let limit = u16::from(self.state.game.format.turn_seconds) * SECOND;
        limit.saturating_sub(self.state.turn.ticks)
    }
}
