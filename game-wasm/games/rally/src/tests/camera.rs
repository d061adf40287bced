//! What the one camera must show.

use super::*;
use crate::view::SCREEN;

/// From a position to the nearest edge of the screen, in screen units.
fn room_around(at: Vec2, race: &Rally) -> f32 {
    let camera = race.camera(&parlor_sdk::testing::scene(race, &[]));
    let at = camera.unwrap().to_screen(at);
    at.x.min(at.y).min(SCREEN.x - at.x).min(SCREEN.y - at.y)
}

#[test]
fn a_lone_car_stays_well_in_view_however_it_is_driven() {
    for seed in 0..24 {
        let (mut race, mut rng) = (race(seed as u8 % 3, 1, seed), Rng::new(seed));
        let mut input = Input::default();
        while race.outcome().is_none() {
            input = match seed / 3 {
                0 => input,
                1 => race.bot(0, Level::Hard),
                _ if race.ticks % (12 * SECOND) < 7 * SECOND => race.bot(0, Level::Normal),
                _ if race.ticks.is_multiple_of(2 * SECOND) => random_input(&mut rng),
                _ => input,
            };
            race.step(&[input]);
            let room = room_around(race.cars[0].at, &race);
            assert!(room > 4.5, "{room}, seed {seed}, {:?}", race.cars[0]);
        }
    }
}

#[test]
fn the_first_of_a_pack_sees_where_it_is_going() {
    for layout in ALL_LAYOUTS {
        let mut race = race(layout, 4, 0);
        while !race.has_winner {
            let cars = race.cars.iter();
            let first = cars
                .max_by(|a, b| a.progress.total_cmp(&b.progress))
                .unwrap();
            let ahead = first.at + first.velocity.with_length(4.0);
            assert!(room_around(ahead, &race) > 0.0, "{layout}, {first:?}");
            race.step_bots(&[Level::Hard, Level::Normal, Level::Easy, Level::Easy]);
        }
    }
}
