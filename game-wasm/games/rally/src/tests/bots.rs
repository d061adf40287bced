//! Bots race each other: the better level must win, and every race must end.

use super::*;

/// `better` must win this share of 20 races on each track, with each of these numbers of laps.
fn assert_wins(better: Level, worse: Level, percent: usize, laps: &[u8]) {
    for &laps in laps {
        let counts = ALL_LAYOUTS.map(|layout| {
            let wins = |seed: &u64| {
                let setup = Setup::new(2, *seed).with_option(TRACK, layout);
                let (mut levels, seat) = ([worse; 2], *seed as usize % 2);
                levels[seat] = better;
                let mut race = Rally::new(&setup.with_option(LAPS, laps));
                race.finish(&levels).rank(seat) == 1
            };
            (0..20).filter(wins).count()
        });
        println!("Rally, {laps} laps, {better:?} against {worse:?}: won {counts:?} of 20");
        assert!(counts.iter().all(|won| 100 * won >= 20 * percent));
    }
}

#[test]
fn hard_beats_easy_in_four_races_of_five_with_every_option() {
    assert_wins(Level::Hard, Level::Easy, 80, &Vec::from_iter(LAPS.values()));
}

#[test]
fn hard_beats_normal_in_three_races_of_five() {
    assert_wins(Level::Hard, Level::Normal, 60, &[3]);
}

#[test]
fn normal_beats_easy_in_three_races_of_five() {
    assert_wins(Level::Normal, Level::Easy, 60, &[3]);
}

#[test]
fn a_bot_steers_round_a_car_in_its_way() {
    let aim = |aside: f32| {
        let mut race = racing_at(GLACIER, &[0.0, 2.5]);
        race.cars[1].at.y += aside;
        race.bot(0, Level::Hard).tilt().y
    };
    assert!(aim(0.3) < aim(9.0) - 0.2 && aim(-0.3) > aim(9.0) + 0.2);
}

#[test]
fn a_bot_alone_sets_a_time_on_every_track_and_a_better_bot_a_better_one() {
    for layout in ALL_LAYOUTS {
        let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(|level| {
            let mut race = race(layout, 1, 0);
            race.finish(&[level]);
            race.score(0)
        });
        println!("Rally, best laps on track {layout}: {easy}, {normal} and {hard} ms");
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
            assert!(parlor_sdk::testing::state_bytes(&race, 8) <= 1024);
        }
        assert!(race.ticks < 90 * SECOND && race.cars.iter().all(Car::has_finished));
    }
}
