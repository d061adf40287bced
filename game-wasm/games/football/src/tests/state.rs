//! What play can reach is valid, and what could do harm is refused.

use parlor_sdk::testing;

use super::*;

#[test]
fn a_damaged_state_is_refused() {
    testing::assert_refused::<Football>(&[
        ("a ball far away", |it| it.ball.body.at.x = 50.0),
        ("a ball that is nowhere", |it| it.ball.body.at.y = f32::NAN),
        ("a ball too fast", |it| it.ball.body.velocity.x = 1e30),
        ("a player far away", |it| it.players[0].body.at.y = -50.0),
        ("a speed that is no number", |it| {
            it.players[1].body.velocity.x = f32::NAN
        }),
        ("too much charge", |it| it.players[0].charge = u8::MAX),
        ("a number too high", |it| it.players[0].number = 8),
        ("a fifth pitch", |it| {
            it.pitch = postcard::from_bytes(&[4, 0]).unwrap()
        }),
        ("an endless swing", |it| {
            it.players[0].swing = postcard::from_bytes(&[1, 0, 255]).unwrap()
        }),
        ("a scorer with no seat", |it| {
            it.phase = goal_by(Some(2), None)
        }),
        ("a passer with no seat", |it| {
            it.phase = goal_by(Some(0), Some(2))
        }),
    ]);
}

fn goal_by(scorer: Option<u8>, passer: Option<u8>) -> Phase {
    let side = Side::Left;
    Phase::Goal(phase::goal::Goal {
        side,
        scorer,
        passer,
    })
}

#[test]
fn a_crowd_that_runs_and_kicks_wildly_never_forces_the_ball_through_a_wall() {
    for seed in 0..24 {
        let a_side = seed as usize % 4 + 1;
        let setup = sides(a_side, a_side, seed).with_option(BALL, seed as u8 % 3);
        let (mut game, mut rng) = (Football::new(&setup.with_option(GOALS, 9)), Rng::new(seed));
        while game.outcome().is_none() {
            let wild = |player: &Footballer| {
                let way = (game.ball.body.at - player.body.at).with_length(1.0);
                stick(way + Vec2::from_angle(rng.below(360) as f32)).with_held(KICK, rng.chance(90))
            };
            game.run(1, &Vec::from_iter(game.players.iter().map(wild)));

            assert!(game.is_valid(setup.seats), "seed {seed}");
            let (at, half) = (game.ball.body.at, game.pitch.half());
            let width = if at.x.abs() > half.x {
                game.pitch.mouth()
            } else {
                half.y
            };
            assert!(at.y.abs() < width, "seed {seed}: {at:?}");
        }
        assert!(a_side < 4 || testing::state_bytes(&game, 8) < 300);
    }
}
