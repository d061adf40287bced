//! The course of a match: countdown, round, its result, and again until someone has won enough.

use parlor_file::{RoundSetup, SeatControl, Step};
use parlor_kit::{Cues, Level, Outcome, Press, Ranking, TICKS_PER_SECOND};

use super::{CupStage, Owner, Party, Phase};

pub(super) const SECOND: u16 = TICKS_PER_SECOND as u16;

pub(super) const COUNTDOWN_TICKS: u16 = 3 * SECOND;

/// Long enough to see who won, and why.
pub(super) const ROUND_OVER_TICKS: u16 = 2 * SECOND;

/// How long a public party waits for more people, or shows its results.
pub(super) const AUTO_START_TICKS: u16 = 15 * SECOND;

impl Party {
    pub(super) fn play(&mut self) -> Cues {
        let mut cues = Cues::default();
        let phase = self.phase();
        match phase {
            _ if self.is_failing || self.wait() => {}
            Phase::Lobby if self.is_in_cup() => self.run_cup_stage(),
            _ if self.wait_for_game() => {}
            Phase::Lobby | Phase::Results(_) => self.count_down_to_start(),
            Phase::Countdown(0 | 1) => self.state.phase = Phase::Running,
            Phase::Countdown(left) => self.state.phase = Phase::Countdown(left - 1),
            Phase::Running => {
                cues = self.run_round();
                self.forget_presses(|_| true);
            }
            Phase::RoundOver(_, 0 | 1) => self.after_round(),
            Phase::RoundOver(outcome, left) => {
                self.state.phase = Phase::RoundOver(outcome, left - 1)
            }
        }
        // A direction chosen during the countdown is meant for the start.
        let starting = matches!(self.phase(), Phase::Countdown(_) | Phase::Running);
        self.forget_presses(|press| !(starting && matches!(press, Press::Turn(_))));
        cues
    }

    pub(super) fn start_match(&mut self) {
        // A lone player's match is one round, so there is nothing to carry on from.
        self.state.has_failed &= self.seats().len() > 1;
        self.state.load_wait = None;
        self.return_to_lobby();
        if self.seats().len() < self.state.game.min_seats() {
            return;
        }
        self.count_choice();
        let state = &mut self.state;
        (state.starts_in, state.match_key) = (None, state.rng.seed().max(1));
        state.has_failed = false;
        state.match_start = state.progress.played_ticks;
        state
            .people
            .iter_mut()
            .for_each(|person| person.ready = false);
        self.set_cup_stage(CupStage::Round, 0);
        self.start_round();
    }

    pub(super) fn return_to_lobby(&mut self) {
        let state = &mut self.state;
        if state.phase != Phase::Lobby {
            state.starts_in = None;
        }
        (state.phase, state.pause) = (Phase::Lobby, None);
        if !state.has_failed {
            (state.round, state.draws_in_a_row, state.team_wins) = Default::default();
            for seat in &mut state.seats {
                (seat.wins, seat.rivals_beaten, seat.points, seat.was_covered) = (0, 0, 0, false);
            }
        }
        (self.game_state, self.is_failing) = (None, false);
        self.seat_in_lobby();
    }

    /// A public party starts by itself, so that nobody who is idle or in another tab keeps a
    /// stranger waiting. Bots cover for them, and fill the seats that the game can't do without.
    fn count_down_to_start(&mut self) {
        let has_game = self.cup().is_none() || self.has_cup_game();
        let can_start = self.is_public() && has_game && self.is_match_wanted();
        let left = self.starts_in().unwrap_or(AUTO_START_TICKS);
        self.state.starts_in = can_start.then(|| left.saturating_sub(1));
        if can_start && left <= 1 {
            self.return_to_lobby();
            for _ in self.seats().len()..self.min_seats() {
                self.add_seat(Owner::Bot(Level::Normal));
            }
            self.start();
        }
    }

    /// Whether a public party has two people, of whom one is waiting to play. After a match, those
    /// who are away have probably gone, so someone who is left alone must be ready or a newcomer.
    fn is_match_wanted(&self) -> bool {
        let people = self.people().iter().filter(|it| it.local_players > 0);
        let mut present = people.clone().filter(|it| !it.away);
        match (present.next(), present.next()) {
            (Some(alone), None) if people.count() >= 2 => {
                self.phase() == Phase::Lobby || alone.ready || !self.is_seated(alone.id)
            }
            (_, second) => second.is_some(),
        }
    }

    pub(super) fn count_finished_round(&mut self) {
        let progress = &mut self.state.progress;
        progress.finished_rounds = progress.finished_rounds.saturating_add(1);
    }

    pub(super) fn count_choice(&mut self) {
        let progress = &mut self.state.progress;
        progress.choices = progress.choices.saturating_add(1);
    }

    fn start_round(&mut self) {
        self.state.round = self.round().saturating_add(1);
        self.state.phase = Phase::Countdown(COUNTDOWN_TICKS);
        self.reset_game_state();
    }

    pub(super) fn reset_game_state(&mut self) {
        self.state.round_key = self.state.rng.seed();
        let seats = 0..self.seats().len();
        let setup = RoundSetup {
            seats: seats.len() as u8,
            seed: self.round_key(),
            teams: seats.filter_map(|seat| self.team_of(seat)).collect(),
            options: self.state.options,
            time_limit_ticks: self.is_in_cup().then(|| self.cup_ticks_left().into()),
        };
        let rules = self.catalog.rules(self.game());
        self.game_state = rules.and_then(|rules| rules.start(&setup).ok());
        self.is_failing = self.game_state.is_none();
        self.state.turn = Default::default();
        self.run_turn_clock();
    }

    fn run_round(&mut self) -> Cues {
        let step = self.start_step();
        if let Some(deferred) = &mut self.deferred_steps {
            deferred.push(step);
            return Cues::default();
        }
        let Some(game) = &mut self.game_state else {
            return Cues::default();
        };
        let cues = game.run(&[step]);
        self.is_failing = cues.is_err();
        let outcome = game.outcome();
        self.record_survivors();
        if let Some(outcome) = outcome {
            self.end_round(outcome, self.finishing_order(Some(outcome)));
        } else if self.is_out_of_time() {
            let order = self.finishing_order(None);
            self.end_round(Outcome::Ranked(order), order);
        } else if !self.is_failing {
            self.run_turn_clock();
        }
        cues.ok().and_then(|mut it| it.pop()).unwrap_or_default()
    }

    /// Counts a tick of play, and returns what the game needs to run it.
    fn start_step(&mut self) -> Step {
        let progress = &mut self.state.progress;
        progress.played_ticks = progress.played_ticks.saturating_add(1);
        let (mut controls, mut people) = (Vec::with_capacity(self.seats().len()), 0);
        for index in 0..self.seats().len() {
            let (control, owner) = (self.control_of(index), self.seats()[index].owner);
            people |= u8::from(self.person_behind(owner).is_some()) << index;
            let seat = &self.seats()[index];
            if !seat.was_covered && !seat.is_bot() && matches!(control, SeatControl::Bot(_)) {
                let total = self.total_points();
                let seat = &mut self.state.seats[index];
                (seat.was_covered, seat.total_before_cover) = (true, total);
            }
            controls.push(control);
        }
        let people = (!self.people().is_empty()).then_some(people);
        Step { controls, people }
    }

    fn end_round(&mut self, outcome: Outcome, order: Ranking) {
        self.count_finished_round();
        self.state.phase = Phase::RoundOver(self.score_round(outcome), ROUND_OVER_TICKS);
        // With the round and not after it, so that no state with this round lacks the trophy.
        match self.cup() {
            Some(_) => self.score_cup_round(order),
            None => self.give_trophies(self.match_outcome().unwrap_or(Outcome::Draw)),
        }
    }

    pub(super) fn give_trophies(&mut self, outcome: Outcome) {
        for seat in 0..self.seats().len() {
            let has_won = self.is_winner(outcome, seat);
            let trophies = &mut self.state.seats[seat].trophies;
            *trophies = trophies.saturating_add(has_won.into());
        }
    }

    fn after_round(&mut self) {
        match self.match_outcome() {
            _ if self.is_in_cup() => self.leave_cup_game(),
            Some(outcome) => self.state.phase = Phase::Results(outcome),
            None => {
                self.seat_for_next_round();
                self.start_round();
            }
        }
    }

    fn forget_presses(&mut self, is_spent: impl Fn(Press) -> bool) {
        for seat in &mut self.state.seats {
            seat.input.press.take_if(|press| is_spent(*press));
        }
    }
}
