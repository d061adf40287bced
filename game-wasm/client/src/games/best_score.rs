//! This browser's best scores, from matches with one player and those that everyone wins or loses
//! together. There is one for each game, number of players and set of options.

use parlor_kit::{About, Outcome};
use parlor_party::{Owner, Party, PersonId, Phase};

use super::{options, saved_options, score};
use crate::platform::storage;

/// Stores a best score as it is reached, so that leaving early loses nothing.
#[derive(Default)]
pub(crate) struct BestScore {
    /// The latest such match's key, and its number of players.
    latest_match: (u64, usize),
    key: String,
    /// The best as it stood before that match.
    pub(crate) previous: u32,
    stored: u32,
}

impl BestScore {
    /// Counts the score of a match in which this member plays, until a bot covers for it.
    pub(crate) fn update(&mut self, party: &Party, you: PersonId) {
        let (game, seats) = (party.about(), party.seats());
        let counts = match party.phase() {
            Phase::Lobby => false,
            // Its rounds are cut short.
            _ if party.cup().is_some() => false,
            _ if seats.len() == 1 => true,
            Phase::RoundOver(it, _) | Phase::Results(it) => {
                matches!(it, Outcome::AllWin | Outcome::AllLose)
            }
            _ => false,
        };
        if !counts || party.seat_of(you, 0).is_none() {
            return;
        }
        if self.latest_match != (party.match_key(), seats.len()) {
            self.latest_match = (party.match_key(), seats.len());
            let values = Vec::from_iter(party.options());
            self.key = key(game, &values, seats.len(), party.rounds_to_win());
            self.previous = load(&self.key);
            self.stored = self.previous;
        }
        let is_own = |owner| matches!(owner, Owner::Person(id, _) if id == you);
        let mut total = party.total_points();
        for seat in seats.iter().filter(|it| it.was_covered && is_own(it.owner)) {
            if score::is_better(game, total, seat.total_before_cover) {
                total = seat.total_before_cover;
            }
        }
        if score::is_better(game, total, self.stored) {
            self.stored = total;
            // Another tab may have done better meanwhile.
            if score::is_better(game, total, load(&self.key)) {
                storage::save(&self.key, &total);
            }
        }
    }
}

/// The best of a lone player, with the options that solo play would start with. 0 if there is none.
pub(crate) fn alone(game: &About) -> u32 {
    load(&key(game, &saved_options::values(game), 1, 1))
}

fn load(key: &str) -> u32 {
    storage::load(key).unwrap_or(0)
}

/// A lone player's points with the default options are under the game's name alone.
fn key(game: &About, values: &[u8], players: usize, rounds: u8) -> String {
    let mut lines = options::changes(game, values);
    lines.insert(0, format!("best.{}", game.name));
    if game.is_scored_by_time {
        lines.push("time".into());
    }
    if players > 1 {
        let rounds = if game.has_rounds { rounds } else { 1 };
        lines.push(format!("{players} players, {rounds} rounds"));
    }
    lines.join("\n")
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use parlor_kit::*;
    use parlor_party::{Action, Catalog, Change, Command, GameEntry};
    use serde::{Deserialize, Serialize};
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    /// Scores a point a tick, and never ends.
    #[derive(Clone, Serialize, Deserialize)]
    struct Stopwatch(u32);

    impl Game for Stopwatch {
        const ABOUT: About = About::new("Stopwatch", "", Controls::new(Steering::Held));

        fn new(_: &Setup) -> Self {
            Self(0)
        }

        fn tick(&mut self, _: &[Input], _: &mut Cues) {
            self.0 += 1;
        }

        fn outcome(&self) -> Option<Outcome> {
            None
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

        fn score(&self, _: usize) -> u32 {
            self.0
        }

        fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
    }

    #[wasm_bindgen_test]
    fn a_best_is_stored_before_the_match_ends_and_a_bot_adds_nothing_to_it() {
        const GAMES: &[GameEntry] = &[GameEntry::of::<Stopwatch>()];
        let (mut party, mut best) = (
            Party::new(&Catalog::of(GAMES), "Stopwatch", 0),
            BestScore::default(),
        );
        let mut play_five_seconds = |change| {
            party.advance(&[change]);
            for _ in 0..5 * TICKS_PER_SECOND {
                best.update(&party, 7);
                party.advance(&[]);
            }
            best.update(&party, 7);
            (party.points(0), alone(&Stopwatch::ABOUT))
        };
        play_five_seconds(Change::Join(7, "Ann".into()));
        play_five_seconds(Change::Act(0, Action::Command(Command::Start)));
        let (own, stored) = play_five_seconds(Change::Begin);
        assert!(own > 0 && stored == own);

        play_five_seconds(Change::Away(0, true));
        let (points, stored) = play_five_seconds(Change::Away(0, false));
        assert!(points > own && stored == own);
    }
}
