//! Snake: eat, grow, and be the last one moving. Alone, it is the classic game.

mod body;
mod bot;
mod draw;
mod effects;
mod field;
mod food;
mod options;
mod rules;
#[cfg(test)]
mod tests;

use parlor_sdk::last_standing::{Ending, Sides};
use parlor_sdk::{
    About, Canvas, Controls, Cues, Game, Input, Level, Outcome, Rng, Scene, Setup, Steering, Teams,
    Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::field::Field;
use crate::food::FoodSupply;

/// A round of Snake, for one to eight players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snake {
    field: Field,
    snakes: Vec<Body>,
    sides: Sides,
    food_supply: FoodSupply,
    /// Steps made so far.
    steps: u32,
    /// Ticks into the current step, from 1. Snakes are drawn gliding into the cells they now hold.
    phase: u8,
    ending: Ending,
}

impl Game for Snake {
    const ABOUT: About = About::new(
        "Snake",
        "Eat to grow, and be the last snake moving. Head-on, the longer wins, even over a friend.",
        Controls::new(Steering::Turns),
    )
    .with_teams(Teams::optional(2))
    .with_options(&[options::SPEED, options::FOOD, options::WRAP]);

    fn new(setup: &Setup) -> Self {
        let (mut rng, sides) = (Rng::new(setup.seed), Sides::new(setup));
        let field = Field::new(sides.spawn_count(setup.seats), setup, &mut rng);
        let spawns = sides.deal_spawns(setup.seats, &mut rng).into_iter();
        let mut round = Self {
            snakes: spawns.map(|number| field.spawn(number)).collect(),
            sides,
            food_supply: FoodSupply::new(setup, rng),
            steps: 0,
            phase: field.step_ticks,
            field,
            ending: Ending::default(),
        };
        round.restock();
        round
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.advance(inputs, cues);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.outcome()
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.snakes.len() == seats
            && self.sides.is_valid(seats)
            && (1..=self.field.step_ticks).contains(&self.phase)
            && self.field.is_valid(self.sides.spawn_count(seats))
            && self.snakes.iter().all(|snake| snake.is_valid(&self.field))
            && self.are_apart()
            && self.food_supply.is_valid(&self.field)
            && self.ending.is_valid(seats, self.sides)
    }

    fn size(&self) -> Vec2 {
        vec2(1.0, 1.0) * (f32::from(self.field.side) + 2.0 * field::BORDER)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        let snake = self.snakes.get(seat).filter(|snake| snake.is_alive())?;
        let glide = f32::from(self.phase) / f32::from(self.field.step_ticks);
        Some(snake.point(1.0 - glide, (0, 0), &self.field))
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::frame(self, scene, canvas);
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        draw::floor(self, canvas);
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        bot::turn(self, seat, level).map_or_else(Input::default, Input::from)
    }

    fn score(&self, seat: usize) -> u32 {
        self.snakes.get(seat).map_or(0, |snake| snake.score.into())
    }

    fn hurry(&mut self) {
        self.field.hurry();
    }
}
