//! The clock of a game that is played in turns, and when a bot moves in it.

use serde::{Deserialize, Serialize};

use crate::{GameState, SECOND};

/// A bot that answered at once would hide the move before its own.
const BOT_WAIT_TICKS: u16 = 2 * SECOND / 3;

/// The seat that is to move, if one is, and for how many ticks that has been so.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct TurnClock {
    /// How long a turn may take. It is 0 in a game without turns.
    limit_ticks: u16,
    seat: Option<u8>,
    ticks: u16,
}

impl TurnClock {
    pub(super) fn new(seconds: u8) -> Self {
        Self {
            limit_ticks: u16::from(seconds) * SECOND,
            ..Self::default()
        }
    }

    pub(super) fn has_turns(self) -> bool {
        self.limit_ticks > 0
    }

    /// The seat that is to move, and the ticks that it has left.
    pub(super) fn current(self) -> Option<(usize, u16)> {
        Some((
            self.seat?.into(),
            self.limit_ticks.saturating_sub(self.ticks),
        ))
    }

    /// Call this with the first state of a round.
    pub(super) fn restart(&mut self, state: Option<&GameState>) {
        (self.seat, self.ticks) = (None, 0);
        self.run(state);
    }

    /// Call this with each later state of the game.
    pub(super) fn run(&mut self, state: Option<&GameState>) {
        if self.has_turns() {
            let seat = state.and_then(|state| state.whose_turn()?.try_into().ok());
            let is_same = std::mem::replace(&mut self.seat, seat) == seat;
            self.ticks = if is_same {
                self.ticks.saturating_add(1)
            } else {
                0
            };
        }
    }

    /// Whether time has run out for this seat's person. One who is away also runs out of time while
    /// it is nobody's turn, since the game may be waiting for everyone.
    pub(super) fn is_late(self, seat: usize, is_away: bool) -> bool {
        self.has_turns()
            && self.ticks >= self.limit_ticks
            && (is_away || self.seat == Some(seat as u8))
    }

    pub(super) fn lets_bot_move(self, seat: usize) -> bool {
        self.seat
            .is_none_or(|it| it == seat as u8 && self.ticks >= BOT_WAIT_TICKS)
    }
}
