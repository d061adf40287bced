//! For a game that the last player standing wins, or the last of two teams.
//!
//! Keep a [`Sides`] and an [`Ending`] in the state, and call both their `is_valid` from the game's.
//!
//! ```
//! use parlor_sdk::last_standing::{END_DELAY_TICKS, Ending, Sides};
//! use parlor_sdk::{Outcome, Setup};
//!
//! let (sides, mut ending) = (Sides::new(&Setup::new(3, 0)), Ending::default());
//! for _ in 0..=END_DELAY_TICKS {
//!     ending.tick([false, true, false].into_iter(), sides);
//! }
//! assert_eq!(ending.outcome(), Some(Outcome::Winner(1)));
//! ```

mod sides;

use std::cmp::Ordering;

use parlor_kit::{Outcome, Team};
use serde::{Deserialize, Serialize};

pub use sides::Sides;

/// The pause between the last knockout and the end of the round. It is long enough for the loser to
/// vanish, and too short to feel like a wait.
pub const END_DELAY_TICKS: u8 = 40;

/// Decides who has won, and ends the round [`END_DELAY_TICKS`] later.
///
/// If everyone who is left goes out on one tick, the team that had more players left wins.
/// Between equal teams, or without teams, that is a draw.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ending {
    /// The result, once it is certain, and the ticks since then.
    result: Option<(Outcome, u8)>,
    /// The team with more players left.
    larger_team: Option<Team>,
}

impl Ending {
    /// Call at the end of every tick, with whether each seat is still in. A lone player plays on
    /// until they are out.
    pub fn tick(&mut self, standing: impl ExactSizeIterator<Item = bool>, sides: Sides) {
        if let Some((_, waited)) = &mut self.result {
            *waited = waited.saturating_add(1);
            return;
        }
        let has_rivals = standing.len() > 1;
        let mut left = standing.enumerate().filter(|(_, is_in)| *is_in);
        let Some((seat, _)) = left.next() else {
            return self.decide(self.larger_team.map_or(Outcome::Draw, Outcome::Team));
        };
        let (mut friends, mut rivals, mut rival_team) = (1, 0, None);
        for (other, _) in left {
            if sides.are_rivals(seat, other) {
                (rivals, rival_team) = (rivals + 1, sides.team(other));
            } else {
                friends += 1;
            }
        }
        self.larger_team = match friends.cmp(&rivals) {
            Ordering::Greater => sides.team(seat),
            Ordering::Equal => None,
            Ordering::Less => rival_team,
        };
        if has_rivals && rivals == 0 {
            self.decide(win(seat, sides));
        }
    }

    /// Sets the result for a reason of your own, unless there already is one.
    pub fn decide(&mut self, outcome: Outcome) {
        self.result.get_or_insert((outcome, 0));
    }

    /// Whether the result is certain. It never changes after that, so let nobody else go out.
    pub fn is_decided(&self) -> bool {
        self.result.is_some()
    }

    /// Whether this seat or its team has won, from the moment that it is certain.
    pub fn is_won_by(&self, seat: usize, sides: Sides) -> bool {
        self.result
            .is_some_and(|(outcome, _)| outcome == win(seat, sides))
    }

    /// The result, once the pause is over. Return it from [`Game::outcome`](crate::Game::outcome).
    pub fn outcome(&self) -> Option<Outcome> {
        let (outcome, waited) = self.result?;
        (waited >= END_DELAY_TICKS).then_some(outcome)
    }

    /// Whether the result is one that these seats and sides can have. Check the sides first.
    pub fn is_valid(&self, seats: usize, sides: Sides) -> bool {
        let is_possible = |outcome| {
            outcome == Outcome::Draw || (0..seats).any(|seat| outcome == win(seat, sides))
        };
        self.result.is_none_or(|(outcome, _)| is_possible(outcome))
            && self.larger_team.map(Outcome::Team).is_none_or(is_possible)
    }
}

fn win(seat: usize, sides: Sides) -> Outcome {
    sides
        .team(seat)
        .map_or(Outcome::Winner(seat), Outcome::Team)
}

#[cfg(test)]
mod tests {
    use parlor_kit::Setup;

    use super::*;

    #[test]
    fn when_all_go_out_together_the_team_that_had_more_left_wins() {
        let alone = Setup::new(4, 0);
        let teams = Setup::new(4, 0).with_teams(|seat| seat % 2);
        for (setup, left, outcome) in [
            (
                teams,
                [true, true, true, false],
                Outcome::Team(Team::new(0)),
            ),
            (
                teams,
                [true, true, false, true],
                Outcome::Team(Team::new(1)),
            ),
            (teams, [true, true, false, false], Outcome::Draw),
            (alone, [true, true, true, false], Outcome::Draw),
        ] {
            let (mut ending, sides) = (Ending::default(), Sides::new(&setup));
            ending.tick(left.into_iter(), sides);
            for _ in 0..=END_DELAY_TICKS {
                assert_eq!(ending.outcome(), None);
                ending.tick([false; 4].into_iter(), sides);
            }
            assert_eq!(ending.outcome(), Some(outcome));
        }
    }
}
