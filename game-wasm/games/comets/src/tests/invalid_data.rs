//! Inputs and states that only a modified client would send.

use super::*;

#[test]
fn random_sticks_and_buttons_keep_the_state_valid_until_the_planet_is_lost() {
    let mut rng = Rng::new(0);
    for seats in 1..=MAX_SEATS {
        let mut game = Comets::new(&Setup::new(seats, rng.seed()));
        while game.outcome().is_none() {
            let random = |_| {
                let [x, y] = [(); 2].map(|()| rng.below(5) as f32 - 2.0);
                fly(x, y).with_held(rng.below(2) as usize, true)
            };
            let inputs: Vec<_> = (0..seats).map(random).collect();
            game.run(10, &inputs);
        }
        assert_eq!(game.outcome(), Some(Outcome::AllLose));
    }
}

#[test]
fn a_state_that_would_break_the_rules_is_refused() {
    fn comet(game: &Comets, x: f32) -> Comet {
        Comet::new(Kind::Small, vec2(x, 0.0), 0, game.challenge)
    }
    fn shot(gunner: u8) -> Shot {
        Shot {
            at: vec2(5.0, 0.0),
            velocity: Vec2::default(),
            ticks_left: 1,
            gunner,
        }
    }
    testing::assert_refused::<Comets>(&[
        ("a NaN", |game| game.ships[0].at.x = f32::NAN),
        ("endless speed", |game| {
            game.ships[0].velocity.y = f32::INFINITY
        }),
        ("no angle", |game| game.ships[0].facing = f32::NAN),
        ("no seats", |game| game.challenge.seats = 0),
        ("a fourth difficulty", |game| game.challenge.difficulty = 3),
        ("a seventh wave", |game| game.progress.wave = 6),
        ("extra health", |game| game.planet.health = 101),
        ("many craters", |game| game.planet.craters = vec![0; 9]),
        ("a far comet", |game| game.comets = vec![comet(game, 1e30)]),
        ("many comets", |game| {
            game.comets = vec![comet(game, 5.0); 41]
        }),
        ("a ninth gunner", |game| game.shots = vec![shot(8)]),
        ("many shots", |game| game.shots = vec![shot(0); 33]),
    ]);
}
