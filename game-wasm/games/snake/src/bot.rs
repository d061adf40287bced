//! Snake's bots. On the tick before a step, each weighs its three moves by flooding the field.

use parlor_sdk::cells::Cell;
use parlor_sdk::{Dir, Level, Press};

use crate::Snake;
use crate::body::Body;
use crate::field::Cells;
use crate::food::FoodKind;

/// What a bot notices.
struct Skill {
    /// A pocket with this many cells never looks like a dead end.
    enough_space: usize,
    /// How many steps away it notices food.
    food_range: i32,
    /// How often in a hundred steps it ignores food.
    ignore_food_percent: u32,
    /// How often in a hundred it sees a head-on crash coming.
    see_head_on_percent: u32,
    /// Whether it races for food and territory, and rams shorter snakes.
    competes: bool,
}

impl From<Level> for Skill {
    fn from(level: Level) -> Self {
        // The values are for Easy, Normal and Hard.
        let index = level as usize;
        Self {
            enough_space: [6, 30, 90][index],
            food_range: [7, 14, 16][index],
            ignore_food_percent: [35, 15, 0][index],
            see_head_on_percent: [75, 98, 100][index],
            competes: level == Level::Hard,
        }
    }
}

// What a move is worth. Each concern outweighs all those below it.
const DEAD_END: i32 = -100_000;
const HEAD_ON: i32 = -20_000;
const LITTLE_TERRITORY: i32 = -8_000;
const CLOSING_WALL: i32 = -3_000;
const RAM: i32 = 150;
const STEP_TO_FOOD: i32 = 40;

/// A hard bot that is this much longer than any rival stops eating, and hunts.
const COMFORTABLE_LEAD: usize = 4;

pub(crate) fn turn(round: &Snake, seat: usize, level: Level) -> Option<Press> {
    let snake = round.snakes.get(seat)?;
    if round.phase != round.field.step_ticks || !snake.is_alive() || !snake.turns.is_empty() {
        return None;
    }
    let view = View::new(round, seat, level.into());
    // Of equal moves the last wins, so that is straight on.
    let side = 1 + 2 * snake.head().bot_rng(round.steps).below(2) as usize;
    let best: Dir = [side, 4 - side, 0]
        .into_iter()
        .map(|quarters| snake.heading.turned(quarters))
        .filter(|dir| view.passable.has(round.field.next(snake.head(), *dir)))
        .max_by_key(|dir| view.value(round.field.next(snake.head(), *dir)))?;
    (best != snake.heading).then_some(Press::Turn(best))
}

/// The field as one bot sees it.
struct View<'a> {
    round: &'a Snake,
    snake: &'a Body,
    skill: Skill,
    passable: Cells,
    /// The floor that no warning lies on.
    lasting: Cells,
    /// The cells along the edges, while those wrap.
    rim: Option<Cells>,
    /// Where a friend can go next, or a rival that would survive the meeting or die with this snake.
    threatened: Cells,
    /// Where any rival can go next.
    contested: Cells,
    /// The head of the nearest rival, once it is long enough to hunt.
    prey: Option<Cell>,
    /// All the food, and then the food and stars that it goes for.
    all_food: Cells,
    food: Cells,
    stars: Cells,
}

impl<'a> View<'a> {
    fn new(round: &'a Snake, seat: usize, skill: Skill) -> Self {
        let (snake, field) = (&round.snakes[seat], &round.field);
        let mut rng = snake.head().bot_rng(!round.steps);
        let sees_head_on = rng.chance(skill.see_head_on_percent);
        let ignores_food = rng.chance(skill.ignore_food_percent);
        let floor = field.floor();
        let mut passable = round.passable(floor);
        if field.closes_in == Some(1) {
            passable = passable & field.inside(field.closed + 1);
        }
        let (mut threatened, mut contested) = (Cells::NONE, Cells::NONE);
        for (other, body) in round.living().filter(|(other, _)| *other != seat) {
            let is_friend = round.sides.are_friends(seat, other);
            for next in Dir::ALL.map(|dir| field.next(body.head(), dir)) {
                if is_friend || sees_head_on && body.cells.len() >= snake.cells.len() {
                    threatened.add(next);
                }
                if !is_friend && sees_head_on {
                    contested.add(next);
                }
            }
        }
        let lasting = field.inside(field.closed + i8::from(field.warning().is_some()));
        let rivals = round
            .living()
            .filter(|(other, _)| round.sides.are_rivals(seat, *other));
        let leads = rivals
            .clone()
            .all(|(_, rival)| rival.cells.len() + COMFORTABLE_LEAD <= snake.cells.len());
        let prey = rivals
            .map(|(_, rival)| rival.target(field))
            .filter(|_| leads && skill.competes)
            .min_by_key(|at| (at.distance(snake.head()), at.x, at.y));
        let food = round.food_supply.food.iter().filter(|_| prey.is_none());
        let food = food.filter(|food| !ignores_food && lasting.has(food.at));
        let stars = food.clone().filter(|food| food.kind == FoodKind::Star);
        Self {
            round,
            snake,
            skill,
            passable,
            lasting: lasting & floor,
            rim: (field.wraps && field.closed == 0).then(|| field.inside(0) - field.inside(1)),
            threatened: threatened & passable,
            contested: contested & passable,
            prey,
            all_food: round.food_supply.cells(),
            food: food.map(|food| food.at).collect(),
            stars: stars.map(|food| food.at).collect(),
        }
    }

    fn value(&self, to: Cell) -> i32 {
        let for_body = self.snake.cells.len() * 3 / 2 + 4;
        let needed = self.skill.enough_space.min(for_body);
        let shortage_penalty = |space: usize, worst: i32| match needed.saturating_sub(space) {
            0 => 0,
            missing => worst + worst * missing as i32 / needed as i32,
        };
        let mut value = shortage_penalty(self.space(to, needed), DEAD_END);
        if self.threatened.has(to) {
            value += HEAD_ON;
        } else if self.skill.competes && self.contested.has(to) {
            value += RAM;
        }
        if !self.lasting.has(to) {
            value += CLOSING_WALL;
        }
        let (territory, food_value) = self.explore(to);
        if self.skill.competes {
            value += territory as i32 + shortage_penalty(territory * 3, LITTLE_TERRITORY);
            value -= self
                .prey
                .map_or(0, |prey| to.distance(prey) * STEP_TO_FOOD / 4);
            // A little randomness keeps equal bots from mirroring each other.
            value += to.bot_rng(self.round.steps).below(STEP_TO_FOOD as u32 / 2) as i32;
            // Whoever holds the middle when the walls come has space for longest.
            if self.round.field.closed > 0 {
                value -= to.distance(self.round.field.middle()) * STEP_TO_FOOD / 2;
            }
        }
        value + food_value * STEP_TO_FOOD
    }

    /// How many cells it could fill from `from`, up to `enough`, while the tails move out of the
    /// way. Its own tail waits for whatever it may have eaten by then.
    fn space(&self, from: Cell, enough: usize) -> usize {
        let (mut open, mut reached) = (self.passable & self.lasting, Cells::only(from));
        for steps in 1..enough {
            let eaten = (reached & self.all_food).count()
                + 2 * usize::from(reached.intersects(&self.stars));
            for (_, snake) in self.round.living() {
                let is_own = snake.head() == self.snake.head();
                let eaten = if is_own { eaten } else { 0 };
                let length = snake.cells.len() + usize::from(snake.growth) + eaten;
                let left = length.checked_sub(steps + 1);
                let tail = left.and_then(|index| snake.cells.get(index));
                if let Some(tail) = tail.filter(|tail| self.lasting.has(**tail)) {
                    open.add(*tail);
                }
            }
            self.flood(&mut reached, &open);
            let space = reached.count();
            if space <= steps || space >= enough {
                return space;
            }
        }
        enough
    }

    /// [`Cells::flood`], also across the edges.
    fn flood(&self, cells: &mut Cells, open: &Cells) -> bool {
        let Some(rim) = self.rim else {
            return cells.flood(open);
        };
        let (before, field) = (*cells, &self.round.field);
        cells.flood(open);
        let beside = (before & rim)
            .iter()
            .flat_map(|at| Dir::ALL.map(|dir| field.next(at, dir)));
        cells.add_all(&(*open & beside.collect()));
        *cells != before
    }

    /// How many cells it gets to first from `from`, and how near the best food among them is.
    fn explore(&self, from: Cell) -> (usize, i32) {
        let mut mine = Cells::only(from);
        let mut theirs = self.contested - mine;
        let mut unclaimed = (self.passable & self.lasting) - mine;
        let mut food_value = 0;
        for nearness in (1..=self.skill.food_range).rev() {
            if food_value < nearness && mine.intersects(&self.food) {
                food_value = nearness;
            }
            if food_value < nearness * 2 && mine.intersects(&self.stars) {
                food_value = nearness * 2;
            }
            if self.skill.competes {
                self.flood(&mut theirs, &unclaimed);
                unclaimed = unclaimed - theirs;
            } else if food_value > 0 {
                break;
            }
            if !self.flood(&mut mine, &unclaimed) {
                break;
            }
            unclaimed = unclaimed - mine;
        }
        (mine.count(), food_value)
    }
}
