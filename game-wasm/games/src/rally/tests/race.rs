//! Laps, the camera, tows and the finishing order.

use super::super::tow::TOW_TICKS;
use super::*;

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
    race.end_tick = LAP_LIMIT_TICKS;
    let ranking = race.finish(&[Level::Hard; 3]);
    assert_eq!([0, 1, 2].map(|seat| ranking.rank(seat)), [3, 1, 2]);
    assert!(race.ticks < 3 * SECOND);
}

#[test]
fn alone_the_score_is_the_best_lap() {
    let (mut race, mut crossings) = (race(ORCHARD, 1, 0), vec![0]);
    while race.outcome().is_none() {
        race.step_bots(&[Level::Normal]);
        if usize::from(race.cars[0].laps.done) == crossings.len() {
            crossings.push(race.ticks);
        }
    }
    let best_ticks = crossings.windows(2).map(|it| it[1] - it[0]).min().unwrap();
    assert_eq!(crossings.len(), 4);
    assert!(race.score(0).abs_diff(best_ticks * 1000 / SECOND) <= 17);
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
fn a_lap_with_a_tow_sets_no_time_and_the_next_mends_a_dent() {
    let mut race = race(ORCHARD, 1, 0);
    race.cars[0].start_tow(0, &mut Cues::default());
    for (laps, dents, has_time) in [(1, 1, false), (2, 0, true)] {
        while race.cars[0].laps.done < laps {
            race.step_bots(&[Level::Normal]);
        }
        assert_eq!((race.cars[0].dents, race.score(0) > 0), (dents, has_time));
    }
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
fn a_race_in_which_nobody_steers_runs_out_of_time() {
    let mut race = race(ORCHARD, 1, 0);
    (0..3 * LAP_LIMIT_TICKS).for_each(|_| race.step(&[Input::default()]));
    assert!(race.outcome().is_some());
    assert_eq!(race.score(0), 0);
}
