//! Snake's tests, and helpers that set up a round for one.

mod crashes;
mod fairness;
mod field;
mod food;
mod moves;
mod options;
mod teams;

use parlor_sdk::cells::{Cell, cell};
use parlor_sdk::{
    Cues,
    Dir::{self, *},
    Game, Input, Level, Outcome, Press, Setup,
};

use crate::Snake;
use crate::body::Body;
use crate::field::Layout;
use crate::food::{FoodKind, FoodSupply};

const STEP_TICKS: u8 = super::options::STEP_TICKS[1];

/// A snake on these cells, head first.
fn lying(cells: &[(i8, i8)]) -> Body {
    let cells: Vec<_> = cells.iter().map(|(x, y)| cell(*x, *y)).collect();
    let heading = Dir::ALL
        .into_iter()
        .find(|dir| cells[1].next(*dir) == cells[0]);
    Body {
        previous_tail: cells[cells.len() - 1],
        cells: cells.iter().copied().collect(),
        ..Body::new(cells[0], heading.unwrap())
    }
}

/// A straight snake with its head at (x, y).
fn straight(x: i8, y: i8, heading: Dir, length: usize) -> Body {
    let cells = cell(x, y)
        .next(heading)
        .ray(heading.opposite())
        .take(length);
    lying(&cells.map(|at| (at.x, at.y)).collect::<Vec<_>>())
}

/// These snakes on an open field, with apples enough in a far corner that no more appear.
fn scene<const SEATS: usize>(snakes: [Body; SEATS]) -> Snake {
    scene_with(Setup::new(SEATS, 0), snakes)
}

fn scene_with<const SEATS: usize>(setup: Setup, snakes: [Body; SEATS]) -> Snake {
    let mut round = Snake::new(&setup);
    (round.field.layout, round.snakes) = (Layout::Open, snakes.into());
    let apples = (0..SEATS as i8).map(|x| (cell(x, round.field.side - 1), FoodKind::Apple));
    round.food_supply = FoodSupply::new(&setup, parlor_sdk::Rng::new(0));
    round.food_supply.put(apples);
    round
}

impl Snake {
    fn wait(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.tick(&[Input::default(); 8], &mut Cues::default());
            assert!(self.is_valid(self.snakes.len()));
        }
    }

    fn wait_steps(&mut self, steps: usize) {
        self.wait(steps * usize::from(STEP_TICKS));
    }

    /// The first seat presses these on ticks that follow each other.
    fn press(&mut self, turns: &[Dir]) {
        for turn in turns {
            let mut inputs = [Input::default(); 8];
            inputs[0] = Press::Turn(*turn).into();
            self.tick(&inputs, &mut Cues::default());
        }
    }

    /// Bots play one step.
    fn bots_step(&mut self, level: Level) {
        for _ in 0..STEP_TICKS {
            let inputs: [_; 8] = std::array::from_fn(|seat| self.bot(seat, level));
            self.tick(&inputs, &mut Cues::default());
        }
    }

    fn alive(&self) -> Vec<usize> {
        self.living().map(|(seat, _)| seat).collect()
    }

    fn head(&self) -> Cell {
        self.snakes[0].head()
    }

    fn food(&self, kind: FoodKind) -> Vec<Cell> {
        let food = self
            .food_supply
            .food
            .iter()
            .filter(|food| food.kind == kind);
        food.map(|food| food.at).collect()
    }

    fn put_food(&mut self, x: i8, y: i8, kind: FoodKind) {
        self.food_supply.put([(cell(x, y), kind)].into_iter());
    }
}
