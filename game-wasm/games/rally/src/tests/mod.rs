//! Races played tick by tick, and the helpers that set them up.

mod bots;
mod camera;
mod driving;
mod invalid_data;
mod race;
mod sound;
mod time_trial;
mod tracks;

use parlor_sdk::{MAX_SEATS, Tilt};

use crate::car::{Motion, TOP_SPEED};
use crate::track::surface::Surface;
use crate::*;

const SECOND: u32 = TICKS_PER_SECOND;
const ORCHARD: u8 = 0;
const CANYON: u8 = 1;
const GLACIER: u8 = 2;
const ALL_LAYOUTS: [u8; 3] = [ORCHARD, CANYON, GLACIER];

fn race(layout: u8, seats: usize, seed: u64) -> Rally {
    Rally::new(&Setup::new(seats, seed).with_option(TRACK, layout))
}

/// A race with a car at top speed in the middle of the road at each of these distances.
fn racing_at(layout: u8, distances: &[f32]) -> Rally {
    let mut race = race(layout, distances.len(), 0);
    let track = race.track();
    for (car, along) in race.cars.iter_mut().zip(distances) {
        let node = track.road.node_at(*along);
        (car.at, car.forward, car.progress) = (node.at, node.forward.with_length(1.0), *along);
        car.velocity = car.forward * TOP_SPEED;
    }
    race.view = View::of(&race.cars, track);
    race
}

fn toward(direction: Vec2) -> Input {
    Tilt::new(direction.with_length(1.0)).into()
}

impl Rally {
    fn step(&mut self, inputs: &[Input]) {
        self.tick(inputs, &mut Cues::default());
        assert!(self.is_valid(inputs.len()), "{self:?}");
    }

    fn step_bots(&mut self, levels: &[Level]) {
        let seats = levels.iter().enumerate();
        self.step(&Vec::from_iter(
            seats.map(|(seat, level)| self.bot(seat, *level)),
        ));
    }

    /// Lets bots drive to the end.
    fn finish(&mut self, levels: &[Level]) -> Ranking {
        loop {
            match self.outcome() {
                Some(Outcome::Ranked(ranking)) => return ranking,
                Some(outcome) => panic!("{outcome:?} is no finish"),
                None => self.step_bots(levels),
            }
        }
    }

    /// Lets a bot drive a lone car to the end of its lap.
    fn lap(&mut self, level: Level) {
        let done = self.cars[0].laps.done;
        while self.cars[0].laps.done == done {
            self.step_bots(&[level]);
        }
    }

    /// What the first seat is told.
    fn notice(&self) -> Option<String> {
        draw::notice::notice(self, &self.cars[0], true).map(|it| it.0)
    }

    fn is_towed(&self, seat: usize) -> bool {
        matches!(self.cars[seat].motion, Motion::Towed(_))
    }
}

/// Any tilt or none, with or without Drift.
fn random_input(rng: &mut Rng) -> Input {
    let tilt = Vec2::from_angle(rng.below(628) as f32 / 100.0) * rng.below(3) as f32;
    Input::from(Tilt::new(tilt)).with_held(DRIFT, rng.chance(50))
}
