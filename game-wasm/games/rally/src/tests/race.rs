//! The grid, tows, the finishing order and the end of a race.

use parlor_sdk::testing;

use super::*;
use crate::car::tow::TOW_TICKS;

#[test]
fn seats_decide_nothing() {
    for (layout, seats) in [(ORCHARD, 8), (CANYON, 5), (GLACIER, 2)] {
        let (mut race, levels) = (race(layout, seats, 3), vec![Level::Normal; seats]);
        let mut reversed = race.clone();
        reversed.cars.reverse();
        let (ranking, other) = (race.finish(&levels), reversed.finish(&levels));
        reversed.cars.reverse();
        assert_eq!(race.cars, reversed.cars);
        assert!((0..seats).all(|seat| ranking.rank(seat) == other.rank(seats - 1 - seat)));
    }
}

#[test]
fn the_grid_and_any_track_are_drawn_by_lot() {
    let races: Vec<_> = (0..40).map(|seed| race(3, 4, seed)).collect();
    assert!((0..4).all(|seat| races.iter().any(|it| it.cars[seat].slot == 0)));
    assert!(
        ALL_LAYOUTS
            .iter()
            .all(|layout| races.iter().any(|it| it.layout == *layout))
    );
}

#[test]
fn ranks_follow_the_order_over_the_line() {
    let lap = Track::get(GLACIER).road.length;
    let mut race = racing_at(GLACIER, &[lap - 6.0, lap - 2.0, lap - 4.0]);
    race.laps = 1;
    race.end_tick = limit_ticks(1);
    let ranking = race.finish(&[Level::Hard; 3]);
    assert_eq!([0, 1, 2].map(|seat| ranking.rank(seat)), [3, 1, 2]);
    assert!(race.ticks < 3 * SECOND);
}

#[test]
fn a_car_left_behind_is_set_down_behind_the_pack_with_a_dent() {
    let mut race = racing_at(GLACIER, &[20.0, 16.0, -5.0]);
    race.step_bots(&[Level::Normal; 3]);
    assert!(race.is_towed(2));
    (0..TOW_TICKS).for_each(|_| race.step_bots(&[Level::Normal; 3]));

    let car = &race.cars[2];
    assert!(car.is_racing() && race.view.shows(car.at));
    assert_eq!((race.ranking().rank(2), car.dents), (3, 1));
    assert!(race.cars[1].progress - car.progress < 3.0);
}

#[test]
fn a_dent_slows_a_car() {
    let distance = |dents| {
        let mut race = racing_at(GLACIER, &[0.0]);
        race.cars[0].dents = dents;
        (0..2 * SECOND).for_each(|_| race.step(&[Input::default()]));
        race.cars[0].progress
    };
    assert!(distance(1) < distance(0) - 0.2);
}

#[test]
fn someone_who_never_steers_stays_in_the_race_and_comes_last() {
    for layout in ALL_LAYOUTS {
        let mut race = race(layout, 3, 0);
        while race.outcome().is_none() {
            let [first, second] = [1, 2].map(|seat| race.bot(seat, Level::Hard));
            race.step(&[Input::default(), first, second]);
            let mut racing = race.cars.iter().filter(|car| car.is_racing());
            assert!(racing.all(|car| race.view.shows(car.at)), "{race:?}");
        }
        assert_eq!(
            (race.ranking().rank(0), race.cars[0].laps.done >= 2),
            (3, true)
        );
    }
}

#[test]
fn near_the_finish_a_tow_takes_a_car_past_nobody() {
    let lap = Track::get(GLACIER).road.length;
    let mut race = racing_at(GLACIER, &[lap - 14.0, lap - 32.0, lap - 50.0]);
    (race.laps, race.end_tick) = (1, limit_ticks(1));
    let ranking = race.finish(&[Level::Normal; 3]);
    assert_eq!([0, 1, 2].map(|seat| ranking.rank(seat)), [1, 2, 3]);
    assert_eq!([1, 2].map(|seat| race.cars[seat].dents > 0), [false, true]);
}

#[test]
fn a_car_that_is_held_up_by_the_fence_is_towed() {
    let mut race = race(ORCHARD, 1, 0);
    while !race.is_towed(0) && race.ticks < 4 * SECOND {
        race.step(&[toward(vec2(0.0, 1.0))]);
        assert!(race.cars[0].at.y < FIELD.y - FENCE_INSET);
    }
    assert!(race.is_towed(0));
}

#[test]
fn a_race_in_which_nobody_steers_ends_within_three_minutes() {
    for layout in ALL_LAYOUTS {
        for seats in [1, 2, MAX_SEATS] {
            let setup = Setup::new(seats, 0).with_option(TRACK, layout);
            let mut race = Rally::new(&setup.with_option(LAPS, MAX_LAPS));
            while race.outcome().is_none() && race.ticks < 180 * SECOND {
                race.step(&vec![Input::default(); seats]);
            }
            assert!(race.outcome().is_some(), "{layout}, {seats}");
        }
    }
}

#[test]
fn the_last_seconds_are_counted_down() {
    let mut race = racing_at(ORCHARD, &[0.0]);
    race.ticks = race.end_tick - 9 * SECOND;
    assert_eq!(race.notice(), None);
    race.ticks = race.end_tick - 3 * SECOND;
    assert_eq!(race.notice().unwrap(), "The race ends in 3");
}

#[test]
fn a_hurried_race_is_finished_at_the_end_of_the_lap() {
    for layout in ALL_LAYOUTS {
        let mut race = Rally::new(&Setup::new(4, 0).with_option(TRACK, layout));
        while race.outcome().is_none() {
            if race.ticks > 30 * SECOND {
                race.hurry();
            }
            race.step_bots(&[Level::Normal; 4]);
        }
        assert!(
            race.cars
                .iter()
                .all(|it| it.has_finished() && it.laps.done == 2)
        );
    }
}

#[test]
fn no_place_on_the_grid_is_much_better_than_another() {
    for (seats, races) in [(2, 120), (MAX_SEATS, 90)] {
        let mut sums = vec![0; seats];
        for seed in 0..races {
            let mut race = race(seed as u8 % 3, seats, seed);
            let ranking = race.finish(&vec![Level::Normal; seats]);
            for (seat, car) in race.cars.iter().enumerate() {
                sums[usize::from(car.slot)] += ranking.rank(seat);
            }
        }
        let means = Vec::from_iter(sums.iter().map(|sum| *sum as f32 / races as f32));
        let is_fair =
            |mean: &f32| (mean - (seats + 1) as f32 / 2.0).abs() < 0.1 * (seats - 1) as f32;
        println!("Rally, mean rank from each place on the grid: {means:.2?}");
        assert!(means.iter().all(is_fair));
    }
}

#[test]
fn among_rivals_the_scores_are_race_times_in_the_order_of_the_places() {
    let mut race = race(ORCHARD, 3, 0);
    while race.outcome().is_none() {
        race.cars[0].laps.was_towed = true;
        race.step_bots(&[Level::Hard, Level::Normal, Level::Easy]);
    }

    assert_eq!([0, 1, 2].map(|seat| race.ranking().rank(seat)), [1, 2, 3]);
    assert_eq!(race.cars[0].laps.best_ms, None);
    let [first, second, third] = [0, 1, 2].map(|seat| race.score(seat));
    assert!(first > 55_000 && second > first, "{first}, {second}");
    assert!(third > second || !race.cars[2].has_finished() && third == 0);
}

#[test]
fn in_a_cup_the_race_has_no_limit_but_the_cups_and_counts_nothing_down() {
    let mut race = Rally::new(&testing::in_cup(Setup::new(2, 0)));
    race.hurry();
    while race.outcome().is_none() {
        // The first car never gets round.
        race.cars[0].start_tow(0, &mut Cues::default());
        race.step_bots(&[Level::Hard; 2]);
        assert!(!race.notice().unwrap_or_default().contains("ends in"));
    }

    assert_eq!(race.ticks, testing::CUP_TICKS);
    assert_eq!([0, 1].map(|seat| race.ranking().rank(seat)), [2, 1]);
}
