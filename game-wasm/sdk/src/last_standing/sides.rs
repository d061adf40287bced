//! Who plays with whom, and who starts where.

use parlor_kit::{MAX_SEATS, Rng, Setup, Team};
use serde::{Deserialize, Serialize};

/// Who is on whose side, in a game with `Teams::optional(2)` or with no teams. Without teams, every
/// player is a rival of every other.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sides(
    /// A bit for each seat of the second team.
    u8,
);

impl Sides {
    /// The sides of a round. Unless it has two teams of one to four, everyone plays for themselves.
    pub fn new(setup: &Setup) -> Self {
        let second = (0..setup.seats).filter(|seat| setup.team(*seat) == Some(Team::new(1)));
        let sides = Self(second.map(|seat| 1 << seat).sum());
        if sides.is_valid(setup.seats) {
            sides
        } else {
            Self(0)
        }
    }

    /// Whether each team, if there are any, has from one to four of these seats.
    pub fn is_valid(self, seats: usize) -> bool {
        (1..=MAX_SEATS).contains(&seats)
            && u16::from(self.0) < (1 << seats) - 1
            && self.spawn_count(seats) <= MAX_SEATS
    }

    /// Whether the round is played in teams.
    pub fn has_teams(self) -> bool {
        self.0 != 0
    }

    /// A seat's team, or `None` without teams.
    pub fn team(self, seat: usize) -> Option<Team> {
        self.has_teams().then(|| Team::new(self.bit(seat)))
    }

    /// Whether these two play against each other.
    #[inline]
    pub fn are_rivals(self, seat: usize, other: usize) -> bool {
        if self.has_teams() {
            self.bit(seat) != self.bit(other)
        } else {
            seat != other
        }
    }

    /// Whether these are two players of one team.
    pub fn are_friends(self, seat: usize, other: usize) -> bool {
        seat != other && !self.are_rivals(seat, other)
    }

    /// How many spawn points the field needs: one for each seat, or in teams twice as many as the
    /// larger team has players.
    pub fn spawn_count(self, seats: usize) -> usize {
        match self.0.count_ones() as usize {
            0 => seats,
            second => 2 * second.max(seats - second),
        }
    }

    /// Gives each seat the index of a spawn point, at random. One team gets the lowest even indexes
    /// and the other the lowest odd ones, so list your spawn points in pairs that face each other.
    pub fn deal_spawns(self, seats: usize, rng: &mut Rng) -> Vec<usize> {
        let mut order: Vec<_> = (0..seats).collect();
        rng.shuffle(&mut order);
        if !self.has_teams() {
            return order;
        }
        let swap = rng.below(2) as usize;
        let spawn = |seat| {
            let friends = (0..seats).filter(|other| self.are_friends(seat, *other));
            let ahead = friends.filter(|friend| order[*friend] < order[seat]);
            2 * ahead.count() + (self.bit(seat) ^ swap)
        };
        (0..seats).map(spawn).collect()
    }

    #[inline]
    fn bit(self, seat: usize) -> usize {
        usize::from(self.0) >> seat & 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::two_team_setups;

    #[test]
    fn every_seat_of_a_team_gets_each_of_its_spawns_about_as_often() {
        let sides = Sides::new(&Setup::new(5, 0).with_teams(|seat| [1, 0, 0, 1, 0][seat]));
        let mut times = [[0; 6]; 5];
        for seed in 0..1200 {
            for (seat, spawn) in sides.deal_spawns(5, &mut Rng::new(seed)).iter().enumerate() {
                times[seat][*spawn] += 1;
            }
        }
        for (seat, spawns) in [4, 6, 6, 4, 6].into_iter().enumerate() {
            let is_even = |count: &usize| count.abs_diff(1200 / spawns) < 50;
            assert!(times[seat][..spawns].iter().all(is_even), "{times:?}");
        }
    }

    #[test]
    fn every_split_that_parlor_allows_is_kept_and_no_other() {
        for setup in two_team_setups() {
            let sides = Sides::new(&setup);
            assert!((0..setup.seats).all(|seat| sides.team(seat) == setup.team(seat)));
        }
        for (bits, seats) in [(0b11, 2), (0b100, 2), (0b1, 6), (0b1, 1), (0, 0), (0, 99)] {
            assert!(!Sides(bits).is_valid(seats), "{bits:b} for {seats}");
        }
    }
}
