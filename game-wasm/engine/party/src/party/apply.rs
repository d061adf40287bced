//! Applies one tick's changes to a party. A change that makes no sense does nothing.

use parlor_kit::{Cues, MAX_OPTIONS};

use super::{MAX_LOCAL_PLAYERS, MAX_ROUNDS, Owner, Party, Phase};
use crate::change::{Action, Change, Command};
use crate::game::GameChoice;

impl Party {
    /// Runs the next tick, and returns its sounds and effects.
    pub fn advance(&mut self, changes: &[Change]) -> Cues {
        self.state.progress.tick += 1;
        for change in changes {
            self.apply(change);
        }
        if self.phase() == Phase::Lobby && !changes.is_empty() {
            self.seat_in_lobby();
            let is_arrival = |it: &Change| matches!(it, Change::Join(..) | Change::Public(true));
            if changes.iter().any(is_arrival) && self.is_full_of_people() {
                self.state.starts_in = Some(0);
            }
        }
        self.play()
    }

    /// Runs up to 255 ticks with one call into the game, and returns the cues of each. The result is
    /// that of [`advance`](Self::advance) with each tick's `changes`. `None`, with nothing changed,
    /// unless this round runs through them all, and has no turn clock to keep between them. It is
    /// for prediction, and leaves out a cup's record of who has survived how long.
    pub fn advance_together(
        &mut self,
        ticks: u8,
        changes: impl Fn(&Self) -> Vec<Change>,
    ) -> Option<Vec<Cues>> {
        if self.phase() != Phase::Running || self.has_turns() || ticks == 0 {
            return None;
        }
        let mut ahead = self.clone();
        ahead.deferred_steps = Some(Vec::new());
        for _ in 0..ticks {
            ahead.advance(&changes(&ahead));
        }
        let steps = ahead
            .deferred_steps
            .take()
            .filter(|_| !ahead.is_out_of_time());
        let steps = steps.filter(|steps| steps.len() == usize::from(ticks))?;
        let game = ahead.game_state.as_mut()?;
        let cues = game.run(&steps).ok().filter(|_| game.outcome().is_none())?;
        *self = ahead;
        Some(cues)
    }

    fn apply(&mut self, change: &Change) {
        let people = &mut self.state.people;
        match *change {
            Change::Act(index, action) => self.act(index.into(), action),
            Change::Join(id, ref name) => self.join(id, name),
            Change::Rename(index, ref name) => {
                if let Some(person) = people.get_mut(usize::from(index)) {
                    person.rename(name);
                }
            }
            Change::Leave {
                person,
                keeps_seats,
            } => self.leave(person.into(), keeps_seats),
            Change::Away(index, away) => self.set_away(index.into(), away),
            Change::Screen(id, is_screen) => self.set_screen(id, is_screen),
            Change::HasGame(index, game) => {
                if let Some(person) = people.get_mut(usize::from(index)) {
                    person.has_game = game == Some(self.state.game.id);
                }
            }
            Change::Begin if self.is_loading() => self.start_match(),
            Change::Begin => {}
            Change::Fail => self.fail(),
            Change::Public(public) => self.state.public = public,
            Change::Pause(ref wait_for) => self.pause(wait_for),
        }
    }

    fn act(&mut self, index: usize, action: Action) {
        let Some(person) = self.state.people.get_mut(index) else {
            return;
        };
        person.actions += 1;
        match action {
            Action::Input(local, input) => {
                let id = person.id;
                if let Some(seat) = self.seat_of(id, local) {
                    let held = &mut self.state.seats[seat].input;
                    let press = input.press.or(held.press);
                    *held = input;
                    held.press = press;
                }
            }
            Action::Command(Command::Ready(ready)) => person.ready = ready,
            Action::Command(Command::LocalPlayers(count)) => {
                person.local_players = count.clamp((!person.is_screen).into(), MAX_LOCAL_PLAYERS);
            }
            Action::Command(Command::JoinTeam(local, team)) => {
                let id = person.id;
                // After a game's failure the teams stay, since their scores do.
                let is_open =
                    self.phase() == Phase::Lobby && !self.has_failed() && !self.is_in_cup();
                if let Some(seat) = self.seat_of(id, local).filter(|_| is_open) {
                    self.move_to_team(seat, team, false);
                }
            }
            Action::Command(Command::Vote(local, game)) => {
                let id = person.id;
                self.vote(id, local, game);
            }
            Action::Command(command) => {
                if command == Command::Lobby || !self.is_under_way() {
                    self.choose(command);
                }
            }
            Action::Nothing => {}
        }
    }

    /// Carries out one of the leader's commands, nearly all of which first return to the lobby.
    fn choose(&mut self, command: Command) {
        self.count_choice();
        let has_standings = self.is_in_cup() && self.cup().is_some_and(|cup| cup.played > 0);
        let command = match command {
            Command::Lobby if has_standings => return self.end_cup(),
            Command::Version(_) if self.cup().is_some() => return,
            Command::Version(game) if game.format == self.state.game.format => {
                return self.choose_game(game);
            }
            Command::Version(game) => Command::Game(game),
            command => command,
        };
        let is_other_match = matches!(
            command,
            Command::Game(_)
                | Command::Cup
                | Command::Rounds(_)
                | Command::Option(..)
                | Command::PlayInTeams(_)
                | Command::MoveToTeam(..)
                | Command::ShuffleTeams
                | Command::BalanceTeams
                | Command::Lobby
        );
        if is_other_match {
            (self.state.has_failed, self.state.load_wait) = (false, None);
        }
        self.reset_cup();
        self.return_to_lobby();
        let teams = (self.teams().len(), self.team_capacity());
        self.set_up(command);
        if teams != (self.teams().len(), self.team_capacity()) {
            // First, since a game with fewer seats leaves some people without one.
            self.seat_in_lobby();
            self.deal_teams(false);
        }
    }

    fn set_up(&mut self, command: Command) {
        let seat = |look| self.seats().iter().position(|seat| seat.look == look);
        let bot = |look| seat(look).filter(|&seat| self.seats()[seat].is_bot());
        match command {
            Command::AddBot(level) => {
                self.stop_filling_teams();
                self.add_seat(Owner::Bot(level));
            }
            Command::RemoveBot(look) if let Some(seat) = bot(look) => {
                self.stop_filling_teams();
                self.state.seats.remove(seat);
            }
            Command::BotLevel(look, level) if let Some(seat) = bot(look) => {
                self.state.seats[seat].owner = Owner::Bot(level);
                if self.seats()[seat].is_filler {
                    self.state.filler_level = level;
                }
            }
            Command::Game(game) if game.is_valid() => {
                if game.id != self.game() {
                    self.state.options = Default::default();
                }
                self.state.cup = None;
                self.choose_game(game);
            }
            Command::Rounds(rounds) => self.state.rounds_to_win = rounds.clamp(1, MAX_ROUNDS),
            Command::Option(index, value) if usize::from(index) < MAX_OPTIONS => {
                self.state.options[usize::from(index)] = Some(value);
            }
            Command::PlayInTeams(wants_teams) => self.state.wants_teams = wants_teams,
            Command::MoveToTeam(look, team) if let Some(seat) = seat(look) => {
                self.move_to_team(seat, team, true);
            }
            Command::ShuffleTeams => self.deal_teams(true),
            Command::BalanceTeams => self.balance_teams(),
            Command::Start => self.start(),
            command => self.set_up_cup(command),
        }
    }

    pub(super) fn choose_game(&mut self, game: GameChoice) {
        if std::mem::replace(&mut self.state.game, game).id != game.id {
            for person in &mut self.state.people {
                person.has_game = false;
            }
        }
    }
}
