//! Four in a row: take turns to tap a column. A cell is one field unit, and row 0 is at the top.

use parlor_sdk::{palette::*, *};
use serde::{Deserialize, Serialize};

games![FourInARow];

const GOAL: &str = "Line up four discs: across, down or diagonally.";
const CLACK: Effect = Effect::new(&[Tone::new(Wave::Triangle, 420.0, 140.0, 90).after(230)]);
const RISE: Tone = Tone::new(Wave::Sine, 700.0, 1400.0, 500).after(300);
const CHIME: Effect = Effect::new(&[RISE]).with_sparks(30, 2.0).once_confirmed();
const FALL_TICKS: f32 = 14.0;
/// Long enough to see the winning line.
const END_TICKS: u8 = 100;

#[derive(Clone, Serialize, Deserialize)]
struct FourInARow {
    /// Each disc's cell and seat, in the order of play.
    discs: Vec<(Point, usize)>,
    /// Empty until the last disc has won.
    winning_line: Vec<Point>,
    turn: usize,
    ticks_since_move: u8,
    seed: u64,
}

impl FourInARow {
    /// Where a disc would land in a column, if there is room.
    fn landing(&self, x: i32) -> Option<Point> {
        let y = 5 - self.discs.iter().filter(|(cell, _)| cell.x == x).count() as i32;
        ((0..7).contains(&x) && y >= 0).then_some(Point::new(x, y))
    }

    /// The cells of the longest line that a disc of `seat` makes in `cell`.
    fn line(&self, cell: Point, seat: usize) -> Vec<Point> {
        let has = |cell: &Point| self.discs.contains(&(*cell, seat));
        let ray = |step: Point| (1..7).map(move |n| cell + step * n).take_while(has);
        let steps = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| Point::new(x, y));
        let lines = steps.map(|step| ray(-step).chain([cell]).chain(ray(step)).collect());
        lines.into_iter().max_by_key(Vec::len).unwrap()
    }
}

fn centre(cell: Point) -> Vec2 {
    vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

impl Game for FourInARow {
    const ABOUT: About = About::new("Four in a row", GOAL, Controls::new(Steering::Taps))
        .with_seats(2..=2)
        .with_turns(20);

    fn new(setup: &Setup) -> Self {
        Self {
            discs: Vec::new(),
            winning_line: Vec::new(),
            turn: Rng::new(setup.seed).below(2) as usize,
            ticks_since_move: 0,
            seed: setup.seed,
        }
    }

    fn whose_turn(&self) -> Option<usize> {
        (self.winning_line.is_empty() && self.discs.len() < 7 * 6).then_some(self.turn)
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.ticks_since_move = self.ticks_since_move.saturating_add(1);
        if let Some(Press::Tap(at)) = self.whose_turn().and_then(|seat| inputs[seat].press)
            && let Some(cell) = self.landing(at.x.div_euclid(Point::UNIT))
        {
            cues.play(&CLACK, Some(self.turn), centre(cell));
            self.discs.push((cell, self.turn));
            if self.line(cell, self.turn).len() >= 4 {
                self.winning_line = self.line(cell, self.turn);
                cues.play(&CHIME, Some(self.turn), centre(cell));
            }
            (self.turn, self.ticks_since_move) = (1 - self.turn, 0);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.whose_turn().is_none() && self.ticks_since_move >= END_TICKS;
        is_over.then(|| match self.winning_line[..] {
            [] => Outcome::Draw,
            _ => Outcome::Winner(1 - self.turn),
        })
    }

    fn is_valid(&self, seats: usize) -> bool {
        let fits = |&(at, seat): &(Point, usize)| matches!((at.x, at.y, seat), (0..7, 0..6, 0..2));
        let are_few = self.discs.len() <= 7 * 6 && self.winning_line.len() <= 7;
        seats == 2 && self.turn < 2 && are_few && self.discs.iter().all(fits)
    }

    fn size(&self) -> Vec2 {
        vec2(7.0, 6.0)
    }

    fn position(&self, _seat: usize) -> Option<Vec2> {
        None
    }

    /// Wins, blocks, or builds near the middle without giving a win away. Easier bots stray more.
    fn bot(&self, seat: usize, level: Level) -> Input {
        let mut rng = Rng::new(self.seed ^ self.discs.len() as u64);
        let worth = |cell, seat| [0, 2, 6, 100][self.line(cell, seat).len().min(4) - 1];
        let best = (0..7).filter_map(|x| self.landing(x)).max_by_key(|&cell| {
            let gift = worth(cell - Point::new(0, 1), 1 - seat) / 2 * cell.y.min(1);
            let noise = rng.below([200, 20, 3][level as usize]) as i32;
            3 * worth(cell, seat) + 2 * worth(cell, 1 - seat) - gift - 3 * (cell.x - 3).abs()
                + noise
        });
        Input::new(Steer::Idle, best.map(|it| Press::Tap(centre(it).into())))
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        canvas.rect(Vec2::default(), self.size(), 0.2, WALL);
        for hole in (0..7 * 6).map(|n| centre(Point::new(n % 7, n / 7))) {
            canvas.circle(hole + vec2(0.0, 0.03), 0.42, CREAM.faded(0.2));
            canvas.circle(hole, 0.42, NIGHT);
        }
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        let fallen = (f32::from(self.ticks_since_move) + scene.blend) / FALL_TICKS;
        let line = Some(&scene.confirmed.winning_line).filter(|it| !it.is_empty() && fallen >= 1.0);
        for (age, &(cell, seat)) in self.discs.iter().rev().enumerate() {
            let (look, mut at) = (scene.players[seat].look, centre(cell));
            at.y *= (fallen + age as f32).powi(2).min(1.0);
            let has_won = line.map(|line| line.contains(&cell));
            if has_won.unwrap_or(age == 0) {
                canvas.circle(at, 0.48, CREAM);
            }
            let dimming = if has_won == Some(false) { 0.6 } else { 0.0 };
            canvas.circle(at, 0.42, look.color().mix(NIGHT, dimming + 0.2));
            canvas.circle(at, 0.35, look.color().mix(NIGHT, dimming));
            look.draw_emblem(canvas, at, 0.2, NIGHT.faded(0.55));
        }
    }
}

#[test]
fn is_fit_for_the_network() {
    assert_deterministic::<FourInARow>(0..8);
    assert_survives_faults::<FourInARow>(0..8);
    assert_survives_damage::<FourInARow>(0..8);
}
