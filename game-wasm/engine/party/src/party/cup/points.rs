//! What a cup's round is worth: its time limit, its finishing order, the points and the champion.

use parlor_kit::{MAX_SEATS, Outcome, Ranking};

use super::CupSeat;
use crate::party::Party;
use crate::party::rounds::SECOND;

pub(super) const ROUND_TICKS: u16 = 90 * SECOND;

/// Leaders who are still level after this many extra rounds draw lots.
const MAX_TIE_BREAKS: u8 = 3;

impl Party {
    /// Whether this is a cup's round, and has reached its time limit.
    pub(in crate::party) fn is_out_of_time(&self) -> bool {
        self.is_in_cup() && self.cup_ticks_left() == 0
    }

    /// Call this with each new state of the game.
    pub(in crate::party) fn record_survivors(&mut self) {
        for seat in 0..self.seats().len() {
            if self.is_in_cup() && self.is_standing(seat) {
                self.state.seats[seat].cup.survived_ticks = self.match_ticks() as u16;
            }
        }
    }

    /// Of the round that has just ended so, or else has run out of time. A team finishes as one.
    pub(in crate::party) fn finishing_order(&self, outcome: Option<Outcome>) -> Ranking {
        let merit = |seat: usize| {
            let side = self
                .side(seat)
                .map(|it| self.seats()[it].cup.survived_ticks);
            let (score, survival) = (self.side_score(seat), side.max().unwrap_or(0).into());
            match outcome {
                None | Some(Outcome::AllWin | Outcome::AllLose) => [0, score, survival],
                Some(Outcome::Ranked(order)) if !self.has_teams() => {
                    [MAX_SEATS.saturating_sub(order.rank(seat)) as u64, 0, 0]
                }
                Some(outcome) => {
                    let has_won = self.side(seat).any(|it| self.is_winner(outcome, it));
                    [has_won.into(), survival, score]
                }
            }
        };
        let merits = Vec::from_iter((0..self.seats().len()).map(merit));
        Ranking::by(merits.len(), |seat| std::cmp::Reverse(merits[seat]))
    }

    /// Gives each player a point for each whom they have beaten. A seat that has been given up keeps
    /// none.
    pub(in crate::party) fn score_cup_round(&mut self, order: Ranking) {
        let players = self.players();
        for &seat in &players {
            let beaten = players
                .iter()
                .filter(|&&it| order.rank(it) > order.rank(seat));
            let cup = &mut self.state.seats[seat].cup;
            cup.gain = beaten.count() as u8;
            cup.points = cup.points.saturating_add(cup.gain.into());
        }
        for seat in Vec::from_iter(self.given_up_seats()) {
            self.state.seats[seat].cup = CupSeat::default();
        }
        let is_tied = self.cup_leaders().len() > 1;
        let Some(cup) = &mut self.state.cup else {
            return;
        };
        cup.played = cup.played.saturating_add(1);
        if cup.played >= cup.rounds + u8::from(is_tied) * MAX_TIE_BREAKS {
            self.name_champion();
        }
    }

    pub(super) fn name_champion(&mut self) {
        let mut leaders = self.cup_leaders();
        // Someone who has dropped out may have left for good, so a lot is among those who stayed.
        if leaders.iter().any(|&seat| !self.is_abandoned(seat)) {
            leaders.retain(|&seat| !self.is_abandoned(seat));
        }
        if let Some(&seat) = self.state.rng.pick(&leaders) {
            self.state.seats[seat].cup.is_champion = true;
            self.give_trophies(Outcome::Winner(seat));
            if let Some(cup) = &mut self.state.cup {
                cup.is_won_by_lot = leaders.len() > 1;
            }
        }
    }

    pub(in crate::party) fn champion(&self) -> Option<usize> {
        self.seats().iter().position(|seat| seat.cup.is_champion)
    }

    /// The seats with the most points.
    fn cup_leaders(&self) -> Vec<usize> {
        let (mut leaders, points) = (self.players(), |seat: &usize| {
            self.seats()[*seat].cup.points
        });
        let most = leaders.iter().map(points).max();
        leaders.retain(|seat| Some(points(seat)) == most);
        leaders
    }

    /// The seats that can win the cup, which fillers and those that have been given up can't.
    pub(super) fn players(&self) -> Vec<usize> {
        let seats = (0..self.seats().len()).filter(|&seat| !self.seats()[seat].is_filler);
        seats
            .filter(|&seat| self.given_up_seats().all(|it| it != seat))
            .collect()
    }
}
