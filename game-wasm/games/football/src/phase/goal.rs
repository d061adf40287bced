//! Who a goal is credited to.

use serde::{Deserialize, Serialize};

use crate::SECOND;
use crate::footballer::Footballer;
use crate::pitch::Side;

/// A ball that goes in off a defender within this long of an attacker's touch is the attacker's.
const DEFLECTION_TICKS: u16 = 3 * SECOND / 2;

/// A pass counts for a goal that comes within this long of it.
const PASS_TICKS: u16 = 5 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goal {
    /// The side that it counts for.
    pub(crate) side: Side,
    /// A seat, which for an own goal is on the other side.
    pub(crate) scorer: Option<u8>,
    pub(crate) passer: Option<u8>,
}

impl Goal {
    /// The goal that `side` has just scored, from who touched the ball when.
    pub(crate) fn new(side: Side, players: &[Footballer]) -> Self {
        let touch = |(seat, it): (u8, &Footballer)| {
            Some((it.since_touch?, it.side != side, it.number, seat))
        };
        let mut touches: Vec<_> = (0..).zip(players).filter_map(touch).collect();
        touches.sort_unstable();
        let is_attack =
            |&(age, is_defender, ..): &(u16, bool, u8, u8)| !is_defender && age <= DEFLECTION_TICKS;
        let shot = touches.iter().position(is_attack).unwrap_or(0);
        let passer = match touches[shot..] {
            [(_, false, ..), (..=PASS_TICKS, false, _, seat), ..] => Some(seat),
            _ => None,
        };
        Self {
            side,
            scorer: touches.get(shot).map(|&(.., seat)| seat),
            passer,
        }
    }

    pub(crate) fn is_own_goal(self, players: &[Footballer]) -> bool {
        (self.scorer).is_some_and(|seat| players[usize::from(seat)].side != self.side)
    }

    /// Who gets the point: whoever on its side touched the ball last. That holds for an own goal
    /// too, so that a side's points, which Parlor shows, add up to its goals.
    pub(crate) fn point_seat(self, players: &[Footballer]) -> Option<usize> {
        let attackers = (0..players.len()).filter(|&seat| players[seat].side == self.side);
        attackers.min_by_key(|&seat| {
            let player = &players[seat];
            (player.since_touch.unwrap_or(u16::MAX), player.number)
        })
    }

    pub(crate) fn is_valid(self, seats: usize) -> bool {
        let mut named = self.scorer.into_iter().chain(self.passer);
        named.all(|seat| usize::from(seat) < seats)
    }
}
