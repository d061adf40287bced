//! One game in each format of match: it ends as a player says, and shows how it was set up.

use parlor_kit::*;
use parlor_party::{Catalog, Command, GameEntry, Phase};
use parlor_sim::internal::Sim;
use serde::{Deserialize, Serialize};

use crate::taps::loopback;

pub(crate) const OPTIONAL_TEAMS: usize = 0;
pub(crate) const ALWAYS_TEAMS: usize = 1;
pub(crate) const THREE_TEAMS: usize = 2;
pub(crate) const ONE_ROUND: usize = 3;
pub(crate) const TURNS: usize = 4;
/// As `ONE_ROUND`, with a new option before its own.
pub(crate) const MORE_OPTIONS: usize = 5;

pub(crate) const FORMATS: &[GameEntry] = &[
    GameEntry::of::<Scripted<OPTIONAL_TEAMS>>(),
    GameEntry::of::<Scripted<ALWAYS_TEAMS>>(),
    GameEntry::of::<Scripted<THREE_TEAMS>>(),
    GameEntry::of::<Scripted<ONE_ROUND>>(),
    GameEntry::of::<Scripted<TURNS>>(),
    GameEntry::of::<Scripted<MORE_OPTIONS>>(),
];

pub(crate) const TURN_MS: u64 = 5000;
pub(crate) const BLUE: Team = Team::new(0);
pub(crate) const ORANGE: Team = Team::new(1);

const LAPS: GameOption = GameOption::number("Laps", 1..=9, 3);
const CARS: GameOption = GameOption::number("Cars", 1..=9, 1);

/// What a player's press does.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// Scores a point, logs a line, and passes the turn on.
    Score,
    Win,
    /// The seats finish in turn, from this one.
    Finish,
    /// This seat's whole team comes first.
    FinishAsTeam,
    AllWin,
    AllLose,
    DropOut,
}

impl From<Move> for Input {
    fn from(chosen: Move) -> Self {
        Press::Button(chosen as u8, None).into()
    }
}

/// A seat's x is its team's number, or -1, and its y is the laps. Object 0's x is the ticks for
/// which anyone has held the first button.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scripted<const FORMAT: usize> {
    seats: Vec<(Option<Team>, u32)>,
    /// A bit for each seat that is out.
    out: u8,
    laps: u8,
    turn: usize,
    held_ticks: u32,
    outcome: Option<Outcome>,
}

impl<const FORMAT: usize> Game for Scripted<FORMAT> {
    const ABOUT: About = {
        let name = ["A", "B", "C", "D", "E", "F"][FORMAT];
        let about = About::new(name, "", Controls::new(Steering::Held)).with_options(&[LAPS]);
        match FORMAT {
            OPTIONAL_TEAMS => about.with_teams(Teams::optional(2)),
            ALWAYS_TEAMS => about.with_seats(2..=4).with_teams(Teams::always(2)),
            THREE_TEAMS => about.with_seats(3..=6).with_teams(Teams::always(3)),
            ONE_ROUND => about.without_rounds(),
            MORE_OPTIONS => about.without_rounds().with_options(&[CARS, LAPS]),
            _ => about.with_turns((TURN_MS / 1000) as u8),
        }
    };

    fn new(setup: &Setup) -> Self {
        Self {
            seats: (0..setup.seats).map(|it| (setup.team(it), 0)).collect(),
            laps: setup.option(LAPS),
            out: 0,
            turn: 0,
            held_ticks: 0,
            outcome: None,
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        let seats = inputs.len();
        for (seat, input) in inputs.iter().enumerate() {
            self.held_ticks += u32::from(input.is_held(0));
            let is = |it: Move| input.press == Input::from(it).press;
            if is(Move::Score) && self.whose_turn().is_none_or(|it| it == seat) {
                self.seats[seat].1 += 1;
                self.turn = (seat + 1) % seats;
                cues.log(format!("{seat} has {}", self.seats[seat].1));
            }
            self.out |= u8::from(is(Move::DropOut)) << seat;
            let order = Ranking::by(seats, |it| (it + seats - seat) % seats);
            let is_rival = |it: usize| self.seats[it].0 != self.seats[seat].0;
            let endings = [
                (Move::Win, Outcome::Winner(seat)),
                (Move::Finish, Outcome::Ranked(order)),
                (
                    Move::FinishAsTeam,
                    Outcome::Ranked(Ranking::by(seats, is_rival)),
                ),
                (Move::AllWin, Outcome::AllWin),
                (Move::AllLose, Outcome::AllLose),
            ];
            let ending = endings.into_iter().find(|it| is(it.0));
            self.outcome = self.outcome.or(ending.map(|it| it.1));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.seats.len() == seats
    }

    fn size(&self) -> Vec2 {
        vec2(1.0, 1.0)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        let team = self.seats[seat].0.map_or(-1.0, |it| it.number() as f32);
        Some(vec2(team, self.laps.into()))
    }

    fn is_out(&self, seat: usize) -> bool {
        self.out >> seat & 1 == 1
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        (index == 0).then(|| vec2(self.held_ticks as f32, 0.0))
    }

    fn whose_turn(&self) -> Option<usize> {
        (FORMAT == TURNS).then_some(self.turn)
    }

    fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}

    fn bot(&self, _: usize, _: Level) -> Input {
        self.whose_turn()
            .map_or(Input::default(), |_| Move::Score.into())
    }

    fn score(&self, seat: usize) -> u32 {
        self.seats[seat].1
    }
}

/// The leader's command for the game with this format.
pub(crate) fn choose_format(format: usize) -> Command {
    Command::Game(Catalog::of(FORMATS).offered()[format].choice())
}

pub(crate) fn lobby_of(format: usize, people: usize) -> Sim {
    let mut sim = Sim::lobby(FORMATS, people, loopback(), 1);
    crate::taps::ask(&mut sim, 0, &[choose_format(format)]);
    sim
}

pub(crate) fn match_of(format: usize, people: usize) -> Sim {
    let mut sim = lobby_of(format, people);
    sim.start_match();
    assert_eq!(sim.party(0).phase(), Phase::Running);
    sim
}

/// Something of each seat, as the leader's tab has it.
pub(crate) fn of_seats<T>(sim: &Sim, read: impl Fn(&parlor_party::Seat) -> T) -> Vec<T> {
    sim.party(0).seats().iter().map(read).collect()
}
