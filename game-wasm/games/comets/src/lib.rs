//! Comets: everyone defends one planet, and all win or lose together.
//!
//! The rules measure from the middle of the planet, and speeds are in units a second.

mod bot;
mod comet;
mod draw;
mod effects;
mod planet;
mod rules;
mod ship;
#[cfg(test)]
mod tests;
mod wave;

use std::f32::consts::TAU;

use parlor_sdk::{
    About, Button, Canvas, Controls, Cues, Game, Input, Level, Outcome, Point, Rng, Scene, Setup,
    Sound, Steering, TICKS_PER_SECOND, Vec2, include_sound, vec2,
};
use serde::{Deserialize, Serialize};

use crate::comet::Comet;
use crate::planet::Planet;
use crate::ship::{Ship, gun::Shot};
use crate::wave::{
    challenge::{Challenge, DIFFICULTY},
    progress::{Phase, Progress},
};

const SECOND: u16 = TICKS_PER_SECOND as u16;
const TICK_SECONDS: f32 = 1.0 / SECOND as f32;

/// The index of the only button.
const FIRE: usize = 0;

/// Nothing is as far as this from the planet, or as fast.
const LIMIT: f32 = 30.0;

const MUSIC: Sound = include_sound!("../assets/music.wav");

/// A game of Comets, for one to eight players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comets {
    challenge: Challenge,
    progress: Progress,
    planet: Planet,
    ships: Vec<Ship>,
    comets: Vec<Comet>,
    shots: Vec<Shot>,
    ticks: u16,
    /// Decides where the comets come from, and the bots' lapses.
    seed: u64,
}

impl Game for Comets {
    const ABOUT: About = About::new(
        "Comets",
        "Defend the planet together: fly close to a comet and hold Fire.",
        Controls::new(Steering::Stick).with_buttons(&[Button::held("Fire")]),
    )
    .without_rounds()
    .with_options(&[DIFFICULTY])
    .with_sounds(&[MUSIC]);

    fn new(setup: &Setup) -> Self {
        let mut rng = Rng::new(setup.seed);
        let angle = |seat: usize| seat as f32 / setup.seats as f32 * TAU - TAU / 2.0;
        let mut ships: Vec<_> = (0..setup.seats).map(angle).map(Ship::new).collect();
        let challenge = Challenge::new(setup);
        rng.shuffle(&mut ships);
        Self {
            challenge,
            progress: Progress::default(),
            planet: Planet::default(),
            ships,
            comets: wave::opening(challenge, &mut rng),
            shots: Vec::new(),
            ticks: 0,
            seed: rng.seed(),
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.advance(inputs, cues);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.progress.outcome()
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.challenge.is_valid(seats)
            && self.progress.is_valid()
            && self.planet.is_valid()
            && self.ships.len() == seats
            && self.ships.iter().all(Ship::is_valid)
            && self.comets.len() <= comet::MAX_COMETS
            && self.comets.iter().all(Comet::is_valid)
            && self.shots.len() <= ship::gun::MAX_SHOTS
            && self.shots.iter().all(Shot::is_valid)
    }

    fn size(&self) -> Vec2 {
        self.middle() * 2.0
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(self.ships.get(seat)?.at + self.middle())
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::frame(self, scene, canvas);
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        draw::planet::space(self, canvas);
    }

    fn draw_overlay(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        // All of this would flicker if it followed a prediction.
        draw::status::status(scene.confirmed, canvas);
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        bot::play(self, seat, level).unwrap_or_default()
    }

    fn score(&self, seat: usize) -> u32 {
        self.ships.get(seat).map_or(0, |ship| ship.points.into())
    }

    fn recharge(&self, seat: usize, _button: usize) -> f32 {
        let repaired = self.ships.get(seat).and_then(Ship::revived_share);
        repaired.map_or(0.0, |share| 1.0 - share)
    }

    fn music(&self) -> Option<Sound> {
        (self.progress.phase != Phase::Lost).then_some(MUSIC)
    }
}

impl Comets {
    /// Where the planet is on the field.
    fn middle(&self) -> Vec2 {
        vec2(1.0, 1.0) * self.challenge.field_radius()
    }

    /// The ships that are not down, with their seats.
    fn flying(&self) -> impl Iterator<Item = (usize, &Ship)> {
        let ships = self.ships.iter().enumerate();
        ships.filter(|(_, ship)| ship.is_flying())
    }

    /// Random numbers that are the same whenever `topic` is.
    fn rng(&self, topic: [u16; 3]) -> Rng {
        let key = (topic.into_iter()).fold(0, |key, part| key << 16 | u64::from(part));
        Rng::new(Rng::new(self.seed ^ key).seed())
    }
}

/// Whether `vector` is shorter than `length`. One with a NaN is not.
fn is_within(vector: Vec2, length: f32) -> bool {
    vector.dot(vector) < length * length
}

/// `vector`, cut down to `length` if it is longer.
fn at_most(vector: Vec2, length: f32) -> Vec2 {
    vector / (vector.length() / length).max(1.0)
}

/// Adds in fixed point, so that the order of the seats can't change the rounding.
fn sum_in_any_order(vectors: impl Iterator<Item = Vec2>) -> Vec2 {
    (vectors.fold(Point::default(), |sum, vector| sum + vector.into())).into()
}

/// The item of the least cost.
fn cheapest<T>(items: impl Iterator<Item = (f32, T)>) -> Option<T> {
    let least = items.min_by(|a, b| a.0.total_cmp(&b.0));
    least.map(|(_, item)| item)
}

/// A number from 0 to 1.
fn fraction(rng: &mut Rng) -> f32 {
    rng.below(1000) as f32 / 1000.0
}
