//! Fair starts, mirrored play and random keys, in the games that share those tests.

use parlor_sdk::testing::{team_positions, two_team_setups};
use parlor_sdk::{Cues, Dir, Game, Input, Level, Outcome, Press, Rng, Setup, Steer, Team, Vec2};

use crate::{Arena, Bomber, Snake};

/// In every split, each player's start faces a rival's across the middle, unless their team is the
/// larger. So equal teams have the same start but for a half turn.
fn assert_teams_start_face_to_face<G: Game>(is_wanted: fn(&Setup) -> bool) {
    for setup in two_team_setups().filter(is_wanted) {
        let round = G::new(&setup);
        assert!(round.is_valid(setup.seats), "{setup:?}");
        let [first, second] = [0, 1].map(|team| team_positions(&round, &setup, team));
        let faces = |at: &&Vec2| {
            second
                .iter()
                .any(|other| (**at + *other - round.size()).length() < 0.02)
        };
        assert_eq!(
            first.iter().filter(faces).count(),
            first.len().min(second.len()),
            "{setup:?}"
        );
    }
}

/// Has one of two players do the opposite of all that the other does. Neither may win.
fn assert_mirrored_play_draws<G: Game>() {
    for seed in 0..20 {
        let (mut round, original) = (G::new(&Setup::new(2, seed)), seed as usize % 2);
        while round.outcome().is_none() {
            let mut inputs = [round.bot(original, Level::Hard); 2];
            let mirror = &mut inputs[1 - original];
            if let Steer::Held(newest, older) = mirror.steer {
                mirror.steer = Steer::Held(newest.opposite(), older.map(Dir::opposite));
            }
            if let Some(Press::Turn(turn)) = &mut mirror.press {
                *turn = turn.opposite();
            }
            round.tick(&inputs, &mut Cues::default());
        }
        assert_eq!(round.outcome(), Some(Outcome::Draw), "seed {seed}");
        assert_eq!(round.score(0), round.score(1), "seed {seed}");
    }
}

/// Has every player hit keys at random, with and without teams and options. No state that comes
/// of it may be refused as a snapshot.
fn assert_random_input_stays_valid<G: Game>() {
    let mut rng = Rng::new(0);
    let plain = (0..80).zip((G::ABOUT.min_seats..=8).cycle());
    let plain = plain.map(|(seed, seats)| Setup::new(seats, seed));
    let varied = plain
        .clone()
        .take(24)
        .chain(two_team_setups().step_by(11))
        .map(|setup| {
            let mut rng = Rng::new(setup.seed);
            G::ABOUT.options.iter().fold(setup, |setup, option| {
                setup.with_option(
                    *option,
                    *rng.pick(&Vec::from_iter(option.values())).unwrap(),
                )
            })
        });
    for setup in plain.chain(varied) {
        let (mut round, seats) = (G::new(&setup), setup.seats);
        while round.outcome().is_none() {
            let random_input = |_| {
                let [newest, older] = [(); 2].map(|()| Dir::ALL[rng.below(4) as usize]);
                let presses = [Press::Turn(newest), Press::Button(rng.below(4) as u8, None)];
                Input::new(
                    Steer::Held(newest, rng.chance(50).then_some(older)),
                    presses.get(rng.below(12) as usize).copied(),
                )
            };
            let inputs: Vec<_> = (0..seats).map(random_input).collect();
            round.tick(&inputs, &mut Cues::default());
            assert!(round.is_valid(seats), "{setup:?}");
        }
    }
}

#[test]
fn teams_start_face_to_face() {
    assert_teams_start_face_to_face::<Snake>(|_| true);
    assert_teams_start_face_to_face::<Bomber>(|_| true);
    // Its players always stand evenly around a ring, so only equal teams can.
    assert_teams_start_face_to_face::<Arena>(|setup| {
        let first = (0..setup.seats).filter(|seat| setup.team(*seat) == Some(Team::new(0)));
        2 * first.count() == setup.seats
    });
}

#[test]
fn mirrored_play_on_a_grid_is_a_draw() {
    assert_mirrored_play_draws::<Snake>();
    assert_mirrored_play_draws::<Bomber>();
}

#[test]
fn whatever_keys_players_press_on_a_grid_the_state_stays_valid() {
    assert_random_input_stays_valid::<Snake>();
    assert_random_input_stays_valid::<Bomber>();
}
