//! Snake's bots. On the tick before a step, each weighs its three moves by flooding the field.

use parlor_kit::{Dir, Level, Press};

use super::{STEP_TICKS, Snake, body::Body, field::Cells, food::Kind};
use crate::grid::Cell;

/// What a bot notices.
struct Wits {
    /// A pocket with this many cells never looks like a dead end.
    roomy: usize,
    /// How many steps away it smells food.
    nose: i32,
    /// How often in a hundred steps it drifts on without a thought for food.
    daydreams: u32,
    /// How often in a hundred it sees a head-on crash coming.
    wary: u32,
    /// Whether it races for food and ground, and rams the shorter.
    competes: bool,
}

impl From<Level> for Wits {
    fn from(level: Level) -> Self {
        let (roomy, nose, daydreams, wary) = match level {
            Level::Easy => (6, 7, 35, 75),
            Level::Normal => (30, 14, 15, 98),
            Level::Hard => (90, 16, 0, 100),
        };
        Self {
            roomy,
            nose,
            daydreams,
            wary,
            competes: level == Level::Hard,
        }
    }
}

// What a move is worth. Each concern outweighs all those below it.
const DEAD_END: i32 = -100_000;
const HEAD_ON: i32 = -20_000;
const HEMMED_IN: i32 = -8_000;
const CLOSING_WALL: i32 = -3_000;
const RAM: i32 = 150;
const STEP_TO_FOOD: i32 = 40;

/// A hard bot that is this much longer than any rival stops eating, and hunts.
const COMFORTABLE_LEAD: usize = 4;

pub(super) fn turn(round: &Snake, seat: usize, level: Level) -> Option<Press> {
    let snake = round.snakes.get(seat)?;
    if round.phase != STEP_TICKS || !snake.is_alive() || !snake.turns.is_empty() {
        return None;
    }
    let view = View::new(round, seat, level.into());
    // Of equal moves the last wins, so that is straight on.
    let side = 1 + 2 * snake.head().dice(round.steps).below(2) as usize;
    let best: Dir = [side, 4 - side, 0]
        .into_iter()
        .map(|quarters| snake.heading.turned(quarters))
        .filter(|dir| view.passable.has(snake.head().next(*dir)))
        .max_by_key(|dir| view.worth(snake.head().next(*dir)))?;
    (best != snake.heading).then_some(Press::Turn(best))
}

/// The field as one bot sees it.
struct View<'a> {
    round: &'a Snake,
    snake: &'a Body,
    wits: Wits,
    passable: Cells,
    /// The floor that no warning lies on.
    lasting: Cells,
    /// Where a rival that would survive the meeting, or die with this snake, can go next.
    threatened: Cells,
    /// Where any rival can go next.
    contested: Cells,
    /// The head of the nearest rival, once it is long enough to hunt.
    prey: Option<Cell>,
    /// All the food, and that which tempts it.
    meals: Cells,
    food: Cells,
    stars: Cells,
}

impl<'a> View<'a> {
    fn new(round: &'a Snake, seat: usize, wits: Wits) -> Self {
        let (snake, field) = (&round.snakes[seat], &round.field);
        let mut dice = snake.head().dice(!round.steps);
        let (is_wary, is_dreaming) = (dice.chance(wits.wary), dice.chance(wits.daydreams));
        let mut passable = round.passable();
        if field.closes_in == Some(1) {
            passable = passable & field.inside(field.closed + 1);
        }
        let next_to = |shortest: usize| {
            let rivals = round.living().filter(|(other, rival)| {
                is_wary && *other != seat && rival.cells.len() >= shortest
            });
            rivals
                .map(|(_, rival)| rival.head())
                .collect::<Cells>()
                .spread()
                & passable
        };
        let lasting = field.inside(field.closed + i8::from(field.warning().is_some()));
        let rivals = round.living().filter(|(other, _)| *other != seat);
        let leads = rivals
            .clone()
            .all(|(_, rival)| rival.cells.len() + COMFORTABLE_LEAD <= snake.cells.len());
        let prey = rivals
            .map(|(_, rival)| rival.target())
            .filter(|_| leads && wits.competes)
            .min_by_key(|at| (at.distance(snake.head()), at.x, at.y));
        let food = round.larder.food.iter().filter(|_| prey.is_none());
        let food = food.filter(|food| !is_dreaming && lasting.has(food.at));
        let stars = food.clone().filter(|food| food.kind == Kind::Star);
        Self {
            round,
            snake,
            wits,
            passable,
            lasting: lasting - field.obstacles(),
            threatened: next_to(snake.cells.len()),
            contested: next_to(0),
            prey,
            meals: round.larder.cells(),
            food: food.map(|food| food.at).collect(),
            stars: stars.map(|food| food.at).collect(),
        }
    }

    fn worth(&self, to: Cell) -> i32 {
        let needed = self.wits.roomy.min(self.snake.cells.len() * 3 / 2 + 4);
        let lack = |room: usize, worst: i32| match needed.saturating_sub(room) {
            0 => 0,
            missing => worst + worst * missing as i32 / needed as i32,
        };
        let mut worth = lack(self.room(to, needed), DEAD_END);
        if self.threatened.has(to) {
            worth += HEAD_ON;
        } else if self.wits.competes && self.contested.has(to) {
            worth += RAM;
        }
        if !self.lasting.has(to) {
            worth += CLOSING_WALL;
        }
        let (ground, appetite) = self.explore(to);
        if self.wits.competes {
            worth += ground as i32 + lack(ground * 3, HEMMED_IN);
            worth -= self
                .prey
                .map_or(0, |prey| to.distance(prey) * STEP_TO_FOOD / 4);
            // A little whim keeps equal bots from dancing in step.
            worth += to.dice(self.round.steps).below(STEP_TO_FOOD as u32 / 2) as i32;
            // Whoever holds the middle when the walls come has room for longest.
            if self.round.field.closed > 0 {
                worth -= to.distance(self.round.field.middle()) * STEP_TO_FOOD / 2;
            }
        }
        worth + appetite * STEP_TO_FOOD
    }

    /// How many cells it could fill from `from`, up to `enough`, while the tails move out of the way.
    /// Its own tail waits for whatever it may have eaten by then.
    fn room(&self, from: Cell, enough: usize) -> usize {
        let (mut open, mut reached) = (self.passable & self.lasting, Cells::only(from));
        for steps in 1..enough {
            let eaten =
                (reached & self.meals).count() + 2 * usize::from(reached.meets(&self.stars));
            for (_, snake) in self.round.living() {
                let eaten = if snake.head() == self.snake.head() {
                    eaten
                } else {
                    0
                };
                let length = snake.cells.len() + usize::from(snake.growth) + eaten;
                let left = length.checked_sub(steps + 1);
                let tail = left.and_then(|index| snake.cells.get(index));
                if let Some(tail) = tail.filter(|tail| self.lasting.has(**tail)) {
                    open.add(*tail);
                }
            }
            reached.flood(&open);
            let room = reached.count();
            if room <= steps || room >= enough {
                return room;
            }
        }
        enough
    }

    /// How many cells it gets to first from `from`, and how near the best food among them is.
    fn explore(&self, from: Cell) -> (usize, i32) {
        let mut mine = Cells::only(from);
        let mut theirs = self.contested - mine;
        let mut unclaimed = (self.passable & self.lasting) - mine;
        let mut appetite = 0;
        for nearness in (1..=self.wits.nose).rev() {
            if appetite < nearness && mine.meets(&self.food) {
                appetite = nearness;
            }
            if appetite < nearness * 2 && mine.meets(&self.stars) {
                appetite = nearness * 2;
            }
            if self.wits.competes {
                theirs.flood(&unclaimed);
                unclaimed = unclaimed - theirs;
            } else if appetite > 0 {
                break;
            }
            if !mine.flood(&unclaimed) {
                break;
            }
            unclaimed = unclaimed - mine;
        }
        (mine.count(), appetite)
    }
}
