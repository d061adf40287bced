//! Coins: click, and you walk there. `parlor dev` plays it.

use parlor_sdk::*;
use serde::{Deserialize, Serialize};

games![Coins];

const FIELD: Point = Point::new(18 * Point::UNIT, 12 * Point::UNIT);
const CHIME: Effect =
    Effect::new(&[Tone::new(Wave::Sine, 900.0, 1400.0, 120)]).with_sparks(12, 1.0);

#[derive(Clone, Serialize, Deserialize)]
struct Coins {
    /// Where each player is, where they are going, and their score.
    walkers: Vec<(Point, Point, u8)>,
    coins: [Point; 4],
    rng: Rng,
}

impl Game for Coins {
    const ABOUT: About = About::new(
        "Coins",
        "Be the first to collect ten coins.",
        Controls::new(Steering::Pointer),
    );

    fn new(setup: &Setup) -> Self {
        let mut rng = Rng::new(setup.seed);
        let starts = (0..setup.seats).map(|_| rng.point(FIELD));
        Self {
            walkers: starts.map(|at| (at, at, 0)).collect(),
            coins: std::array::from_fn(|_| rng.point(FIELD)),
            rng,
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        for (seat, (at, goal, score)) in self.walkers.iter_mut().enumerate() {
            if let Steer::Toward(aim) = inputs[seat].steer {
                *goal = (*at + aim.seen_from(*at)).inside(FIELD);
            }
            *at = at.step_toward(*goal, Point::UNIT / 10);
            let is_near = |coin: &&mut Point| (**coin - *at).length() < Point::UNIT;
            if let Some(coin) = self.coins.iter_mut().find(is_near) {
                cues.play(&CHIME, Some(seat), *coin);
                (*coin, *score) = (self.rng.point(FIELD), *score + 1);
            }
        }
    }

    fn score(&self, seat: usize) -> u32 {
        self.walkers[seat].2.into()
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = (0..self.walkers.len()).find(|&seat| self.score(seat) >= 10);
        winner.map(Outcome::Winner)
    }

    fn is_valid(&self, seats: usize) -> bool {
        let walkers = self.walkers.iter().flat_map(|&(at, goal, _)| [at, goal]);
        let mut places = walkers.chain(self.coins);
        self.walkers.len() == seats && places.all(|at| at == at.inside(FIELD))
    }

    fn size(&self) -> Vec2 {
        FIELD.into()
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(self.walkers[seat].0.into())
    }

    fn bot(&self, seat: usize, _: Level) -> Input {
        Steer::Toward(Aim::at(self.coins[seat % 4])).into()
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        for coin in self.coins {
            canvas.glow(coin.into(), 1.0, palette::GOLD.faded(0.4));
            canvas.circle(coin.into(), 0.3, palette::GOLD);
        }
        for (seat, at) in scene.positions(self) {
            canvas.circle(at, 0.5, scene.players[seat].look.color());
            canvas.picture(seat, at, 0.4);
        }
    }
}

#[test]
fn is_fit_for_the_network() {
    assert_deterministic::<Coins>(0..8);
    assert_survives_faults::<Coins>(0..8);
    assert_survives_damage::<Coins>(0..8);
}
