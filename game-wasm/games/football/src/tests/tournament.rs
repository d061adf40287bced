//! Bots play whole matches: the better side must win, and every match must end.

use parlor_sdk::Level::{Easy, Hard, Normal};

use super::*;

/// The matches that the first of two sides wins and loses. It changes ends with each seed.
fn record(
    name: &str,
    seeds: u64,
    teams: [(usize, Level); 2],
    vary: impl Fn(Setup) -> Setup,
) -> (u64, u64) {
    let (mut won, mut lost, mut ticks) = (0, 0, 0);
    for seed in 0..seeds {
        let end = seed as usize % 2;
        let (left, right) = (teams[end], teams[1 - end]);
        let level = |seat| if seat < left.0 { left.1 } else { right.1 };
        let game = play(vary(sides(left.0, right.0, seed)), level, |_| ticks += 1);
        won += u64::from(game.leader() == Some(Side::BOTH[end]));
        lost += u64::from(game.leader() == Some(Side::BOTH[1 - end]));

        let points = |seats: std::ops::Range<usize>| seats.map(|it| game.score(it) as u8).sum();
        let points: [u8; 2] = [0..left.0, left.0..left.0 + right.0].map(points);
        assert_eq!(points, game.goals, "a side's points are its goals");
    }
    let seconds = ticks / seeds / u64::from(SECOND);
    println!("{name}{teams:?}: won {won} and lost {lost} of {seeds}, in {seconds} s each");
    (won, lost)
}

#[test]
fn the_better_level_wins_at_one_to_four_a_side() {
    for a_side in 1..=4 {
        for levels in [[Hard, Easy], [Hard, Normal], [Normal, Easy]] {
            let (won, _) = record("", 20, levels.map(|it| (a_side, it)), |it| it);
            assert!(won >= 16, "{levels:?}, {a_side} a side: {won}");
        }
    }
}

#[test]
fn hard_beats_easy_with_each_option() {
    for (option, value) in [
        (BALL, 0),
        (BALL, 2),
        (GOALS, 1),
        (GOALS, 9),
        (MINUTES, 1),
        (MINUTES, 9),
    ] {
        for a_side in 1..=4 {
            let (name, teams) = (
                format!("{} {value}, ", option.label),
                [(a_side, Hard), (a_side, Easy)],
            );
            let (won, _) = record(&name, 10, teams, |it| it.with_option(option, value));
            assert!(won >= 8, "{name}{a_side} a side: {won}");
        }
    }
}

#[test]
fn uneven_sides_play_to_a_win_for_the_larger() {
    for (more, fewer) in [(2, 1), (4, 1), (3, 2), (4, 2)] {
        let (won, lost) = record("", 12, [(more, Normal), (fewer, Normal)], |it| it);
        assert!(won > lost, "{more} against {fewer}: {won} to {lost}");
    }
}

#[test]
fn equal_bots_win_as_often_from_either_end_and_seldom_draw() {
    let mut wins = [0_u32; 2];
    for seed in 0..200 {
        let a_side = seed as usize % 4 + 1;
        let setup = sides(a_side, a_side, seed).with_option(GOALS, 1);
        if let Some(side) = play(setup, |_| Normal, |_| {}).leader() {
            wins[side as usize] += 1;
        }
    }
    println!("Left and right won {wins:?} of 200");
    assert!(
        wins[0] + wins[1] >= 195 && wins[0].abs_diff(wins[1]) < 36,
        "{wins:?}"
    );
}
