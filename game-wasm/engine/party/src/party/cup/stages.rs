//! The course of a cup: a game's introduction, its round, the table with its vote, and again. Each
//! stage ends by itself.

use parlor_kit::Outcome;

use super::{CupGame, CupStage, MAX_CANDIDATES, MIN_SEATS};
use crate::party::rounds::SECOND;
use crate::party::{Party, Phase};
use crate::{GameId, PersonId};

/// Long enough to read a goal and the controls aloud. Later rounds of the game only name it.
const INTRODUCTION_TICKS: u16 = 9 * SECOND;
const REMINDER_TICKS: u16 = 2 * SECOND;

/// A game that no host has loaded by then is left out.
const LOADING_TICKS: u16 = 20 * SECOND;

/// The table stays for the first of these, and for the second once everyone has voted.
const TABLE_TICKS: u16 = 12 * SECOND;
const VOTED_TICKS: u16 = 3 * SECOND;

pub(super) const LONGEST_TICKS: u16 = LOADING_TICKS;

impl Party {
    pub(in crate::party) fn start_cup(&mut self) {
        self.reset_cup();
        self.return_to_lobby();
        if self.seats().len() >= self.min_seats() && self.has_cup_game() {
            self.state.starts_in = None;
            self.draw_candidates(None);
            self.enter_cup_game();
        }
    }

    /// Spends a tick between rounds.
    pub(in crate::party) fn run_cup_stage(&mut self) {
        if self.lacks_rivals() {
            return self.end_cup();
        }
        self.wait_for_game();
        let Some(cup) = &mut self.state.cup else {
            return;
        };
        cup.stage_ticks_left = cup.stage_ticks_left.saturating_sub(1);
        match (cup.stage, cup.stage_ticks_left) {
            (CupStage::Introduction, 0) => {
                self.set_cup_stage(CupStage::Loading, LOADING_TICKS);
                self.request_match();
            }
            (CupStage::Loading, 0) => self.skip_cup_game(),
            (CupStage::Table, 0) => self.enter_cup_game(),
            _ => {}
        }
    }

    pub(in crate::party) fn vote(&mut self, id: PersonId, local: u8, game: GameId) {
        let is_open =
            |cup: &super::Cup| cup.stage == CupStage::Table && cup.candidates.contains(&game);
        let Some(seat) = self
            .seat_of(id, local)
            .filter(|_| self.cup().is_some_and(is_open))
        else {
            return;
        };
        self.state.seats[seat].cup.vote = Some(game);
        let mut undecided = self.seats().iter().filter(|seat| seat.cup.vote.is_none());
        if undecided.all(|seat| self.person_behind(seat.owner).is_none_or(|it| it.away)) {
            self.set_cup_stage(CupStage::Table, self.cup_ticks_left().min(VOTED_TICKS));
        }
    }

    /// Goes on without the current game, for the rest of this cup.
    pub(in crate::party) fn skip_cup_game(&mut self) {
        let id = self.game();
        self.change_cup_game(id, |game| game.is_skipped = true);
        self.state
            .cup
            .iter_mut()
            .for_each(|cup| cup.skipped = Some(id));
        self.leave_cup_game();
    }

    /// Goes to the table, or to the results.
    pub(in crate::party) fn leave_cup_game(&mut self) {
        if self.champion().is_some() {
            return self.end_cup();
        }
        let last = self.game();
        self.state.load_wait = None;
        self.set_cup_stage(CupStage::Table, TABLE_TICKS);
        // A big screen that is being waited for still is.
        let pause = self.state.pause.take();
        self.return_to_lobby();
        self.state.pause = pause;
        self.draw_candidates(Some(last));
        if self.lacks_rivals() || !self.has_cup_game() {
            self.end_cup();
        }
    }

    pub(in crate::party) fn set_cup_stage(&mut self, stage: CupStage, ticks: u16) {
        if let Some(cup) = &mut self.state.cup {
            (cup.stage, cup.stage_ticks_left) = (stage, ticks);
        }
    }

    /// Takes the playable game with the most votes. With none cast, that is any candidate.
    fn enter_cup_game(&mut self) {
        let (seats, rng) = (&self.state.seats, &mut self.state.rng);
        let Some(cup) = &mut self.state.cup else {
            return;
        };
        let favour = |id| {
            let votes = seats.iter().filter(|seat| seat.cup.vote == Some(id));
            (votes.count(), cup.candidates.contains(&id))
        };
        let playable = cup.playable(seats.len());
        let drawn = playable.map(|it| ((favour(it.choice.id), rng.seed()), it.choice, it.plays));
        let Some((_, choice, plays)) = drawn.max_by_key(|it| it.0) else {
            return self.end_cup();
        };
        cup.skipped = None;
        self.change_cup_game(choice.id, |game| game.plays = game.plays.saturating_add(1));
        for seat in &mut self.state.seats {
            (seat.cup.vote, seat.cup.gain, seat.cup.survived_ticks) = (None, 0, 0);
        }
        let ticks = if plays == 0 {
            INTRODUCTION_TICKS
        } else {
            REMINDER_TICKS
        };
        self.set_cup_stage(CupStage::Introduction, ticks);
        self.choose_game(choice);
        self.deal_teams(true);
    }

    /// The least played games, at random among equals. The `last` one comes only if it is alone.
    fn draw_candidates(&mut self, last: Option<GameId>) {
        let (players, rng) = (self.state.seats.len(), &mut self.state.rng);
        let Some(cup) = &mut self.state.cup else {
            return;
        };
        cup.candidates.clear();
        while cup.candidates.len() < MAX_CANDIDATES {
            let is_wanted = |id| {
                !cup.candidates.contains(&id) && (Some(id) != last || cup.candidates.is_empty())
            };
            let left = cup.playable(players).filter(|it| is_wanted(it.choice.id));
            let drawn = left.map(|it| {
                (
                    Some(it.choice.id) == last,
                    it.plays,
                    rng.seed(),
                    it.choice.id,
                )
            });
            let Some((.., id)) = drawn.min() else { return };
            cup.candidates.push(id);
        }
    }

    fn lacks_rivals(&self) -> bool {
        self.players().len() < MIN_SEATS
    }

    /// Shows the results. A cup that ends early has a champion too, if it has had any round or only
    /// one player has stayed.
    pub(in crate::party) fn end_cup(&mut self) {
        self.keep_cup_players();
        self.set_cup_stage(CupStage::Idle, 0);
        let is_earned = self.lacks_rivals() || self.cup().is_some_and(|cup| cup.played > 0);
        if self.champion().is_none() && is_earned {
            self.name_champion();
            // So that recovery prefers the party that has the trophy.
            self.count_finished_round();
        }
        (self.game_state, self.is_failing, self.state.pause) = (None, false, None);
        (self.state.starts_in, self.state.load_wait) = (None, None);
        match self.champion() {
            Some(seat) => self.state.phase = Phase::Results(Outcome::Winner(seat)),
            None => self.return_to_lobby(),
        }
    }

    fn change_cup_game(&mut self, id: GameId, change: fn(&mut CupGame)) {
        let games = self.state.cup.iter_mut().flat_map(|cup| &mut cup.games);
        games.filter(|game| game.choice.id == id).for_each(change);
    }
}
