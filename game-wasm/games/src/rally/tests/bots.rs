//! Bots race each other: the better level must win, and every race must end.

use super::*;

/// The races of 60 that `better` wins: ten seeds on each track, from both seats.
fn duel(better: Level, worse: Level) -> usize {
    let races = ALL_LAYOUTS
        .into_iter()
        .flat_map(|layout| (0..10).map(move |seed| (layout, seed)));
    let wins = |(layout, seed)| {
        let first = race(layout, 2, seed).finish(&[better, worse]).rank(0) == 1;
        let second = race(layout, 2, seed).finish(&[worse, better]).rank(1) == 1;
        usize::from(first) + usize::from(second)
    };
    let won = races.map(wins).sum();
    println!("Rally, {better:?} against {worse:?}: won {won} of 60");
    won
}

#[test]
fn hard_beats_easy_in_four_races_of_five() {
    assert!(duel(Level::Hard, Level::Easy) >= 48);
}

#[test]
fn hard_beats_normal_in_three_races_of_five() {
    assert!(duel(Level::Hard, Level::Normal) >= 36);
}

#[test]
fn normal_beats_easy_in_three_races_of_five() {
    assert!(duel(Level::Normal, Level::Easy) >= 36);
}

#[test]
fn a_bot_alone_sets_a_time_on_every_track_and_a_better_bot_a_better_one() {
    for layout in ALL_LAYOUTS {
        let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(|level| {
            let mut race = race(layout, 1, 0);
            race.finish(&[level]);
            race.score(0)
        });
        assert!(
            15_000 < hard && hard < normal && normal < easy && easy < 30_000,
            "{easy} {normal} {hard}"
        );
    }
}

#[test]
fn eight_bots_all_finish_within_ninety_seconds_in_a_small_state() {
    let levels: Vec<_> = [Level::Easy, Level::Normal, Level::Hard]
        .into_iter()
        .cycle()
        .take(MAX_SEATS)
        .collect();
    for layout in ALL_LAYOUTS {
        let mut race = race(layout, MAX_SEATS, 1);
        while race.outcome().is_none() {
            race.step_bots(&levels);
            assert!(crate::testing::snapshot_bytes(&race) <= 1024);
        }
        assert!(race.ticks < 90 * SECOND && race.cars.iter().all(Car::has_finished));
    }
}
