//! What the screens show of a room, ready to paint: every name sanitized and unique, every picture
//! validated.

use parlor_kit::{About, Color, Level, Look, Outcome, TICKS_PER_SECOND, Team};
use parlor_party::{Cup, CupSeat, CupStage, GameId, NextSeat, Party, Phase};
use parlor_wire::Settings;

use super::Side;
use crate::{
    games::LoadState,
    language::{self, t},
    picture::Picture,
    role::Role,
};

pub(crate) struct RoomView {
    /// The party's game.
    pub(crate) about: &'static About,
    pub(crate) load_state: LoadState,
    pub(crate) role: Role,
    pub(crate) has_big_screen: bool,
    pub(crate) cup: Option<CupView>,
    /// The fewest players with which the match or the cup can start.
    pub(crate) min_seats: usize,
    /// How many would play a match that started now.
    pub(crate) next_players: usize,
    /// The name of the game whose card is marked. A leader's choice shows before the party has it.
    pub(crate) chosen: &'static str,
    /// While a match waits for its game to load, the names of the players who lack it.
    pub(crate) still_loading: Option<Vec<String>>,
    /// Whether the party is in its lobby because its game failed.
    pub(crate) has_failed: bool,
    pub(crate) rounds_to_win: u8,
    /// The value of each of the game's options.
    pub(crate) options: Vec<u8>,
    /// 0 if everyone plays for themselves.
    pub(crate) team_count: usize,
    pub(crate) team_capacity: usize,
    /// Whether the Teams switch is on. A leader's choice shows before the party has it.
    pub(crate) wants_teams: bool,
    /// The seat that is to move, and the whole seconds that it has left.
    pub(crate) turn: Option<(usize, u32)>,
    /// Different for each match.
    pub(crate) match_key: u64,
    pub(crate) phase: DisplayPhase,
    pub(crate) seats: Vec<SeatView>,
    /// How many play on this device, seated or not.
    pub(crate) locals: usize,
    /// Every member, oldest first.
    pub(crate) members: Vec<MemberView>,
    /// `None` with no connection.
    pub(crate) settings: Option<Settings>,
    /// Whether this member is the leader.
    pub(crate) leads: bool,
    /// The names of those for whom an interrupted match is waiting.
    pub(crate) awaited: Vec<String>,
    /// Seconds until a public room starts by itself.
    pub(crate) starts_in: Option<u32>,
    /// When this member will play, while it watches a match.
    pub(crate) next_seat: Option<NextSeat>,
    pub(crate) is_ended_by_draws: bool,
}

#[derive(Default, PartialEq)]
pub(crate) struct CupView {
    pub(crate) games: Vec<GameId>,
    /// Whether any of them suits the number of players.
    pub(crate) has_game: bool,
    pub(crate) rounds: u8,
    pub(crate) played: u8,
    pub(crate) stage: CupStage,
    /// Of the stage.
    pub(crate) seconds_left: u32,
    /// At the table the candidates, and otherwise the round's game.
    pub(crate) next_games: Vec<GameId>,
    pub(crate) skipped: Option<GameId>,
    pub(crate) is_won_by_lot: bool,
}

impl CupView {
    pub(crate) fn of(party: &Party, cup: &Cup) -> Self {
        Self {
            games: cup.games().collect(),
            has_game: party.has_cup_game(),
            rounds: cup.rounds,
            played: cup.played,
            stage: cup.stage,
            seconds_left: u32::from(party.cup_ticks_left()).div_ceil(TICKS_PER_SECOND),
            next_games: party
                .wanted_game()
                .map_or_else(|| cup.candidates.clone(), |it| vec![it]),
            skipped: cup.skipped,
            is_won_by_lot: cup.is_won_by_lot,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DisplayPhase {
    Lobby,
    /// For players to return after an interruption.
    Waiting,
    Countdown {
        round: u16,
        seconds: u32,
    },
    /// The first instant of a round.
    Go,
    Playing,
    RoundOver(Outcome),
    Results(Outcome),
}

impl DisplayPhase {
    pub(crate) fn of(phase: Phase, round: u16) -> Self {
        match phase {
            Phase::Lobby => Self::Lobby,
            Phase::Countdown(ticks) => Self::Countdown {
                round,
                seconds: Self::seconds(ticks),
            },
            Phase::Running => Self::Playing,
            Phase::RoundOver(outcome, _) => Self::RoundOver(outcome),
            Phase::Results(outcome) => Self::Results(outcome),
        }
    }

    /// The number that a countdown shows with this many ticks to go.
    pub(crate) fn seconds(ticks: u16) -> u32 {
        u32::from(ticks).div_ceil(TICKS_PER_SECOND).max(1)
    }
}

#[derive(PartialEq, Hash)]
pub(crate) struct SeatView {
    pub(crate) name: String,
    pub(crate) picture: Picture,
    pub(crate) look: Look,
    pub(crate) team: Option<Team>,
    pub(crate) bot: Option<Level>,
    /// Whether it is a bot that is only there to even out the teams.
    pub(crate) is_filler: bool,
    /// The index among this device's players, if it is one of them.
    pub(crate) local: Option<usize>,
    /// Whether it is a member's own seat, rather than a bot's, a big screen's or one added beside it.
    pub(crate) is_member: bool,
    pub(crate) leads: bool,
    pub(crate) ready: bool,
    /// Whether its member is in the room, and not away.
    pub(crate) is_present: bool,
    /// Whether a bot is covering for its person.
    pub(crate) away: bool,
    /// If a bot has done so in this match, everyone's score together when it first did.
    pub(crate) total_before_cover: Option<u32>,
    pub(crate) out: bool,
    pub(crate) wins: u8,
    pub(crate) points: u32,
    pub(crate) trophies: u32,
    pub(crate) cup: CupSeat,
    /// From 1. Tied seats share a rank.
    pub(crate) rank: usize,
}

impl SeatView {
    /// Its team's, or else its own.
    pub(crate) fn color(&self) -> Color {
        self.team.map_or(self.look.color(), Team::color)
    }
}

#[derive(PartialEq)]
pub(crate) struct MemberView {
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) picture: Picture,
    pub(crate) is_you: bool,
    pub(crate) leads: bool,
    pub(crate) away: bool,
    pub(crate) watching: bool,
    pub(crate) is_big_screen: bool,
    /// Whether this page hides their chat and picture.
    pub(crate) is_hidden: bool,
}

/// The device that a local player uses, and each action with the control for it.
pub(crate) struct ControlHints {
    pub(crate) device: String,
    pub(crate) keys: Vec<(String, String)>,
}

impl PartialEq for RoomView {
    fn eq(&self, other: &Self) -> bool {
        let choices = |it: &Self| (it.chosen, it.about.name, it.rounds_to_win, it.locals);
        let progress = |it: &Self| (it.phase, it.leads, it.starts_in, it.next_seat);
        choices(self) == choices(other)
            && (self.load_state, &self.still_loading) == (other.load_state, &other.still_loading)
            && (self.has_failed, self.turn) == (other.has_failed, other.turn)
            && (&self.options, self.wants_teams) == (&other.options, other.wants_teams)
            && (&self.cup, self.role, self.has_big_screen)
                == (&other.cup, other.role, other.has_big_screen)
            && self.next_players == other.next_players
            && progress(self) == progress(other)
            && (&self.seats, &self.members) == (&other.seats, &other.members)
            && (&self.settings, &self.awaited) == (&other.settings, &other.awaited)
    }
}

impl RoomView {
    /// The seats that are played on this device.
    pub(crate) fn mine(&self) -> impl Iterator<Item = &SeatView> {
        self.seats.iter().filter(|seat| seat.local.is_some())
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.mine().next().is_none()
    }

    /// A lone player's match is one round, played for its score.
    pub(crate) fn is_classic(&self) -> bool {
        self.seats.len() == 1 && self.min_seats == 1
    }

    /// Whether the match is played to a number of round wins.
    pub(crate) fn has_rounds(&self) -> bool {
        self.about.has_rounds && !self.is_classic() && self.cup.is_none()
    }

    /// The goal of a game with rounds is about rivals, which a lone player doesn't have.
    pub(crate) fn goal(&self) -> String {
        match self.is_classic() && self.about.has_rounds {
            true if self.about.is_scored_by_time => t!("Set the best time that you can."),
            true => t!("Score as many points as you can."),
            false => language::of_game(self.about.name, self.about.goal),
        }
    }

    pub(crate) fn leader(&self) -> Option<&str> {
        Some(&self.members.iter().find(|member| member.leads)?.name)
    }

    /// Whether a match is going on, or a cup.
    pub(crate) fn is_under_way(&self) -> bool {
        let is_in_cup = self
            .cup
            .as_ref()
            .is_some_and(|it| it.stage != CupStage::Idle);
        is_in_cup || !matches!(self.phase, DisplayPhase::Lobby | DisplayPhase::Results(_))
    }

    /// Whether this page can send a reaction.
    pub(crate) fn can_react(&self) -> bool {
        self.settings.is_some() && self.role != Role::BigScreen
    }

    /// How the round or the match has just ended.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            DisplayPhase::RoundOver(outcome) | DisplayPhase::Results(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Whether everyone has just won or lost as one.
    pub(crate) fn is_together(&self) -> bool {
        matches!(self.outcome(), Some(Outcome::AllWin | Outcome::AllLose))
    }

    /// Who has just won the round or the match.
    pub(crate) fn winners(&self) -> Option<Side<'_>> {
        let seat = match self.outcome()? {
            Outcome::AllWin => return Some(self.everyone()),
            Outcome::Team(team) => self.seats.iter().position(|it| it.team == Some(team)),
            Outcome::Winner(seat) => Some(seat),
            Outcome::Ranked(ranking) => {
                let mut first = (0..self.seats.len()).filter(|&it| ranking.rank(it) == 1);
                first.next().filter(|_| first.next().is_none())
            }
            _ => None,
        };
        Some(self.side_of(self.seats.get(seat?)?))
    }
}
