//! The engines and tyres that a device hears.

use parlor_sdk::testing;

use super::*;

/// The loops on a device that plays the first `locals` seats.
fn loops(race: &Rally, locals: usize) -> Vec<SoundLoop> {
    let player = |seat| testing::player(seat, seat < locals);
    let players: Vec<_> = (0..race.cars.len()).map(player).collect();
    race.sound_loops(&testing::scene(race, &players))
}

#[test]
fn the_engine_rises_with_speed_and_the_tyres_are_heard_only_in_a_skid() {
    let idling = loops(&race(ORCHARD, 1, 0), 1);
    let mut race = racing_at(ORCHARD, &[0.0]);
    let cruising = loops(&race, 1);
    assert_eq!(cruising[0].sound, crate::sound::ENGINE);
    assert!(idling[0].volume > 0.0 && cruising[0].pitch > 2.0 * idling[0].pitch);

    (0..15).for_each(|_| race.step(&[toward(vec2(0.0, -1.0)).with_held(DRIFT, true)]));
    assert!(cruising[1].volume == 0.0 && loops(&race, 1)[1].volume > 0.1);
}

#[test]
fn a_device_hears_its_own_cars_or_else_one_and_none_after_the_race() {
    let mut race = race(ORCHARD, MAX_SEATS, 0);
    assert_eq!([0, 1, 4].map(|it| loops(&race, it).len()), [2, 2, 8]);
    race.ticks = race.end_tick;
    assert!(loops(&race, 1).is_empty());
}
