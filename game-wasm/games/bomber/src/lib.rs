//! Bomber: blast through crates, collect items, and be the last one standing.

mod bomb;
mod bot;
mod draw;
mod effects;
mod field;
mod options;
mod player;
mod rules;
#[cfg(test)]
mod tests;

use parlor_sdk::last_standing::{Ending, Sides};
use parlor_sdk::{
    About, Button, Canvas, Controls, Cues, Game, Input, Level, MAX_SEATS, Outcome, Rng, Scene,
    Setup, Steering, Teams, Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use crate::bomb::{
    Bomb,
    blast::{Blast, MAX_BLASTS},
};
use crate::field::{BORDER, Field, spiral::Spiral};
use crate::player::{MAX_BOMBS, Player};

/// A round of Bomber, for two to eight players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bomber {
    field: Field,
    players: Vec<Player>,
    sides: Sides,
    bombs: Vec<Bomb>,
    blasts: Vec<Blast>,
    spiral: Spiral,
    /// Ticks so far.
    clock: u16,
    ending: Ending,
}

impl Game for Bomber {
    const ABOUT: About = About::new(
        "Bomber",
        "Blast crates for items, and be the last one standing. Flames burn friends too.",
        Controls::new(Steering::Held).with_buttons(&[Button::new("Bomb")]),
    )
    .with_seats(2..=MAX_SEATS)
    .with_teams(Teams::optional(2))
    .with_options(&[options::ITEMS, options::START, options::REVENGE]);

    fn new(setup: &Setup) -> Self {
        let (mut rng, sides) = (Rng::new(setup.seed), Sides::new(setup));
        let item_percent = options::ITEM_PERCENTS[usize::from(setup.option(options::ITEMS))];
        let field = Field::new(sides.spawn_count(setup.seats), item_percent, &mut rng);
        let spawns = if sides.has_teams() {
            field.team_spawns()
        } else {
            field.spawns()
        };
        let dealt = sides.deal_spawns(setup.seats, &mut rng).into_iter();
        Self {
            players: dealt
                .map(|number| Player::new(spawns[number], &field, setup))
                .collect(),
            field,
            sides,
            bombs: Vec::new(),
            blasts: Vec::new(),
            spiral: Spiral::default(),
            clock: 0,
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
        let field = &self.field;
        self.players.len() == seats
            && (2..=MAX_SEATS).contains(&seats)
            && self.sides.is_valid(seats)
            && field.is_valid(self.sides.spawn_count(seats))
            && self.players.iter().all(|player| player.is_valid(field))
            && self.bombs.iter().all(|bomb| bomb.is_valid(field, seats))
            && (0..seats).all(|seat| self.bombs_of(seat).count() <= MAX_BOMBS.into())
            && self.blasts.len() <= MAX_BLASTS
            && self.blasts.iter().all(|blast| blast.is_valid(field, seats))
            && self.spiral.is_valid(field)
            && self.ending.is_valid(seats, self.sides)
    }

    fn size(&self) -> Vec2 {
        vec2(self.field.width.into(), self.field.height.into()) + vec2(BORDER, BORDER) * 2.0
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        let player = self.players.get(seat).filter(|player| player.is_alive())?;
        Some(player.walker.position())
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::frame(self, scene, canvas);
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        draw::floor(&self.field, canvas);
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        bot::play(self, seat, level).unwrap_or_default()
    }

    fn score(&self, seat: usize) -> u32 {
        self.players
            .get(seat)
            .map_or(0, |player| player.knockouts.into())
    }

    fn recharge(&self, seat: usize, _button: usize) -> f32 {
        self.wait_for_bomb(seat)
    }

    fn hurry(&mut self) {
        self.spiral.hurry();
    }
}
