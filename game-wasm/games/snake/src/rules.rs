//! One tick of Snake. Every crash is judged on the field as it stood before anyone moved.

use parlor_sdk::effects::{ALARM, KNOCKOUT, PICKUP};
use parlor_sdk::{Cues, Input, MAX_SEATS, Outcome, Press, Vec2};

use crate::body::Body;
use crate::field::{Cells, WARNING_STEPS, centre};
use crate::food::FoodKind;
use crate::{Snake, effects};

impl Snake {
    pub(crate) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
        for (snake, input) in self.snakes.iter_mut().zip(inputs) {
            match (&mut snake.dead_for, input.press) {
                (Some(ticks), _) => *ticks = ticks.saturating_add(1),
                (None, Some(Press::Turn(turn))) => snake.queue(turn),
                (None, _) => {}
            }
        }
        if self.phase < self.field.step_ticks {
            self.phase += 1;
        } else if !self.ending.is_decided() {
            self.phase = 1;
            self.step(cues);
        }
        if self.phase == self.field.step_ticks / 2 {
            self.play_eating_cues(cues);
        }
        self.ending
            .tick(self.snakes.iter().map(Body::is_alive), self.sides);
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Body)> + Clone {
        let seats = self.snakes.iter().enumerate();
        seats.filter(|(_, snake)| snake.is_alive())
    }

    /// The cells that the living fill.
    pub(crate) fn bodies(&self) -> Cells {
        let living = self.living();
        living.fold(Cells::NONE, |all, (_, snake)| all | snake.filled())
    }

    /// Whether no two of the living share a cell.
    pub(crate) fn are_apart(&self) -> bool {
        let lengths = self.living().map(|(_, snake)| snake.cells.len());
        self.bodies().count() == lengths.sum::<usize>()
    }

    /// The cells of the field's `floor` that a head can enter on the next step.
    pub(crate) fn passable(&self, floor: Cells) -> Cells {
        floor - self.living().flat_map(|(_, s)| s.staying()).collect()
    }

    fn step(&mut self, cues: &mut Cues) {
        self.steps = self.steps.wrapping_add(1);
        if self.field.close_in() {
            cues.play(&effects::WALLS_CLOSE, None, centre(self.field.middle()));
        } else if self.field.closed == 0 && self.field.closes_in == Some(WARNING_STEPS) {
            cues.play(&ALARM, None, centre(self.field.middle()));
        }
        for snake in self.snakes.iter_mut().filter(|snake| snake.is_alive()) {
            snake.heading = snake.turns.pop_front().unwrap_or(snake.heading);
        }

        let (passable, mut crashed) = (self.passable(self.field.floor()), [false; MAX_SEATS]);
        for (seat, _) in self.living() {
            crashed[seat] = self.crashes(seat, &passable);
        }
        for (seat, snake) in self.snakes.iter_mut().enumerate() {
            if crashed[seat] {
                (snake.dead_for, snake.just_ate) = (Some(0), None);
                let nose = centre(snake.head()) + Vec2::from(snake.heading) * 0.5;
                cues.play(&KNOCKOUT, Some(seat), nose);
            } else if snake.is_alive() {
                snake.advance(&self.field);
                snake.eat(self.food_supply.take(snake.head()));
            }
        }
        if crashed.contains(&true) {
            self.leave_remains(&crashed);
        }
        self.update_food(cues);

        if let [alone] = &self.snakes[..]
            && alone.cells.len() + usize::from(alone.growth) >= self.field.floor().count()
        {
            self.ending.decide(Outcome::Winner(0));
        }
    }

    fn crashes(&self, seat: usize, passable: &Cells) -> bool {
        let snake = &self.snakes[seat];
        let target = snake.target(&self.field);
        let mut is_clear = passable.has(target);
        for (_, rival) in self.living().filter(|(other, _)| *other != seat) {
            let rival_target = rival.target(&self.field);
            let nose_to_nose = rival.head() == target && rival_target == snake.head();
            let head_on = nose_to_nose || rival_target == target;
            if head_on && rival.cells.len() >= snake.cells.len() {
                return true;
            }
            is_clear |= nose_to_nose && self.field.floor().has(target);
        }
        !is_clear
    }

    /// Every other cell of a crashed snake turns to food.
    fn leave_remains(&mut self, crashed: &[bool]) {
        let vacant = self.vacant();
        let fallen = self.snakes.iter().zip(0..);
        let fallen = fallen.filter(|(_, seat)| crashed[usize::from(*seat)]);
        let remains = fallen.flat_map(|(snake, seat)| {
            let cells = snake.cells.iter().step_by(2);
            cells.map(move |at| (*at, FoodKind::Remains(seat)))
        });
        self.food_supply
            .put(remains.filter(|(at, _)| vacant.has(*at)));
    }

    /// A meal is heard halfway through the glide, when the mouth is seen to reach it.
    fn play_eating_cues(&self, cues: &mut Cues) {
        for (seat, snake) in self.living() {
            let effect = match snake.just_ate {
                Some(FoodKind::Star) => &PICKUP,
                Some(_) => &effects::BITE,
                None => continue,
            };
            cues.play(effect, Some(seat), centre(snake.head()));
        }
    }
}
