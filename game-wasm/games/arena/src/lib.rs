//! Arena: knock the others off a shrinking floor and into the lava.
//!
//! The rules measure from the middle of the field, so that a mirrored round rounds the same way.

mod bot;
mod disc;
mod draw;
mod effects;
mod fireball;
mod island;
mod options;
mod rules;
#[cfg(test)]
mod tests;

use parlor_sdk::last_standing::{Ending, Sides};
use parlor_sdk::{
    About, Button, Canvas, Controls, Cues, Game, Input, Level, MAX_SEATS, Outcome, Point, Rng,
    Scene, Setup, Steering, Teams, Vec2,
};
use serde::{Deserialize, Serialize};

use crate::disc::{Disc, Spell};
use crate::fireball::Fireball;
use crate::island::Island;

const UNIT: i32 = Point::UNIT;

/// A round of Arena, for two to eight players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arena {
    island: Island,
    discs: Vec<Disc>,
    sides: Sides,
    knock_back_percent: u8,
    fireballs: Vec<Fireball>,
    ticks: u32,
    /// For the bots alone: the rules use no randomness.
    seed: u64,
    ending: Ending,
}

impl Game for Arena {
    const ABOUT: About = About::new(
        "Arena",
        "Knock rivals into the lava: the more hurt, the farther they fly. Fire spares friends.",
        Controls::new(Steering::Pointer).with_buttons(&[
            Button::aimed("Fire"),
            Button::aimed("Blink"),
            Button::new("Shield"),
        ]),
    )
    .with_seats(2..=MAX_SEATS)
    .with_teams(Teams::optional(2))
    .with_options(&[
        options::KNOCK_BACK,
        options::SHRINKING,
        options::QUICK_SPELLS,
    ]);

    fn new(setup: &Setup) -> Self {
        let (mut rng, sides) = (Rng::new(setup.seed), Sides::new(setup));
        let (island, dealt) = (Island::new(setup), sides.deal_spawns(setup.seats, &mut rng));
        // The ring is always full, and a team stands side by side on it.
        let mut ring: Vec<_> = (0..setup.seats).collect();
        ring.sort_by_key(|seat| (sides.has_teams() && dealt[*seat] % 2 == 1, dealt[*seat]));
        let mut discs = vec![Disc::default(); setup.seats];
        for (seat, at) in ring.into_iter().zip(island.spawns()) {
            discs[seat] = Disc::new(at);
            discs[seat].is_quick = setup.is_on(options::QUICK_SPELLS);
        }
        let knock_back = usize::from(setup.option(options::KNOCK_BACK));
        Self {
            island,
            discs,
            sides,
            knock_back_percent: options::KNOCK_BACK_PERCENTS[knock_back],
            fireballs: Vec::new(),
            ticks: 0,
            seed: rng.seed(),
            ending: Ending::default(),
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.advance(inputs, cues);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.outcome()
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.island.is_valid(seats)
            && self.sides.is_valid(seats)
            && options::KNOCK_BACK_PERCENTS.contains(&self.knock_back_percent)
            && self.discs.len() == seats
            && self.discs.iter().all(|disc| disc.is_valid(self.island))
            && self.fireballs.len() <= self.max_fireballs()
            && self
                .fireballs
                .iter()
                .all(|ball| ball.is_valid(self.island, seats))
            && self.ending.is_valid(seats, self.sides)
    }

    fn size(&self) -> Vec2 {
        self.island.draw_position(Point::default()) * 2.0
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        let disc = self.discs.get(seat).filter(|disc| disc.is_alive())?;
        Some(self.island.draw_position(disc.at))
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::island::island(self, scene.seconds, canvas);
        draw::players(self, scene, canvas);
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        draw::island::lava(self, canvas);
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        bot::play(self, seat, level).unwrap_or_default()
    }

    fn score(&self, seat: usize) -> u32 {
        self.discs.get(seat).map_or(0, |disc| disc.kills.into())
    }

    fn recharge(&self, seat: usize, button: usize) -> f32 {
        let spell = self.discs.get(seat).zip(Spell::ALL.get(button));
        spell.map_or(0.0, |(disc, spell)| {
            f32::from(disc.cooldown(*spell)) / f32::from(disc.recharge_ticks(*spell))
        })
    }

    fn hurry(&mut self) {
        if !self.ending.is_decided() {
            self.island.hurry();
        }
    }
}

/// Whether `vector` is shorter than `length`, without the cost of a square root.
fn is_within(vector: Point, length: i32) -> bool {
    vector.dot(vector) < i64::from(length).pow(2)
}

/// Whether neither part of `point` is further than `limit` from zero.
fn is_bounded(point: Point, limit: i32) -> bool {
    (-limit..=limit).contains(&point.x) && (-limit..=limit).contains(&point.y)
}

/// `vector`, cut down to `length` if it is longer.
fn clamp_length(vector: Point, length: i32) -> Point {
    if is_within(vector, length) {
        vector
    } else {
        vector.with_length(length)
    }
}
