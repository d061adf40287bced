//! Bots play each other in Snake, Bomber and Arena: the better level must win, and every round must end.

use parlor_sdk::{Cues, Game, Level, Outcome, Setup, TICKS_PER_SECOND, Team};

use crate::{Arena, Bomber, Snake};

/// Every field has closed by then.
const LONGEST_ROUND_TICKS: u32 = 100 * TICKS_PER_SECOND;

/// Arena's slowest floor is gone after two minutes.
const LONGEST_WITH_OPTIONS_TICKS: u32 = 130 * TICKS_PER_SECOND;

/// Plays a round between bots, and gives its outcome and its length in ticks.
fn play<G: Game>(levels: &[Level], setup: Setup, is_hurried: bool) -> (Outcome, u32) {
    let mut round = G::new(&setup);
    let is_plain = G::ABOUT
        .options
        .iter()
        .all(|option| setup.option(*option) == option.default);
    let longest = if is_plain {
        LONGEST_ROUND_TICKS
    } else {
        LONGEST_WITH_OPTIONS_TICKS
    };
    for tick in 0..longest {
        if let Some(outcome) = round.outcome() {
            return (outcome, tick);
        }
        if is_hurried {
            round.hurry();
        }
        let seats = levels.iter().enumerate();
        let inputs: Vec<_> = seats.map(|(seat, level)| round.bot(seat, *level)).collect();
        round.tick(&inputs, &mut Cues::default());
        assert!(round.is_valid(levels.len()), "{setup:?}, tick {tick}");
    }
    panic!("the round never ended: {setup:?}");
}

/// The percentage of decided rounds that `better` wins, of 100 seeds played from both sides.
fn duel<G: Game>(better: Level, worse: Level) -> u32 {
    let (mut won, mut lost, mut ticks) = (0, 0, 0);
    for seed in 0..100 {
        for (side, levels) in [[better, worse], [worse, better]].iter().enumerate() {
            let (outcome, length) = play::<G>(levels, Setup::new(2, seed), false);
            won += u32::from(outcome == Outcome::Winner(side));
            lost += u32::from(outcome == Outcome::Winner(1 - side));
            ticks += length;
        }
    }
    let (name, drawn) = (G::ABOUT.name, 200 - won - lost);
    let seconds = ticks / 200 / TICKS_PER_SECOND;
    println!(
        "{name}, {better:?} against {worse:?}: won {won}, lost {lost}, drew {drawn}, {seconds} s a round"
    );
    assert!(drawn < 100, "most rounds should have a winner");
    100 * won / (won + lost)
}

/// Hard bots must win 80% of decided rounds against as many easy ones, over this many seeds. With
/// more than one a side they are teams, in changing seats.
fn assert_hard_beats_easy<G: Game>(
    name: &str,
    seeds: u64,
    a_side: usize,
    vary: impl Fn(Setup) -> Setup,
) {
    let (mut won, mut lost) = (0, 0);
    for seed in 0..seeds {
        let side = |seat: usize| (seat + seed as usize) % (2 * a_side) / a_side;
        let levels: Vec<_> = (0..2 * a_side)
            .map(|seat| [Level::Hard, Level::Easy][side(seat)])
            .collect();
        let setup = vary(Setup::new(levels.len(), seed));
        let (setup, [win, loss]) = match a_side {
            1 => (setup, [0, 1].map(|seat| Outcome::Winner(side(seat)))),
            _ => (
                setup.with_teams(side),
                [0, 1].map(|team| Outcome::Team(Team::new(team))),
            ),
        };
        let (outcome, _) = play::<G>(&levels, setup, false);
        won += u64::from(outcome == win);
        lost += u64::from(outcome == loss);
    }
    let (game, drawn) = (G::ABOUT.name, seeds - won - lost);
    let result = format!("{game}, {name}: Hard won {won}, lost {lost}, drew {drawn}");
    println!("{result}");
    assert!(2 * drawn < seeds && won >= 4 * lost, "{result}");
}

fn run_teams_and_options<G: Game>() {
    assert_hard_beats_easy::<G>("two a side", 40, 2, |setup| setup);
    assert_hard_beats_easy::<G>("four a side", 20, 4, |setup| setup);
    for &option in G::ABOUT.options {
        for value in option.values().filter(|value| *value != option.default) {
            let name = format!("{} {value}", option.label);
            assert_hard_beats_easy::<G>(&name, 40, 1, |setup| setup.with_option(option, value));

            let setup = Setup::new(8, 0).with_option(option, value);
            play::<G>(&[Level::Hard; 8], setup, false);
            let (_, hurried) = play::<G>(&[Level::Hard; 8], setup, true);
            assert!(hurried < 30 * TICKS_PER_SECOND, "{name}: {hurried} ticks");
        }
    }
}

fn run_tournament<G: Game>() {
    let shares = [
        duel::<G>(Level::Hard, Level::Easy),
        duel::<G>(Level::Normal, Level::Easy),
        duel::<G>(Level::Hard, Level::Normal),
    ];
    assert!(
        shares[0] >= 80 && shares[1] >= 60 && shares[2] >= 60,
        "{shares:?}"
    );

    for seats in 2..=G::ABOUT.max_seats {
        let levels = vec![Level::Hard; seats];
        let setup = Setup::new(seats, seats as u64);
        play::<G>(&levels, setup, false);
        let (_, hurried) = play::<G>(&levels, setup, true);
        assert!(
            hurried < 30 * TICKS_PER_SECOND,
            "{seats} hurried bots took {hurried} ticks"
        );
    }
}

#[test]
fn the_better_snake_wins_and_every_round_ends() {
    run_tournament::<Snake>();
}

#[test]
fn the_better_bomber_wins_and_every_round_ends() {
    run_tournament::<Bomber>();
}

#[test]
fn the_better_disc_wins_and_every_round_ends() {
    run_tournament::<Arena>();
}

#[test]
fn the_better_snake_wins_in_teams_and_with_each_option() {
    run_teams_and_options::<Snake>();
}

#[test]
fn the_better_bomber_wins_in_teams_and_with_each_option() {
    run_teams_and_options::<Bomber>();
}

#[test]
fn the_better_disc_wins_in_teams_and_with_each_option() {
    run_teams_and_options::<Arena>();
}
