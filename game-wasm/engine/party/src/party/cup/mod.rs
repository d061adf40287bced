//! A cup: short rounds across several games, with points by finishing order and one champion.
//!
//! Each of its rounds is a match of one round. Between them the party is in its lobby, where a
//! member can follow it without having any game.

mod points;
mod stages;

use serde::{Deserialize, Serialize};

use super::{Party, Phase};
use crate::{Command, GameChoice, GameId};

/// The most games in a cup. With more, a full party's snapshot might not fit.
pub const MAX_CUP_GAMES: usize = 32;

/// Points are for beating someone.
pub(super) const MIN_SEATS: usize = 2;

/// About twenty minutes of the built-in games.
const DEFAULT_ROUNDS: u8 = 20;
const MAX_ROUNDS: u8 = 30;

/// As many as there are action keys to vote with.
const MAX_CANDIDATES: usize = 3;

/// The leader's choice of a cup, and how far it has got.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cup {
    /// How many rounds it has, without any that break a tie.
    pub rounds: u8,
    /// How many have ended.
    pub played: u8,
    /// What it is doing.
    pub stage: CupStage,
    /// The games that can be voted for at the table.
    pub candidates: Vec<GameId>,
    /// The game that has just been left out, because it failed or never loaded.
    pub skipped: Option<GameId>,
    /// Whether its champion was drawn from several who had the most points.
    pub is_won_by_lot: bool,
    stage_ticks_left: u16,
    games: Vec<CupGame>,
}

#[derive(Clone, Serialize, Deserialize)]
struct CupGame {
    choice: GameChoice,
    plays: u8,
    is_skipped: bool,
}

/// What a cup is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CupStage {
    /// It has yet to start, or is over.
    #[default]
    Idle,
    /// The next game's goal and controls are shown.
    Introduction,
    /// That game is loading.
    Loading,
    /// A round is being played.
    Round,
    /// The points are shown, and everyone votes on the next game.
    Table,
}

/// One seat's part in a cup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CupSeat {
    /// One for each player that it has beaten in each round.
    pub points: u16,
    /// How many of those are from the last round.
    pub gain: u8,
    /// The game that it wants next.
    pub vote: Option<GameId>,
    pub(super) is_champion: bool,
    /// The last tick of this round on which it was in.
    survived_ticks: u16,
}

impl Cup {
    /// The games that the leader has put in it.
    pub fn games(&self) -> impl Iterator<Item = GameId> {
        self.games.iter().map(|game| game.choice.id)
    }

    pub(super) fn is_valid(&self, phase: Phase) -> bool {
        let fits_phase = match self.stage {
            CupStage::Idle => !phase.is_playing(),
            CupStage::Round => phase.is_playing(),
            _ => phase == Phase::Lobby,
        };
        fits_phase
            && (1..=MAX_ROUNDS).contains(&self.rounds)
            && self.stage_ticks_left <= stages::LONGEST_TICKS
            && self.candidates.len() <= MAX_CANDIDATES
            && self.games.len() <= MAX_CUP_GAMES
            && self.games.iter().all(|game| game.choice.is_valid())
    }

    pub(super) fn max_seats(&self) -> Option<usize> {
        let games = self.games.iter().filter(|game| !game.is_skipped);
        games.map(|game| game.choice.max_seats()).max()
    }

    /// Its games that work, and suit this many players.
    fn playable(&self, players: usize) -> impl Iterator<Item = &CupGame> {
        let suits = move |it: GameChoice| (it.min_seats()..=it.max_seats()).contains(&players);
        let games = self.games.iter();
        games.filter(move |game| !game.is_skipped && suits(game.choice))
    }
}

impl Party {
    /// The cup, if the leader has chosen one.
    pub fn cup(&self) -> Option<&Cup> {
        self.state.cup.as_ref()
    }

    /// Whether a cup has started, and has no champion yet.
    pub fn is_in_cup(&self) -> bool {
        self.cup().is_some_and(|cup| cup.stage != CupStage::Idle)
    }

    /// Whether any of the cup's games suits the number of players.
    pub fn has_cup_game(&self) -> bool {
        let players = self.seats().iter().filter(|seat| !seat.is_filler).count();
        self.cup()
            .is_some_and(|cup| cup.playable(players).next().is_some())
    }

    /// The ticks until the cup moves on by itself. In a round, that is its time limit.
    pub fn cup_ticks_left(&self) -> u16 {
        match self.cup() {
            Some(cup) if cup.stage != CupStage::Round => cup.stage_ticks_left,
            _ => u64::from(points::ROUND_TICKS).saturating_sub(self.match_ticks()) as u16,
        }
    }

    /// Carries out the leader's command, if it is one about the cup.
    pub(super) fn set_up_cup(&mut self, command: Command) {
        match (command, &mut self.state.cup) {
            (Command::Cup, None) => {
                self.state.cup = Some(Cup {
                    rounds: DEFAULT_ROUNDS,
                    played: 0,
                    stage: CupStage::Idle,
                    candidates: Vec::new(),
                    skipped: None,
                    is_won_by_lot: false,
                    stage_ticks_left: 0,
                    games: Vec::new(),
                });
                self.state.options = Default::default();
                self.choose_game(GameChoice::NONE);
            }
            (Command::AddToCup(choice), Some(cup)) => {
                let is_new = cup.games().all(|id| id != choice.id);
                if is_new && choice.is_valid() && cup.games.len() < MAX_CUP_GAMES {
                    cup.games.push(CupGame {
                        choice,
                        plays: 0,
                        is_skipped: false,
                    });
                }
            }
            (Command::RemoveFromCup(id), Some(cup)) => cup.games.retain(|it| it.choice.id != id),
            (Command::CupRounds(rounds), Some(cup)) => cup.rounds = rounds.clamp(1, MAX_ROUNDS),
            _ => {}
        }
    }

    /// Forgets all of a cup but the leader's choices.
    pub(super) fn reset_cup(&mut self) {
        let Some(cup) = &mut self.state.cup else {
            return;
        };
        (cup.stage, cup.played, cup.skipped) = (CupStage::Idle, 0, None);
        cup.is_won_by_lot = false;
        for game in &mut cup.games {
            (game.plays, game.is_skipped) = (0, false);
        }
        for seat in &mut self.state.seats {
            seat.cup = CupSeat::default();
        }
        self.choose_game(GameChoice::NONE);
    }
}
