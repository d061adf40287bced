//! Solo matches on virtual time, of a game that ends as its options say.

mod stored;
mod wording;

use parlor_kit::*;
use parlor_netcode::{Config, Session};
use parlor_party::{Catalog, Command, GameEntry, Phase};
use serde::{Deserialize, Serialize};

use super::{PartyView, Roster};
use crate::games::BestScore;
use crate::platform::storage;

const ENDINGS: &[&str] = &["First", "Backwards", "Won", "Lost", "Drawn"];
const ENDING: GameOption = GameOption::choice("Ending", ENDINGS, 0);
const SCORE: GameOption = GameOption::number("Score", 0..=200, 10);

const BACKWARDS: Command = Command::Option(0, 1);
const WON: Command = Command::Option(0, 2);
const LOST: Command = Command::Option(0, 3);
const DRAWN: Command = Command::Option(0, 4);
const BOT: Command = Command::AddBot(Level::Normal);

const ROUNDS: About = About::new("Rounds", "", Controls::new(Steering::Held))
    .with_options(&[ENDING, SCORE])
    .with_teams(Teams::optional(2))
    .with_turns(9);
const RACE: About = About::new("Race", "", Controls::new(Steering::Held))
    .with_options(&[ENDING, SCORE])
    .without_rounds()
    .scored_by_time();
/// It scores a point a tick, and never ends.
const ENDLESS: About =
    About::new("Endless", "", Controls::new(Steering::Held)).with_options(&[ENDING, SCORE]);

const GAMES: &[GameEntry] = &[
    GameEntry::of::<Scripted<0>>(),
    GameEntry::of::<Scripted<1>>(),
    GameEntry::of::<Scripted<2>>(),
];

/// Lasts a second. The first seat has the score that the option gives, the next twice that, and so on.
#[derive(Clone, Serialize, Deserialize)]
struct Scripted<const KIND: usize> {
    seats: usize,
    ending: u8,
    score: u8,
    ticks: u32,
}

impl<const KIND: usize> Game for Scripted<KIND> {
    const ABOUT: About = [ROUNDS, RACE, ENDLESS][KIND];

    fn new(setup: &Setup) -> Self {
        Self {
            seats: setup.seats,
            ending: setup.option(ENDING),
            score: setup.option(SCORE),
            ticks: 0,
        }
    }

    fn tick(&mut self, _: &[Input], _: &mut Cues) {
        self.ticks += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks == TICKS_PER_SECOND && Self::ABOUT.name != ENDLESS.name).then(|| {
            match self.ending {
                0 => Outcome::Winner(0),
                1 => Outcome::Ranked(Ranking::by(self.seats, |seat| self.seats - seat)),
                2 => Outcome::AllWin,
                3 => Outcome::AllLose,
                _ => Outcome::Draw,
            }
        })
    }

    fn is_valid(&self, _: usize) -> bool {
        true
    }

    fn size(&self) -> Vec2 {
        vec2(1.0, 1.0)
    }

    fn position(&self, _: usize) -> Option<Vec2> {
        Some(Vec2::default())
    }

    fn score(&self, seat: usize) -> u32 {
        match Self::ABOUT.name == ENDLESS.name {
            true => self.ticks,
            false => u32::from(self.score) * (seat as u32 + 1),
        }
    }

    fn whose_turn(&self) -> Option<usize> {
        (Self::ABOUT.turn_seconds > 0)
            .then_some(usize::from(self.ticks > TICKS_PER_SECOND / 2) % self.seats)
    }

    fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
}

/// Ann's match, which she has started.
struct Match {
    session: Session,
    now_ms: f64,
    best: BestScore,
}

impl Match {
    fn start(game: &About, commands: &[Command]) -> Self {
        let config = Config {
            catalog: Catalog::of(GAMES),
            build: 0,
            seed: 1,
        };
        let mut session = Session::solo(config, "Ann".into(), game.name);
        for &command in commands.iter().chain([&Command::Start]) {
            session.command(command);
        }
        Self {
            session,
            now_ms: 0.0,
            best: BestScore::default(),
        }
    }

    fn run_until(&mut self, is_there: fn(&parlor_party::Party) -> bool) -> PartyView {
        loop {
            self.now_ms += 50.0;
            assert!(self.now_ms < 60_000.0, "the match never got there");
            self.session.update(self.now_ms);
            let Some((party, room)) = self.session.party().zip(self.session.room()) else {
                continue;
            };
            self.best.update(party, room.you);
            if is_there(party) {
                let mut roster = Roster::default();
                roster.update(room, Some(party));
                return roster.party_view(party, Some(room));
            }
        }
    }

    fn end_of_round(&mut self) -> PartyView {
        self.run_until(|party| matches!(party.phase(), Phase::RoundOver(..)))
    }

    fn results(&mut self) -> PartyView {
        self.run_until(|party| matches!(party.phase(), Phase::Results(_)))
    }
}

/// As a reader sees it.
fn plain(text: String) -> String {
    let text = text.replace(['\u{2068}', '\u{2069}'], "");
    text.replace('\u{a0}', " ")
}

fn clear_storage() {
    storage::keys().iter().for_each(|key| storage::remove(key));
}
