//! What the leader has chosen for the next match.

use parlor_file::OptionValues;
use serde::{Deserialize, Serialize};

use crate::{Command, GameChoice};

/// The most round wins that a match can be played to.
pub const MAX_ROUNDS: u8 = 9;

const DEFAULT_ROUNDS: u8 = 3;

/// The game, and how to play it. In a cup, the game is the one that the cup has come to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Choices {
    /// How many round wins take the match.
    pub rounds_to_win: u8,
    /// Whether the party is open to strangers, and so starts its matches by itself.
    pub is_public: bool,
    pub(crate) game: GameChoice,
    pub(crate) options: OptionValues,
    /// It counts only in the games that can be played with teams or without.
    wants_teams: bool,
}

impl Choices {
    pub(crate) fn new() -> Self {
        Self {
            rounds_to_win: DEFAULT_ROUNDS,
            is_public: false,
            game: GameChoice::NONE,
            options: OptionValues::default(),
            wants_teams: false,
        }
    }

    /// How many teams the match has, or 0. A cup has teams only in the games that need them.
    pub(crate) fn team_count(&self, is_cup: bool) -> usize {
        let format = self.game.format;
        match format.are_teams_optional && (is_cup || !self.wants_teams) {
            true => 0,
            false => format.teams.into(),
        }
    }

    /// Carries out the leader's command, if it is one about the options.
    pub(crate) fn handle_command(&mut self, command: Command) {
        match command {
            Command::Rounds(rounds) => self.rounds_to_win = rounds.clamp(1, MAX_ROUNDS),
            Command::Option(index, value)
                if let Some(it) = self.options.get_mut(usize::from(index)) =>
            {
                *it = Some(value);
            }
            Command::PlayInTeams(wants_teams) => self.wants_teams = wants_teams,
            _ => {}
        }
    }

    pub(crate) fn clear_options(&mut self) {
        self.options = OptionValues::default();
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.game.is_valid() && (1..=MAX_ROUNDS).contains(&self.rounds_to_win)
    }
}
