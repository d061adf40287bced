//! Races played tick by tick, and the helpers that set them up.

mod bots;
mod driving;
mod invalid_data;
mod race;
mod tracks;

use parlor_kit::{MAX_SEATS, Tilt};

use super::car::{Motion, TOP_SPEED};
use super::surface::Surface;
use super::*;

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
                _ => self.step_bots(levels),
            }
        }
    }

    fn is_towed(&self, seat: usize) -> bool {
        matches!(self.cars[seat].motion, Motion::Towed(_))
    }
}

#[test]
fn scratch() {
    for layout in ALL_LAYOUTS {
        let t = Track::get(layout);
        println!(
            "== {layout} len {} cut {} span {:?} scenery {} cps {:?}",
            t.road.length,
            t.short_cut.length,
            t.short_cut_span,
            t.scenery.len(),
            t.checkpoints
        );
        use Level::*;
        for levels in [
            &[Easy][..],
            &[Normal],
            &[Hard],
            &[Hard, Easy],
            &[Hard, Normal],
            &[Normal; 4],
            &[Hard; 8],
            &[Easy, Normal, Hard, Easy, Normal, Hard, Easy, Normal],
        ] {
            let (mut ticks, mut tows, mut falls, mut rough, mut boost, mut best, mut wins) =
                (0, 0, 0, 0, 0, 0, 0);
            let start = std::time::Instant::now();
            for seed in 0..10 {
                let mut r = race(layout, levels.len(), seed);
                while r.outcome().is_none() {
                    r.step_bots(levels);
                    ticks += 1;
                    for c in &r.cars {
                        tows += (c.motion == Motion::Towed(1)) as u32;
                        falls += (c.motion == Motion::Falling(1)) as u32;
                        rough += c.surface.is_slow() as u32;
                        boost += (c.boost_ticks > 0) as u32;
                    }
                }
                best += r.score(0);
                wins += (r.ranking().rank(0) == 1) as u32;
            }
            let n = levels.len() as u32;
            println!(
                "{:?}x{n} race {}s best {} tows/car {:.1} falls/car {:.1} slow {}% boost {}% wins {wins} {:?}/tick",
                &levels[..levels.len().min(2)],
                ticks / 600,
                best / 10,
                tows as f32 / 10.0 / n as f32,
                falls as f32 / 10.0 / n as f32,
                rough * 100 / ticks / n,
                boost * 100 / ticks / n,
                start.elapsed() / ticks
            );
        }
    }
}
