//! How one car handles, and how two bump.

use super::*;
use crate::car::{BOOSTS, RADIUS};

const RIGHT: Vec2 = vec2(1.0, 0.0);
const DOWN: Vec2 = vec2(0.0, 1.0);

/// A car that heads right at top speed, on a surface with no end.
fn cruising(surface: Surface) -> Car {
    let mut car = racing_at(ORCHARD, &[0.0]).cars.remove(0);
    car.surface = surface;
    car
}

/// Drives for some ticks, and gives the distance covered.
fn drive(car: &mut Car, direction: Vec2, is_drifting: bool, ticks: u32) -> Vec2 {
    let start = car.at;
    for _ in 0..ticks {
        car.drift(is_drifting);
        car.steer(direction);
        car.accelerate(1.0);
        car.at = car.position_in(1.0);
    }
    car.at - start
}

#[test]
fn a_car_speeds_up_by_itself_and_holds_its_course() {
    let mut race = race(GLACIER, 1, 0);
    let start = race.cars[0].at;
    (0..2 * SECOND).for_each(|_| race.step(&[Input::default()]));
    assert!(race.cars[0].velocity.length() > 0.95 * TOP_SPEED);
    assert!((race.cars[0].at.y - start.y).abs() < 0.01);
}

#[test]
fn a_car_turns_toward_the_stick_by_the_shorter_way() {
    for direction in [DOWN, -DOWN, vec2(-1.0, 0.2)] {
        let mut car = cruising(Surface::Tarmac);
        drive(&mut car, direction, false, 5);
        assert!(car.forward.y * direction.y > 0.0);
        drive(&mut car, direction, false, SECOND);
        assert!(turn_between(car.forward, direction).abs() < 0.01);
    }
}

#[test]
fn the_less_a_surface_grips_the_wider_a_car_slides() {
    let surfaces = [Surface::Tarmac, Surface::Dirt, Surface::Snow, Surface::Ice];
    let widths = surfaces.map(|it| drive(&mut cruising(it), DOWN, false, 2 * SECOND).x);
    assert!(widths.is_sorted_by(|a, b| a + 0.2 < *b), "{widths:?}");
}

#[test]
fn a_drift_through_a_bend_earns_a_boost_and_a_longer_one_earns_more() {
    for (direction, ticks, (_, boost_ticks)) in
        [(DOWN, 35, BOOSTS[0]), (vec2(-1.0, 0.1), 60, BOOSTS[1])]
    {
        let mut car = cruising(Surface::Tarmac);
        drive(&mut car, direction, true, ticks);
        assert_eq!(car.boost_ticks, 0);
        drive(&mut car, direction, false, 25);
        assert_eq!(car.boost_ticks, boost_ticks);
        assert!(car.velocity.length() > 1.2 * TOP_SPEED);
    }
}

#[test]
fn holding_drift_on_a_straight_only_slows_a_car() {
    let mut car = cruising(Surface::Tarmac);
    assert!(drive(&mut car, RIGHT, true, 2 * SECOND).x < 1.9 * TOP_SPEED);
    assert!(!car.drift(false));
}

#[test]
fn a_car_that_runs_into_another_shoves_it_on() {
    let mut race = racing_at(GLACIER, &[0.0, 2.0]);
    race.cars[1].velocity = Vec2::default();
    (0..12).for_each(|_| race.step(&[Input::default(); 2]));
    let [behind, ahead] = [&race.cars[0], &race.cars[1]];
    assert!(ahead.velocity.length() > behind.velocity.length() + 2.0);
    assert!((ahead.at - behind.at).length() >= 2.0 * RADIUS);
}

#[test]
fn two_cars_in_the_very_same_place_part() {
    let mut race = racing_at(ORCHARD, &[0.0, 0.0]);
    race.step(&[Input::default(); 2]);
    assert!((race.cars[0].at - race.cars[1].at).length() > RADIUS);
}
