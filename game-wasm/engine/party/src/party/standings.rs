//! What a round's outcome is worth, who is ahead, and who has won the match.

use parlor_kit::Outcome;

use super::{Party, Phase, Seat};

/// Idle players on a fair field die together every time, and would draw for ever.
const MAX_DRAWS_IN_A_ROW: u8 = 5;

impl Party {
    /// A seat's points in this match so far. In a game that is scored by time, they are its best
    /// time in milliseconds, or 0. Between a cup's games they are its points in the cup.
    pub fn points(&self, seat: usize) -> u32 {
        if self.wanted_game().is_none() {
            return self.seats().get(seat).map_or(0, |it| it.cup.points.into());
        }
        let is_unfinished = matches!(self.phase(), Phase::Countdown(_) | Phase::Running);
        let running = self.game_state().filter(|_| is_unfinished);
        self.seats().get(seat).map_or(0, |it| {
            let score = running.map_or(0, |game_state| game_state.0.score(seat));
            match self.state.game.format.is_scored_by_time && it.points.min(score) > 0 {
                true => it.points.min(score),
                false => it.points.saturating_add(score),
            }
        })
    }

    /// The score of all the seats together: the sum of their points, or the best of their times.
    pub fn total_points(&self) -> u32 {
        let points = (0..self.seats().len()).map(|seat| self.points(seat));
        match self.state.game.format.is_scored_by_time {
            true => points.filter(|&time| time > 0).min().unwrap_or(0),
            false => points.fold(0, u32::saturating_add),
        }
    }

    /// Each seat's rank in the match, from 1: by rounds won, then finishing orders, then points.
    /// Equals share a rank. In teams, each has its team's rank among the teams.
    pub fn ranks(&self) -> Vec<usize> {
        let seats = 0..self.seats().len();
        // Each side is counted by its first seat.
        let sides = seats
            .clone()
            .filter(|&seat| self.side(seat).next() == Some(seat));
        let merits = Vec::from_iter(sides.map(|seat| self.merit(seat)));
        let ahead_of = |merit| merits.iter().filter(|&&rival| rival > merit).count();
        seats.map(|seat| ahead_of(self.merit(seat)) + 1).collect()
    }

    /// Whether a seat is among the winners of a round or a match that ended so.
    pub fn is_winner(&self, outcome: Outcome, seat: usize) -> bool {
        match outcome {
            Outcome::Winner(winner) => seat == winner,
            Outcome::Team(team) => self.team_of(seat) == Some(team),
            Outcome::Ranked(ranking) => {
                let mut first = (0..self.seats().len()).filter(|&it| ranking.rank(it) == 1);
                ranking.rank(seat) == 1 && first.all(|it| self.side(seat).any(|mate| mate == it))
            }
            other => other == Outcome::AllWin,
        }
    }

    /// Whether the match has had too many draws in a row to go on.
    pub fn is_ended_by_draws(&self) -> bool {
        self.state.draws_in_a_row >= MAX_DRAWS_IN_A_ROW
    }

    /// Gives out a finished round's points and wins. Returns its outcome as the party shows it: in
    /// teams only a team wins, and an outcome that makes no sense is a draw.
    pub(super) fn score_round(&mut self, outcome: Outcome) -> Outcome {
        let seats = 0..self.seats().len();
        let winner = seats.clone().find(|&seat| self.is_winner(outcome, seat));
        let outcome = match (outcome, winner.and_then(|seat| self.team_of(seat))) {
            (Outcome::AllWin | Outcome::AllLose, _) => outcome,
            (_, Some(team)) => Outcome::Team(team),
            (Outcome::Ranked(_), _) if !self.has_teams() => outcome,
            _ => winner.map_or(Outcome::Draw, Outcome::Winner),
        };
        for index in seats.clone() {
            let (points, has_won) = (self.points(index), self.is_winner(outcome, index));
            let seat = &mut self.state.seats[index];
            (seat.points, seat.wins) = (points, seat.wins.saturating_add(has_won.into()));
            if let Outcome::Ranked(order) = outcome {
                let beaten = seats
                    .clone()
                    .filter(|&it| order.rank(it) > order.rank(index));
                seat.rivals_beaten = seat.rivals_beaten.saturating_add(beaten.count() as u16);
            }
            self.state.team_wins[seat.team.number()] = seat.wins;
        }
        let draws = &mut self.state.draws_in_a_row;
        *draws = winner.map_or(draws.saturating_add(1), |_| 0);
        outcome
    }

    /// How the match has ended, if the last round has ended it, or if this one must.
    pub(super) fn match_outcome(&self) -> Option<Outcome> {
        let seats = self.seats();
        let most_wins = seats.iter().map(|seat| seat.wins).max().unwrap_or(0);
        let is_one_round = seats.len() == 1 || !self.has_rounds();
        let is_over = is_one_round || most_wins >= self.rounds_to_win() || self.is_ended_by_draws();
        match self.phase() {
            Phase::RoundOver(lost @ Outcome::AllLose, _) => Some(lost),
            _ if !is_over => None,
            Phase::RoundOver(won @ Outcome::AllWin, _) => Some(won),
            _ if is_one_round && most_wins == 0 => Some(Outcome::Draw),
            _ => Some(self.sole_leader().map_or(Outcome::Draw, |seat| {
                let team = self.team_of(seat);
                team.map_or(Outcome::Winner(seat), Outcome::Team)
            })),
        }
    }

    /// Whether the match or the cup has had its last round, and given out its trophies.
    pub(super) fn is_decided(&self) -> bool {
        match self.phase() {
            Phase::RoundOver(..) if self.is_in_cup() => self.champion().is_some(),
            Phase::RoundOver(..) => self.match_outcome().is_some(),
            phase => matches!(phase, Phase::Results(_)),
        }
    }

    /// Whether the current round could be the match's last.
    pub(super) fn is_match_point(&self) -> bool {
        let could_win = |wins: u8| wins.saturating_add(1) >= self.rounds_to_win();
        self.seats().iter().any(|seat| could_win(seat.wins))
            || self.state.draws_in_a_row >= MAX_DRAWS_IN_A_ROW - 1
    }

    /// A seat of the one side that is ranked first, unless several are.
    fn sole_leader(&self) -> Option<usize> {
        let ranks = self.ranks();
        let first = (0..ranks.len()).filter(|&seat| ranks[seat] == 1);
        let seat = first.clone().next()?;
        first.eq(self.side(seat)).then_some(seat)
    }

    /// A seat and its team-mates.
    pub(super) fn side(&self, seat: usize) -> impl Iterator<Item = usize> {
        let team = self.team_of(seat);
        let is_mate = move |other| team.is_some() && self.team_of(other) == team;
        (0..self.seats().len()).filter(move |&other| other == seat || is_mate(other))
    }

    /// Of a seat's side. More is better.
    fn merit(&self, seat: usize) -> (u8, u16, u64) {
        let Seat {
            wins,
            rivals_beaten,
            cup,
            ..
        } = self.seats()[seat];
        match self.wanted_game() {
            Some(_) => (wins, rivals_beaten, self.side_score(seat)),
            None => (cup.is_champion.into(), cup.points, 0),
        }
    }

    /// The points of a seat's side, as a number of which more is better.
    pub(super) fn side_score(&self, seat: usize) -> u64 {
        let points = self.side(seat).map(|it| self.points(it));
        let points = match self.state.game.format.is_scored_by_time {
            true => points.map(|time| time.wrapping_neg().into()).max(),
            false => Some(points.map(u64::from).sum()),
        };
        points.unwrap_or(0)
    }
}
