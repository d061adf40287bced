//! Neither a seat nor a side is better than another.

use parlor_sdk::testing;

use super::*;

#[test]
fn the_order_of_the_seats_decides_nothing() {
    testing::assert_seats_decide_nothing::<Football>(|game| game.players.reverse());
}

#[test]
fn the_same_play_from_the_other_end_gives_the_opposite_result() {
    for seed in 0..8 {
        let mut game = Football::new(&sides(seed as usize % 4 + 1, 3, seed));
        let mut turned = game.clone();
        for player in &mut turned.players {
            player.side = player.side.other();
        }
        game.line_up(Side::Left);
        turned.line_up(Side::Right);
        while game.outcome().is_none() {
            let inputs = game.bot_inputs(|_| Level::Normal);
            for (game, sign) in [(&mut game, 1.0), (&mut turned, -1.0)] {
                let signed = |it: &Input| stick(it.tilt() * sign).with_held(KICK, it.is_held(KICK));
                game.run(1, &Vec::from_iter(inputs.iter().map(signed)));
            }
            assert_eq!(game.ball.body.at, -turned.ball.body.at, "seed {seed}");
        }
        assert_eq!(turned.leader(), game.leader().map(Side::other));
    }
}

#[test]
fn every_seat_takes_the_first_kick_off_about_as_often() {
    let mut times = [0_u32; 6];
    for seed in 0..1200 {
        let game = Football::new(&sides(3, 3, seed));
        let is_taker = |it: &Footballer| it.body.at.length() < pitch::CIRCLE_RADIUS;
        times[game.players.iter().position(is_taker).unwrap()] += 1;
    }
    assert!(times.iter().all(|it| it.abs_diff(200) < 40), "{times:?}");
}

#[test]
fn any_two_sides_start_apart_in_their_halves_of_the_larger_ones_pitch() {
    let size = |a_side| Football::new(&sides(a_side, a_side, 0)).size();
    assert!((1..4).all(|it| size(it).x < size(it + 1).x && size(it).y < size(it + 1).y));
    for setup in testing::two_team_setups() {
        let mut game = Football::new(&setup);
        let [left, right] = [0, 1].map(|team| testing::team_positions(&game, &setup, team));
        assert_eq!(game.size(), size(left.len().max(right.len())));
        let middle = game.size().x / 2.0;
        assert!(left.iter().all(|at| at.x < middle) && right.iter().all(|at| at.x > middle));

        // Any who overlapped would be pushed apart.
        let before = game.players.clone();
        game.run(1, &[]);
        assert_eq!(game.players, before, "{setup:?}");
    }
}
