//! Inputs and states that only a modified client would send.

use parlor_sdk::testing::assert_refused;

use super::*;
use crate::car::PROGRESS;

#[test]
fn a_state_that_would_break_the_rules_is_refused() {
    assert_refused::<Rally>(&[
        ("a fourth track", |race| race.layout = 3),
        ("no laps", |race| race.laps = 0),
        ("no end", |race| race.end_tick = u32::MAX),
        ("a camera with no width", |race| race.view.span = 0.0),
        ("a camera nowhere", |race| race.view.centre.x = f32::NAN),
        ("a car nowhere", |race| race.cars[0].at.y = f32::NAN),
        ("endless speed", |race| {
            race.cars[0].velocity.x = f32::INFINITY
        }),
        ("no direction", |race| {
            race.cars[0].forward = Vec2::default()
        }),
        ("endless progress", |race| race.cars[0].progress = f32::MAX),
        ("too many laps", |race| race.cars[0].laps.done = u8::MAX),
        ("too many dents", |race| race.cars[0].dents = u8::MAX),
        ("too much charge", |race| race.cars[0].charge = u8::MAX),
        ("a ghost nowhere", |race| {
            let mut car = race.cars[0].clone();
            car.at.x = f32::NAN;
            race.ghost.record(&car);
        }),
        ("too many marks", |race| {
            race.cars[0].skid_marks = vec![FIELD; 99]
        }),
    ]);
}

#[test]
fn random_driving_stays_valid_to_the_end() {
    for seats in 1..=MAX_SEATS {
        let (mut race, mut rng) = (race(seats as u8 % 3, seats, 0), Rng::new(seats as u64));
        while race.outcome().is_none() {
            let inputs: Vec<_> = (0..seats).map(|_| random_input(&mut rng)).collect();
            (0..20).for_each(|_| race.step(&inputs));
        }
    }
}

#[test]
fn any_state_that_is_accepted_plays_on_and_stays_acceptable() {
    let motions = [
        Motion::Driving,
        Motion::Jumping(255),
        Motion::Falling(0),
        Motion::Towed(0),
        Motion::Towed(255),
    ];
    for seed in 0..100 {
        let (mut race, mut rng) = (race(3, MAX_SEATS, seed), Rng::new(seed));
        race.ticks = *rng.pick(&[0, u32::MAX - 9]).unwrap();
        for car in &mut race.cars {
            car.at = *rng.pick(&[Vec2::default(), FIELD, car.at]).unwrap();
            car.progress = *rng
                .pick(&[*PROGRESS.start(), 0.0, *PROGRESS.end()])
                .unwrap();
            car.velocity = random_input(&mut rng).tilt() * 2.0 * TOP_SPEED;
            car.motion = *rng.pick(&motions).unwrap();
            (car.slot, car.boost_ticks, car.crawl_ticks) = (0, u8::MAX, u8::MAX);
            (car.laps.done, car.laps.start_ms) =
                (rng.below(u32::from(MAX_LAPS) + 1) as u8, u32::MAX);
        }
        assert!(race.is_valid(MAX_SEATS));
        (0..2 * SECOND).for_each(|_| race.step_bots(&[Level::Hard; MAX_SEATS]));
    }
}
