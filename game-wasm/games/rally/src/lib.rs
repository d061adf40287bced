//! Rally: small cars that slide, seen from above through one camera.
//!
//! Speeds are in field units a second, and a place on the track is a distance along its main road.

mod bot;
mod car;
mod draw;
mod effects;
mod rules;
mod sound;
#[cfg(test)]
mod tests;
mod track;
mod view;

use parlor_sdk::{
    About, Button, Camera, Canvas, Controls, Cues, Game, GameOption, Input, Level, Outcome,
    Ranking, Rng, Scene, Setup, Sound, SoundLoop, Steering, TICKS_PER_SECOND, Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use crate::car::{Car, ghost::Ghost};
use crate::track::{Track, layouts::LAYOUTS};
use crate::view::View;

/// The size of every track, which is about three screens each way.
const FIELD: Vec2 = vec2(88.0, 60.0);

/// A fence runs this far inside the field. The camera stops at the field's edge, so the fence is
/// what keeps a car off the edge of the screen.
const FENCE_INSET: f32 = 4.0;

/// Each of the [`LAYOUTS`], and then one of them at random.
const TRACK: GameOption = GameOption::choice("Track", &["Orchard", "Canyon", "Glacier", "Any"], 0);

/// Five have three minutes.
const MAX_LAPS: u8 = 5;
const LAPS: GameOption = GameOption::number("Laps", 1..=MAX_LAPS, 3);

/// The index of the one button.
const DRIFT: usize = 0;

/// A race, for one to eight players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rally {
    /// An index among the [`LAYOUTS`].
    layout: u8,
    laps: u8,
    cars: Vec<Car>,
    view: View,
    ghost: Ghost,
    ticks: u32,
    /// When the race is over. Cars that finish bring it forward.
    end_tick: u32,
    /// The end is a cup's, whose clock the page shows. Then it comes sooner only once all finish.
    has_cup_clock: bool,
    has_winner: bool,
    /// For the bots alone: the rules use no randomness.
    seed: u64,
}

impl Game for Rally {
    const ABOUT: About = About::new(
        "Rally",
        "Be first over the line. Point where to go, and hold Drift through a bend for a boost.",
        Controls::new(Steering::Stick).with_buttons(&[Button::held("Drift")]),
    )
    .with_options(&[TRACK, LAPS])
    .without_rounds()
    .scored_by_time()
    .with_images(&[draw::sprites::CARS, draw::sprites::SCENERY])
    .with_sounds(&[sound::MUSIC, sound::ENGINE, sound::SKID, sound::CROWD]);

    fn new(setup: &Setup) -> Self {
        let (mut rng, laps) = (Rng::new(setup.seed), setup.option(LAPS));
        let layout = match setup.option(TRACK) {
            chosen if usize::from(chosen) < LAYOUTS.len() => chosen,
            _ => rng.below(LAYOUTS.len() as u32) as u8,
        };
        let track = Track::get(layout);
        let slots = 0..setup.seats as u8;
        let mut cars: Vec<_> = slots.map(|slot| Car::on_grid(slot, track)).collect();
        rng.shuffle(&mut cars);
        Self {
            layout,
            laps,
            view: View::of_grid(track),
            cars,
            ghost: Ghost::default(),
            ticks: 0,
            end_tick: setup.time_limit_ticks.unwrap_or(limit_ticks(laps)),
            has_cup_clock: setup.time_limit_ticks.is_some(),
            has_winner: false,
            seed: rng.seed(),
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.advance(inputs, cues);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks >= self.end_tick).then(|| match &self.cars[..] {
            [alone] if !alone.has_finished() => Outcome::Draw,
            _ => Outcome::Ranked(self.ranking()),
        })
    }

    fn is_valid(&self, seats: usize) -> bool {
        usize::from(self.layout) < LAYOUTS.len()
            && LAPS.values().contains(&self.laps)
            && (self.has_cup_clock || self.end_tick <= limit_ticks(self.laps))
            && self.cars.len() == seats
            && self.cars.iter().all(Car::is_valid)
            && self.view.is_valid()
            && self.ghost.is_valid()
    }

    fn size(&self) -> Vec2 {
        FIELD
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(self.cars.get(seat)?.at)
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        self.view.object(index)
    }

    fn camera(&self, scene: &Scene<Self>) -> Option<Camera> {
        view::camera(self, scene)
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::cars(self, scene, canvas);
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        draw::track::track(self.track(), canvas);
    }

    fn draw_overlay(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::overlay::overlay(self, scene, canvas);
        draw::own_cars_on_top(self, scene, canvas);
    }

    fn music(&self) -> Option<Sound> {
        Some(sound::MUSIC)
    }

    fn sound_loops(&self, scene: &Scene<Self>) -> Vec<SoundLoop> {
        sound::loops(self, scene)
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        let car = self.cars.get(seat);
        car.map_or_else(Input::default, |car| bot::drive(self, car, level))
    }

    /// Alone it is the best lap, which the page keeps. Among rivals it is the time of the whole
    /// race, which decides the order.
    fn score(&self, seat: usize) -> u32 {
        let time_ms = self.cars.get(seat).and_then(|car| match self.cars.len() {
            1 => car.laps.best_ms,
            _ => car.laps.finish_ms,
        });
        time_ms.unwrap_or(0)
    }

    /// The lap that the first car is on becomes the last.
    fn hurry(&mut self) {
        let done = self.cars.iter().map(|car| car.laps.done).max();
        self.laps = self.laps.min(done.unwrap_or(0) + 1);
        if !self.has_cup_clock {
            self.end_tick = self.end_tick.min(limit_ticks(self.laps));
        }
    }
}

impl Rally {
    fn track(&self) -> &'static Track {
        Track::get(self.layout)
    }

    /// Those who have finished by their time, and then the rest by how far they have come.
    fn ranking(&self) -> Ranking {
        Ranking::by(self.cars.len(), |seat| {
            let car = &self.cars[seat];
            match car.laps.finish_ms {
                Some(finish_ms) => (finish_ms, 0.0),
                None => (u32::MAX, -car.progress),
            }
        })
    }
}

/// The longest that a race may last: more than an easy bot needs for each lap, and one to spare.
fn limit_ticks(laps: u8) -> u32 {
    (u32::from(laps) + 1) * 30 * TICKS_PER_SECOND
}

/// The radians clockwise from one direction to another, the shorter way round.
fn turn_between(from: Vec2, to: Vec2) -> f32 {
    vec2(from.dot(to), from.perpendicular().dot(to)).angle()
}

/// The nearest position that is within `reach` of `centre` on both axes.
fn clamp_around(at: Vec2, centre: Vec2, reach: Vec2) -> Vec2 {
    let (least, most) = (centre - reach, centre + reach);
    vec2(at.x.min(most.x).max(least.x), at.y.min(most.y).max(least.y))
}

fn is_on_field(at: Vec2) -> bool {
    (0.0..=FIELD.x).contains(&at.x) && (0.0..=FIELD.y).contains(&at.y)
}

fn is_direction(vector: Vec2) -> bool {
    (0.9..1.1).contains(&vector.length())
}
