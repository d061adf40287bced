//! A lone car's lap times, and its ghost.

use super::*;
use crate::car::laps::time_text;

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
fn each_lap_is_announced_and_a_slower_one_leaves_the_best() {
    let mut race = race(ORCHARD, 1, 0);
    race.lap(Level::Hard);
    let best_ms = race.score(0);
    assert_eq!(
        race.notice(),
        Some(format!("Best lap: {}", time_text(best_ms)))
    );
    race.lap(Level::Easy);
    assert!(race.notice().unwrap().starts_with("Lap: 2"));
    assert_eq!(race.score(0), best_ms);
}

#[test]
fn a_lap_with_a_tow_sets_no_time_and_the_next_mends_a_dent() {
    let mut race = race(ORCHARD, 1, 0);
    race.cars[0].start_tow(0, &mut Cues::default());
    for (dents, has_time) in [(1, false), (0, true)] {
        race.lap(Level::Hard);
        assert_eq!((race.cars[0].dents, race.score(0) > 0), (dents, has_time));
    }
}

#[test]
fn the_ghost_drives_the_best_lap_again_in_every_later_one() {
    let (mut race, mut best_lap) = (race(CANYON, 1, 0), Vec::new());
    while race.cars[0].laps.done == 0 {
        assert_eq!(race.ghost.replay(0.0), None);
        race.step_bots(&[Level::Hard]);
        best_lap.push(race.cars[0].at);
    }
    for _ in 0..2 {
        for at in &best_lap[..best_lap.len() - 10] {
            assert!((race.ghost.replay(0.0).unwrap().0 - *at).length() < 0.2);
            race.step_bots(&[Level::Easy]);
        }
        race.lap(Level::Easy);
    }
}

#[test]
fn running_out_of_time_is_no_finish_and_keeps_the_best_lap() {
    let mut race = race(ORCHARD, 1, 0);
    race.lap(Level::Hard);
    let best_ms = race.score(0);

    race.ticks = race.end_tick - 1;
    race.step(&[Input::default()]);

    assert_eq!(race.outcome(), Some(Outcome::Draw));
    assert!(best_ms > 0 && race.score(0) == best_ms);
}
