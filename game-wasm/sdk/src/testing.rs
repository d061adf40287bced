//! Helpers for a game's own tests. This module is not compiled for WebAssembly, so use it only
//! under `#[cfg(test)]`.

use parlor_kit::{
    Cues, Game, Level, Look, MAX_SEATS, Outcome, Player, Ranking, Scene, Setup, Team, Vec2,
};

/// How long a round may last in a cup.
pub const CUP_TICKS: u32 = 90 * parlor_kit::TICKS_PER_SECOND;

/// The same round as part of a cup, with its time limit.
pub fn in_cup(mut setup: Setup) -> Setup {
    setup.time_limit_ticks = Some(CUP_TICKS);
    setup
}

/// A seat's player for a [`scene`], played on this device or on another.
pub fn player(seat: usize, is_local: bool) -> Player {
    Player::new(Look::new(seat), is_local, Vec2::default())
}

/// A still frame of `round`, for a test of its drawing, camera or sound loops.
pub fn scene<'a, G>(round: &'a G, players: &'a [Player]) -> Scene<'a, G> {
    Scene::new(round, 1.0, round, players, 0.0)
}

/// Every way to seat two teams of one to four players.
pub fn two_team_setups() -> impl Iterator<Item = Setup> {
    (2..=MAX_SEATS).flat_map(|seats| {
        let is_allowed = move |bits: &usize| {
            let second = bits.count_ones() as usize;
            (1..=4).contains(&second) && (1..=4).contains(&(seats - second))
        };
        let setup = move |bits| Setup::new(seats, bits as u64).with_teams(|seat| bits >> seat & 1);
        (0..1 << seats).filter(is_allowed).map(setup)
    })
}

/// The positions of those players of the team with this number who are still in.
pub fn team_positions(round: &impl Game, setup: &Setup, team: usize) -> Vec<Vec2> {
    let seats = (0..setup.seats).filter(|seat| setup.team(*seat) == Some(Team::new(team)));
    seats.filter_map(|seat| round.position(seat)).collect()
}

/// Checks that no seat has an advantage. Bots play some rounds to their end, and each is played
/// again with the players in the opposite order of seats. `reverse` must make that change to a new
/// round, as `|round| round.players.reverse()` does.
///
/// # Panics
///
/// If a player's position, score or result differs between the two.
#[track_caller]
pub fn assert_seats_decide_nothing<G: Game>(reverse: fn(&mut G)) {
    let seat_counts = G::ABOUT.min_seats.max(2)..=G::ABOUT.max_seats;
    assert!(!seat_counts.is_empty(), "the game has only one seat");
    for (seed, seats) in (0..28).zip(seat_counts.cycle()) {
        let mut round = G::new(&Setup::new(seats, seed));
        let mut reversed = round.clone();
        reverse(&mut reversed);
        while round.outcome().is_none() {
            let bots = (0..seats).map(|seat| round.bot(seat, Level::Normal));
            let mut inputs: Vec<_> = bots.collect();
            round.tick(&inputs, &mut Cues::default());
            inputs.reverse();
            reversed.tick(&inputs, &mut Cues::default());
            for (seat, other) in (0..seats).zip((0..seats).rev()) {
                assert_eq!(
                    round.position(seat),
                    reversed.position(other),
                    "seed {seed}"
                );
                assert_eq!(round.score(seat), reversed.score(other), "seed {seed}");
            }
        }
        let expected = round.outcome().map(|outcome| match outcome {
            Outcome::Winner(seat) => Outcome::Winner(seats - 1 - seat),
            Outcome::Ranked(ranking) => {
                Outcome::Ranked(Ranking::by(seats, |seat| ranking.rank(seats - 1 - seat)))
            }
            other => other,
        });
        assert_eq!(reversed.outcome(), expected, "seed {seed}");
    }
}

/// A name for the failure message, and a change that spoils a state.
pub type Damage<G> = (&'static str, fn(&mut G));

/// Checks [`Game::is_valid`] against mistakes that you name. Each is made in a new round for two
/// players, or for the nearest number that the game allows.
///
/// # Panics
///
/// If `is_valid` accepts a damaged state, refuses the new round, or ignores the number of seats.
#[track_caller]
pub fn assert_refused<G: Game>(damages: &[Damage<G>]) {
    let seats = 2.clamp(G::ABOUT.min_seats, G::ABOUT.max_seats);
    let valid = G::new(&Setup::new(seats, 0));
    assert!(valid.is_valid(seats) && !valid.is_valid(seats + 1));
    for (name, damage) in damages {
        let mut round = valid.clone();
        damage(&mut round);
        assert!(!round.is_valid(seats), "{name} was accepted");
    }
}

/// The size of a serialised state, which may be up to 30 KiB.
///
/// # Panics
///
/// If the state is not a valid one for `seats` players.
#[track_caller]
pub fn state_bytes(round: &impl Game, seats: usize) -> usize {
    assert!(round.is_valid(seats), "the state is not valid");
    let bytes = postcard::to_allocvec(round).expect("a state can be serialised");
    bytes.len()
}

#[cfg(test)]
mod tests {
    use parlor_kit::{About, Canvas, Controls, Input, Steering};

    use super::*;

    /// Each player's roll of a die, which ranks them at once. If `IS_UNFAIR`, the lower seat wins a tie.
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Dice<const IS_UNFAIR: bool>(Vec<u32>);

    impl<const IS_UNFAIR: bool> Game for Dice<IS_UNFAIR> {
        const ABOUT: About = About::new("Dice", "", Controls::new(Steering::Taps));

        fn new(setup: &Setup) -> Self {
            let mut rng = parlor_kit::Rng::new(setup.seed);
            Self((0..setup.seats).map(|_| rng.below(6)).collect())
        }
        fn tick(&mut self, _: &[Input], _: &mut Cues) {}
        fn outcome(&self) -> Option<Outcome> {
            let key = |seat| (self.0[seat], IS_UNFAIR.then_some(seat));
            Some(Outcome::Ranked(Ranking::by(self.0.len(), key)))
        }
        fn is_valid(&self, seats: usize) -> bool {
            self.0.len() == seats
        }
        fn size(&self) -> Vec2 {
            Vec2::default()
        }
        fn position(&self, _: usize) -> Option<Vec2> {
            None
        }
        fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
    }

    #[test]
    fn a_ranking_that_ignores_seats_passes() {
        assert_seats_decide_nothing::<Dice<false>>(|round| round.0.reverse());
    }

    #[test]
    #[should_panic = "seed"]
    fn a_tie_that_the_lower_seat_wins_is_found() {
        assert_seats_decide_nothing::<Dice<true>>(|round| round.0.reverse());
    }

    #[test]
    #[should_panic = "a seven was accepted"]
    fn damage_that_is_accepted_is_named() {
        assert_refused::<Dice<false>>(&[
            ("no dice", |round| round.0.clear()),
            ("a seven", |round| round.0[0] = 7),
        ]);
    }
}
