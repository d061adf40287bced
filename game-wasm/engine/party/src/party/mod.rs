//! The party's state, and what can be read from it. No change can make it unsafe to run.

mod apply;
mod cup;
mod failure;
mod loading;
mod pause;
mod people;
#[cfg(feature = "probe")]
mod probe;
mod rounds;
mod seating;
mod snapshot;
mod standings;
mod teams;
mod turns;

use parlor_file::{OptionValues, Step};
use parlor_kit::{About, Input, Level, Look, MAX_TEAMS, Outcome, Rng, Team};
use serde::{Deserialize, Serialize};

pub use self::cup::{Cup, CupSeat, CupStage, MAX_CUP_GAMES};
use self::pause::Pause;
pub use self::people::{MAX_NAME_BYTES, MAX_PEOPLE, Person};
pub use self::seating::NextSeat;
pub use self::snapshot::{MAX_SNAPSHOT_BYTES, SnapshotError};
use self::turns::TurnClock;
use crate::game::{Catalog, GameChoice, GameState, UNKNOWN_GAME};
use crate::{GameId, PersonId, Tick};

/// How many can play on one device.
pub const MAX_LOCAL_PLAYERS: u8 = 4;

/// The most round wins that a match can be played to.
pub const MAX_ROUNDS: u8 = 9;

const DEFAULT_ROUNDS: u8 = 3;

/// Everything that the people in a party agree on, at one tick.
#[derive(Clone)]
pub struct Party {
    catalog: Catalog,
    state: State,
    /// The current or latest round. There is one throughout a match, unless the game has just
    /// failed to start it. Results have one only for those who saw the match end.
    game_state: Option<GameState>,
    is_failing: bool,
    /// Within [`advance_together`](Self::advance_together), the ticks that the game has yet to run.
    deferred_steps: Option<Vec<Step>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    progress: Progress,
    rng: Rng,
    game: GameChoice,
    cup: Option<Cup>,
    rounds_to_win: u8,
    options: OptionValues,
    /// The leader's choice, for the games that offer one.
    wants_teams: bool,
    fills_teams: bool,
    /// The level that the leader last gave a filler. Fillers come and go as people change sides.
    filler_level: Level,
    /// They outlast any one seat.
    team_wins: [u8; MAX_TEAMS],
    turn: TurnClock,
    public: bool,
    starts_in: Option<u16>,
    /// While a match waits for its game to load, the ticks left in which it waits for guests.
    load_wait: Option<u16>,
    has_failed: bool,
    people: Vec<Person>,
    /// Those who have left, in order of leaving.
    former_people: Vec<Person>,
    /// How many different people have joined.
    arrivals: u32,
    seats: Vec<Seat>,
    phase: Phase,
    pause: Option<Pause>,
    round: u16,
    draws_in_a_row: u8,
    /// The played ticks that came before this match.
    match_start: u64,
    match_key: u64,
    round_key: u64,
}

/// How far a party has got, over all its matches. No field falls as it advances, and of two
/// parties the greater is the more advanced: the fields are compared in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Progress {
    /// Rounds that have ended. A cup that names its champion early counts as one more.
    pub finished_rounds: u32,
    /// Ticks in which a round was running.
    pub played_ticks: u64,
    /// The leader's commands, and matches started.
    pub choices: u32,
    /// The last tick that has been applied.
    pub tick: Tick,
}

impl Progress {
    /// Whether nothing but time has passed since `earlier`.
    pub fn is_idle_since(self, earlier: Self) -> bool {
        let tick = earlier.tick;
        Self { tick, ..self } == earlier
    }

    /// Whether nothing has happened yet that anyone would miss.
    pub fn is_blank(self) -> bool {
        self.is_idle_since(Self::default())
    }
}

/// A player in the game. Its index in [`Party::seats`] is the game's seat number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    /// Who plays it.
    pub owner: Owner,
    /// Rounds won in this match, by it or by its team.
    pub wins: u8,
    /// Matches won in this party.
    pub trophies: u16,
    /// Whether a bot has played for its person in this match.
    pub was_covered: bool,
    /// If so, the [total](Party::total_points) when a bot first did.
    pub total_before_cover: u32,
    /// Whether it is a bot that is only there to even out the teams.
    pub is_filler: bool,
    /// Its part in a cup.
    pub cup: CupSeat,
    /// Whether it is a bot that is only there to finish the match of someone who quit or was kicked.
    is_substitute: bool,
    look: u8,
    /// It counts only while there are teams.
    team: Team,
    /// In the finishing orders of this match.
    rivals_beaten: u16,
    /// From this match's finished rounds.
    points: u32,
    /// What its person is holding, and has just pressed.
    pub input: Input,
}

impl Seat {
    /// The colour and emblem, which stay with the seat.
    pub fn look(&self) -> Look {
        Look::new(self.look.into())
    }

    /// Whether it is a bot's own.
    pub fn is_bot(&self) -> bool {
        matches!(self.owner, Owner::Bot(_))
    }
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Owner {
    /// A person, and which of the players on their device, from 0. The seat of one who has
    /// dropped out stays until the match is over, in case they return.
    Person(PersonId, u8),
    /// A bot.
    Bot(Level),
}

/// What the party is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Waiting for a match to start, which may be a cup's next round.
    Lobby,
    /// A round is shown, and starts or resumes after this many more ticks.
    Countdown(u16),
    /// A round is being played.
    Running,
    /// A round has ended, and stays on show for this many more ticks.
    RoundOver(Outcome, u16),
    /// The match has ended.
    Results(Outcome),
}

impl Phase {
    /// Whether a match is going on, its countdowns and pauses included.
    pub fn is_playing(self) -> bool {
        !matches!(self, Self::Lobby | Self::Results(_))
    }
}

impl Party {
    /// An empty lobby for the game called `game`, or else for the first.
    pub fn new(catalog: &Catalog, game: &str, seed: u64) -> Self {
        let game = catalog.find_or_first(game);
        let state = State {
            progress: Progress::default(),
            rng: Rng::new(seed),
            game: game.map_or(GameChoice::NONE, |it| it.choice()),
            cup: None,
            rounds_to_win: DEFAULT_ROUNDS,
            options: OptionValues::default(),
            wants_teams: false,
            fills_teams: true,
            filler_level: Level::Normal,
            team_wins: [0; MAX_TEAMS],
            turn: TurnClock::default(),
            public: false,
            starts_in: None,
            load_wait: None,
            has_failed: false,
            people: Vec::new(),
            former_people: Vec::new(),
            arrivals: 0,
            seats: Vec::new(),
            phase: Phase::Lobby,
            pause: None,
            round: 0,
            draws_in_a_row: 0,
            match_start: 0,
            match_key: 0,
            round_key: 0,
        };
        Self::of(catalog, state, None)
    }

    fn of(catalog: &Catalog, state: State, game_state: Option<GameState>) -> Self {
        Self {
            catalog: catalog.clone(),
            state,
            game_state,
            is_failing: false,
            deferred_steps: None,
        }
    }

    /// The last tick that has been applied.
    pub fn tick(&self) -> Tick {
        self.state.progress.tick
    }

    /// How far the party has got.
    pub fn progress(&self) -> Progress {
        self.state.progress
    }

    /// What the party is doing.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The chosen game.
    pub fn game(&self) -> GameId {
        self.state.game.id
    }

    /// The game that a device should load. Between a cup's games there is none.
    pub fn wanted_game(&self) -> Option<GameId> {
        Some(self.game()).filter(|&game| self.cup().is_none() || game != GameChoice::NONE.id)
    }

    /// Whether a match is going on, or a cup, between its rounds too.
    pub fn is_under_way(&self) -> bool {
        self.phase().is_playing() || self.is_in_cup()
    }

    /// The fewest seats with which a match, or the cup, can start.
    pub fn min_seats(&self) -> usize {
        self.cup()
            .map_or(self.state.game.min_seats(), |_| cup::MIN_SEATS)
    }

    /// The chosen game's description. It has no name while this device knows nothing of the game.
    pub fn about(&self) -> &'static About {
        let game_info = self.catalog.game_info(self.game());
        game_info.map_or(&UNKNOWN_GAME, |game_info| game_info.about)
    }

    /// How many round wins take the match.
    pub fn rounds_to_win(&self) -> u8 {
        self.state.rounds_to_win
    }

    /// Whether a match of this game may have more than one round.
    pub fn has_rounds(&self) -> bool {
        self.state.game.format.has_rounds && self.cup().is_none()
    }

    /// The value of each of the game's options, as far as this device knows of them.
    pub fn options(&self) -> impl Iterator<Item = u8> {
        let options = self.about().options.iter().zip(self.state.options);
        options.map(|(option, value)| option.or_default(value))
    }

    /// The current or latest round of the match, from 1.
    pub fn round(&self) -> u16 {
        self.state.round
    }

    /// A number that is different for each match.
    pub fn match_key(&self) -> u64 {
        self.state.match_key
    }

    /// Whether any match has been started.
    pub fn has_had_match(&self) -> bool {
        self.match_key() != 0
    }

    /// For how many ticks rounds have run in the current or latest match.
    pub fn match_ticks(&self) -> u64 {
        let played_ticks = self.progress().played_ticks;
        played_ticks.saturating_sub(self.state.match_start)
    }

    /// In a public party, the ticks until a match starts by itself.
    pub fn starts_in(&self) -> Option<u16> {
        self.state.starts_in
    }

    /// The players.
    pub fn seats(&self) -> &[Seat] {
        &self.state.seats
    }

    /// The seat of one of the players on a person's device.
    pub fn seat_of(&self, id: PersonId, local: u8) -> Option<usize> {
        self.seats()
            .iter()
            .position(|seat| seat.owner == Owner::Person(id, local))
    }

    /// Whether a bot is standing in for a person who has left, or who is away from a game that
    /// has no turns.
    pub fn is_covered(&self, seat: usize) -> bool {
        match self.seats().get(seat).map(|seat| seat.owner) {
            Some(owner @ Owner::Person(..)) => {
                let person = self.person_behind(owner);
                person.is_none_or(|it| it.away && !self.has_turns())
            }
            _ => false,
        }
    }

    /// Whether a seat is still in the current round.
    pub fn is_standing(&self, seat: usize) -> bool {
        let game_state = self.game_state().filter(|_| seat < self.seats().len());
        game_state.is_some_and(|game_state| !game_state.0.is_out(seat))
    }

    /// The current or latest round, except in the lobby.
    pub fn game_state(&self) -> Option<&GameState> {
        self.game_state.as_ref()
    }

    /// A number that is different for each round.
    pub fn round_key(&self) -> u64 {
        self.state.round_key
    }

    /// Whether both show the same round, so that their states can be compared and blended.
    pub fn is_in_round_of(&self, other: &Self) -> bool {
        let round = |p: &Self| {
            (
                p.round_key(),
                p.game(),
                p.seats().len(),
                p.game_state.is_some(),
            )
        };
        round(self) == round(other)
    }

    /// Whether the party is open to strangers, and so starts its matches by itself.
    pub fn is_public(&self) -> bool {
        self.state.public
    }
}
