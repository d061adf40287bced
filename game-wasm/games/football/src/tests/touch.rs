//! Running, dribbling, kicking, and what the ball bounces off.

use super::*;
use crate::footballer::{FULL_CHARGE_TICKS, SPEED, TOUCH_DISTANCE};

/// The ball's velocity after a player who stands here holds Kick for so long, and lets go.
fn kick(x: f32, y: f32, ticks: u16) -> Vec2 {
    let mut game = alone_at(x, y);
    game.run(ticks, &[holding(STILL)]);
    assert_eq!(game.ball.body.velocity, STILL, "holding is not kicking");
    game.run(1, &[]);
    game.ball.body.velocity
}

#[test]
fn a_player_gathers_speed_and_slides_to_a_stop() {
    let mut game = alone_at(-6.0, 3.0);
    game.run(3, &[stick(EAST)]);
    assert!(game.players[0].body.velocity.x < SPEED / 3.0);
    game.run(SECOND, &[stick(EAST)]);
    assert_near(game.players[0].body.velocity.x, SPEED, 0.05);

    let from = game.players[0].body.at.x;
    game.run(SECOND, &[]);
    assert_eq!(game.players[0].body.velocity, STILL);
    assert_near(game.players[0].body.at.x - from, 0.75, 0.1);
}

#[test]
fn half_a_tilt_or_a_held_kick_slows_a_player() {
    for (input, speed) in [(stick(EAST * 0.5), 2.5), (holding(EAST), 3.25)] {
        let mut game = alone_at(-6.0, 3.0);
        game.run(SECOND, &[input]);
        assert_near(game.players[0].body.velocity.x, speed, 0.05);
    }
}

#[test]
fn running_into_the_ball_dribbles_it_within_reach() {
    let mut game = alone_at(-1.2, 0.0);
    for _ in 0..75 {
        game.run(1, &[stick(EAST)]);
        assert!(game.players[0].can_reach(game.ball.body.at));
    }
    assert!(game.ball.body.at.x > 4.0);
}

#[test]
fn every_tap_is_the_same_pass_and_a_charge_is_full_after_six_tenths_of_a_second() {
    let speeds = [1, 6, 21, 35, 36, 200].map(|ticks| kick(-1.2, 0.0, ticks).x);
    for (speed, expected) in speeds.into_iter().zip([8.5, 8.5, 13.75, 18.65, 19.0, 19.0]) {
        assert_near(speed, expected * (1.0 - 1.0 / 60.0), 0.01);
    }
}

#[test]
fn a_kick_goes_away_from_the_players_centre_and_only_within_reach() {
    let way = kick(0.72, -0.96, 1).with_length(1.0);
    assert_near((way - vec2(-0.6, 0.8)).length(), 0.0, 0.001);
    assert_eq!(kick(-1.5, 0.0, 1), STILL);
}

#[test]
fn a_kick_that_is_let_go_just_early_still_meets_the_ball() {
    for (distance, is_met) in [(2.0, true), (3.5, false)] {
        let mut game = alone_at(-distance, 0.0);
        game.run(FULL_CHARGE_TICKS.into(), &[holding(STILL)]);
        game.send_ball(STILL, EAST * -8.0);
        assert_eq!(game.run(SECOND / 2, &[]).contains(&effects::SHOT), is_met);
    }
}

#[test]
fn equal_kicks_from_both_sides_leave_the_ball_where_it_is() {
    let mut game = scene(&[(-1.2, 0.0)], &[(1.2, 0.0)]);
    game.run(1, &[holding(STILL); 2]);
    assert_eq!(game.run(1, &[]), [effects::PASS; 2]);
    assert_eq!(game.ball.body, Body::default());
}

#[test]
fn a_pass_stops_at_a_players_feet_and_a_shot_rebounds() {
    let mut game = alone_at(3.0, 0.0);
    game.send_ball(STILL, EAST * 8.5);
    game.run(2 * SECOND, &[]);
    assert!(game.players[0].can_reach(game.ball.body.at));

    let mut game = alone_at(3.0, 0.0);
    game.send_ball(STILL, EAST * 19.0);
    game.run(SECOND, &[]);
    assert!(game.ball.body.at.x < 0.5);
}

#[test]
fn players_walk_through_neither_each_other_nor_a_ball_between_them() {
    for (y, gap) in [(3.0, 2.0 * footballer::RADIUS), (0.0, 2.0 * TOUCH_DISTANCE)] {
        let mut game = scene(&[(-3.0, y)], &[(3.0, y)]);
        game.run(3 * SECOND, &[stick(EAST), stick(-EAST)]);
        assert_near(
            game.players[1].body.at.x - game.players[0].body.at.x,
            gap,
            gap / 8.0,
        );
    }
}

#[test]
fn a_livelier_ball_rolls_further_and_comes_off_a_wall_faster() {
    for (option, (distance, share)) in (0..).zip([(2.1, 0.5), (2.95, 0.72), (5.4, 0.92)]) {
        let mut game = alone_at(-6.0, 3.0);
        game.ball = Football::new(&sides(1, 1, 0).with_option(BALL, option)).ball;
        game.send_ball(STILL, EAST * 3.0);
        game.run(10 * SECOND, &[]);
        assert_near(game.ball.body.at.x, distance, 0.1);

        game.send_ball(vec2(0.0, game.pitch.half().y - 0.5), vec2(10.0, 10.0));
        assert_eq!(game.run(1, &[]), [effects::WALL]);
        let velocity = game.ball.body.velocity;
        assert_near(-velocity.y / velocity.x, share, 0.001);
    }
}

#[test]
fn a_shot_at_any_speed_comes_back_off_a_post_or_goes_in_off_its_inside() {
    for speed in 8..=26 {
        for (inside, is_goal) in [(0.0, false), (0.1, false), (0.53, true), (-0.3, false)] {
            let mut game = alone_at(-6.0, 3.0);
            let at = vec2(5.0, game.pitch.mouth() - inside);
            game.send_ball(at, EAST * speed as f32);
            let played = game.run(SECOND, &[]);
            assert_eq!(game.goals[0] == 1, is_goal, "{speed}, {inside}");
            assert!(is_goal || played[0] == effects::POST, "{speed}, {inside}");
        }
    }
}

#[test]
fn a_player_can_get_behind_a_ball_that_lies_against_a_wall() {
    let mut game = alone_at(-3.0, 5.0);
    let wall = game.pitch.half().y;
    game.send_ball(vec2(0.0, wall - ball::RADIUS), STILL);
    game.run(SECOND / 2, &[stick(vec2(0.0, 1.0))]);
    while game.players[0].body.at.x < -0.6 {
        game.run(1, &[holding(EAST * 0.5)]);
    }
    game.run(SECOND, &[]);
    assert!(game.ball.body.at.y < wall - 3.0);
}
