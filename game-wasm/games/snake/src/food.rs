//! Food. It appears at the same spot of each player's side of the field, so luck favours nobody.

use parlor_sdk::cells::Cell;
use parlor_sdk::{Cues, Rng, Setup};
use serde::{Deserialize, Serialize};

use crate::field::{Cells, Field, centre};
use crate::{Snake, effects, options};

/// A star stays for 6 s at the normal speed, which is time to cross the field once.
pub(crate) const STAR_STEPS: u8 = 45;
/// Stars come 10 s apart, plus up to 6 s more.
const STAR_GAP_STEPS: (u8, u32) = (75, 45);
/// Remains beyond this are not left, which keeps a frame cheap to draw.
pub(crate) const MAX_FOOD: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FoodKind {
    Apple,
    /// The timed bonus.
    Star,
    /// What is left of the snake in this seat.
    Remains(u8),
}

impl FoodKind {
    /// The points and the cells of growth that it gives.
    pub(crate) fn worth(self) -> (u16, u8) {
        match self {
            Self::Apple | Self::Remains(_) => (1, 1),
            Self::Star => (5, 3),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Food {
    pub(crate) at: Cell,
    pub(crate) kind: FoodKind,
    /// Steps since it appeared.
    pub(crate) age: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FoodSupply {
    pub(crate) food: Vec<Food>,
    /// Steps until the next stars.
    stars_in: u8,
    /// How many times the usual apples there are.
    apple_factor: u8,
    rng: Rng,
}

impl FoodSupply {
    pub(crate) fn new(setup: &Setup, rng: Rng) -> Self {
        Self {
            food: Vec::new(),
            stars_in: STAR_GAP_STEPS.0,
            apple_factor: options::APPLE_FACTORS[usize::from(setup.option(options::FOOD))],
            rng,
        }
    }

    pub(crate) fn is_valid(&self, field: &Field) -> bool {
        options::APPLE_FACTORS.contains(&self.apple_factor)
            && self.food.len() <= MAX_FOOD
            && self.food.iter().all(|food| field.contains(food.at))
    }

    pub(crate) fn cells(&self) -> Cells {
        self.food.iter().map(|food| food.at).collect()
    }

    pub(crate) fn take(&mut self, at: Cell) -> Option<FoodKind> {
        let index = self.food.iter().position(|food| food.at == at)?;
        Some(self.food.remove(index).kind)
    }

    /// Puts down all of `batch`, or none if that is too much: a part would favour somebody.
    pub(crate) fn put(&mut self, batch: impl Iterator<Item = (Cell, FoodKind)>) {
        let before = self.food.len();
        self.food
            .extend(batch.map(|(at, kind)| Food { at, kind, age: 0 }));
        if self.food.len() > MAX_FOOD {
            self.food.truncate(before);
        }
    }
}

impl Snake {
    /// Ages the food by a step, clears away what is stale or walled in, and brings more.
    pub(crate) fn update_food(&mut self, cues: &mut Cues) {
        let inside = self.field.inside(self.field.closed);
        self.food_supply.food.retain_mut(|food| {
            food.age = food.age.saturating_add(1);
            inside.has(food.at) && (food.kind != FoodKind::Star || food.age < STAR_STEPS)
        });
        self.restock();
        self.food_supply.stars_in = self.food_supply.stars_in.saturating_sub(1);
        if self.food_supply.stars_in == 0 {
            self.food_supply.stars_in =
                STAR_GAP_STEPS.0 + self.food_supply.rng.below(STAR_GAP_STEPS.1) as u8;
            self.spawn_food(FoodKind::Star);
            let food = self.food_supply.food.iter();
            for star in food.filter(|f| f.kind == FoodKind::Star) {
                cues.play(&effects::STAR_APPEARS, None, centre(star.at));
            }
        }
    }

    /// Keeps an apple on the field for every other player, times the factor.
    pub(crate) fn restock(&mut self) {
        let factor = usize::from(self.food_supply.apple_factor);
        for _ in 0..factor {
            let food = self.food_supply.food.iter();
            let apples = food.filter(|food| food.kind == FoodKind::Apple);
            if apples.count() < (self.snakes.len() / 2 + 1) * factor {
                self.spawn_food(FoodKind::Apple);
            }
        }
    }

    /// Every cell with no wall, living snake or food.
    pub(crate) fn vacant(&self) -> Cells {
        self.field.floor() - self.bodies() - self.food_supply.cells()
    }

    fn spawn_food(&mut self, kind: FoodKind) {
        let turns: &[usize] = match self.snakes.len() {
            1 => &[0],
            2 => &[0, 2],
            _ => &[0, 1, 2, 3],
        };
        let (vacant, field) = (self.vacant(), &self.field);
        let copies = |at| turns.iter().map(move |turn| field.turned(at, *turn));
        // The middle is its own copy, so only a lone snake finds food there.
        let spots: Vec<_> = vacant
            .iter()
            .filter(|at| turns.len() == 1 || *at != field.middle())
            .filter(|at| copies(*at).all(|copy| vacant.has(copy)))
            .collect();
        if let Some(spot) = self.food_supply.rng.pick(&spots) {
            self.food_supply.put(copies(*spot).map(|at| (at, kind)));
        }
    }
}
