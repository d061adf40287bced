//! Checks that the tests of several games share.

use parlor_kit::{Cues, Dir, Game, Input, Level, Outcome, Press, Rng, Setup, Steer, Team, Vec2};

/// How long a cup's round may last.
pub(crate) const CUP_TICKS: u32 = 90 * parlor_kit::TICKS_PER_SECOND;

pub(crate) fn in_cup(mut setup: Setup) -> Setup {
    setup.time_limit_ticks = Some(CUP_TICKS);
    setup
}

/// Every way to seat two teams of up to four. The seeds differ.
pub(crate) fn team_setups() -> impl Iterator<Item = Setup> {
    (2..=8).flat_map(|seats| {
        let is_allowed = move |bits: &usize| {
            let second = bits.count_ones() as usize;
            (1..=4).contains(&second) && (1..=4).contains(&(seats - second))
        };
        let setup = move |bits| Setup::new(seats, bits as u64).with_teams(|seat| bits >> seat & 1);
        (0..1 << seats).filter(is_allowed).map(setup)
    })
}

/// In every split, each player's start faces a rival's across the middle, unless their team is the
/// larger. So equal teams have the same start but for a half turn.
pub(crate) fn assert_teams_start_face_to_face<G: Game>(is_wanted: fn(&Setup) -> bool) {
    for setup in team_setups().filter(is_wanted) {
        let round = G::new(&setup);
        assert!(round.is_valid(setup.seats), "{setup:?}");
        let [first, second] = [0, 1].map(|team| starts(&round, &setup, team));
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

/// Where the players of one team are.
pub(crate) fn starts(round: &impl Game, setup: &Setup, team: usize) -> Vec<Vec2> {
    let seats = (0..setup.seats).filter(|seat| setup.team(*seat) == Some(Team::new(team)));
    seats.map(|seat| round.position(seat).unwrap()).collect()
}

/// Plays the same rounds twice, once with the players in reverse seats, and compares the results.
pub(crate) fn assert_seats_decide_nothing<G: Game>(reverse: fn(&mut G)) {
    for (seed, seats) in (0..28).zip((2..=8).cycle()) {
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
            other => other,
        });
        assert_eq!(reversed.outcome(), expected, "seed {seed}");
    }
}

/// Has one of two players do the opposite of all that the other does. Neither may win.
pub(crate) fn assert_mirrored_play_draws<G: Game>() {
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
pub(crate) fn assert_random_input_stays_valid<G: Game>() {
    let mut rng = Rng::new(0);
    let plain = (0..80).zip((G::ABOUT.min_seats..=8).cycle());
    let plain = plain.map(|(seed, seats)| Setup::new(seats, seed));
    let varied = plain
        .clone()
        .take(24)
        .chain(team_setups().step_by(11))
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

/// A way to spoil a state, and its name.
pub(crate) type Damage<G> = (&'static str, fn(&mut G));

/// Does each damage to a fresh round for two, which must then be refused.
pub(crate) fn assert_refused<G: Game>(damages: &[Damage<G>]) {
    let valid = G::new(&Setup::new(2, 0));
    assert!(valid.is_valid(2) && !valid.is_valid(3));
    for (name, damage) in damages {
        let mut round = valid.clone();
        damage(&mut round);
        assert!(!round.is_valid(2), "{name} was accepted");
    }
}

/// The bytes that a valid round for eight takes in a snapshot.
pub(crate) fn snapshot_bytes(round: &impl Game) -> usize {
    assert!(round.is_valid(8));
    postcard::to_allocvec(round).unwrap().len()
}
