//! Kick-offs, goals, the clock and the end.

use parlor_sdk::testing;

use super::*;
use crate::phase::{FULL_TIME_TICKS, GOAL_TICKS, GOLDEN_TICKS, KICK_OFF_TICKS, RETURN_TICKS};
use crate::pitch::CIRCLE_RADIUS;

fn win(side: Side) -> Option<Outcome> {
    Some(Outcome::Team(side.team()))
}

/// A level match whose time has just run out.
fn golden_goal() -> Football {
    let mut game = alone_at(-6.0, 3.0);
    game.clock = 1;
    game.run(1, &[]);
    game
}

#[test]
fn a_goal_counts_once_all_of_the_ball_is_over_the_line() {
    let mut game = alone_at(-6.0, 3.0);
    for (past, goals) in [(-0.01, [0, 0]), (0.01, [1, 0])] {
        game.send_ball(EAST * (game.pitch.half().x + ball::RADIUS + past), STILL);
        game.run(SECOND, &[]);
        assert_eq!(game.goals, goals);
    }
}

#[test]
fn the_side_that_conceded_kicks_off_and_the_clock_waits() {
    for side in Side::BOTH {
        let mut game = alone_at(-6.0, 3.0);
        game.score_for(side);
        game.run(GOAL_TICKS + RETURN_TICKS, &[stick(EAST); 2]);

        assert_eq!(game.phase, Phase::KickOff(side.other()));
        assert_eq!(
            (game.ball.body, game.clock),
            (Body::default(), 120 * SECOND)
        );
        let distance = |side: Side| game.players[side as usize].body.at.length();
        assert!(distance(side.other()) < CIRCLE_RADIUS && distance(side) > CIRCLE_RADIUS);
    }
}

#[test]
fn the_other_side_keeps_to_its_half_and_out_of_the_circle_until_the_ball_is_touched() {
    let mut game = Football::new(&sides(1, 4, 0));
    game.line_up(Side::Left);
    let mut inputs = [stick(-EAST); 5];
    inputs[0] = Input::default();
    for _ in 0..3 * SECOND {
        game.run(1, &inputs);
        for at in game.players[1..].iter().map(|it| it.body.at) {
            assert!(at.x > 0.5 && at.length() > CIRCLE_RADIUS + 0.5, "{at:?}");
        }
    }
    inputs[0] = stick(EAST);
    game.run(SECOND, &inputs);
    assert_eq!(game.phase, Phase::Play);
    assert!(game.players[1..].iter().any(|it| it.body.at.x < 0.0));
}

#[test]
fn a_kick_off_that_is_not_taken_holds_nobody_up() {
    let mut game = Football::new(&sides(1, 1, 0));
    assert_eq!(game.run(KICK_OFF_TICKS - 1, &[]), [effects::KICK_OFF]);
    assert!(matches!(game.phase, Phase::KickOff(_)));
    game.run(1, &[]);
    assert_eq!(game.phase, Phase::Play);
}

#[test]
fn a_pass_and_a_shot_name_the_passer_and_the_scorer() {
    let mut game = scene(&[(-1.2, 0.0), (4.0, 2.0)], &[(-6.0, 3.0)]);
    game.run(1, &[holding(STILL)]);
    game.run(20, &[Input::default(), holding(STILL)]);
    game.players[1].body = Body::still(game.ball.body.at - EAST * 1.2);
    assert!(game.run(SECOND, &[]).contains(&effects::GOAL));

    let Phase::Goal(goal) = game.phase else {
        panic!("{:?}", game.phase)
    };
    assert_eq!((goal.scorer, goal.passer), (Some(1), Some(0)));
    assert_eq!([0, 1, 2].map(|seat| game.score(seat)), [0, 1, 0]);
}

#[test]
fn the_last_touches_decide_who_is_named_and_who_gets_the_point() {
    // Two attackers and a defender, and the ticks since each touched the ball.
    for (story, ages, scorer, passer, point) in [
        ("a stale pass", [20, 400, 500], 0, None, 0),
        ("a ball won from a defender", [20, 90, 60], 0, None, 0),
        ("a deflection", [90, 30, 10], 1, Some(0), 1),
        ("an own goal", [200, 150, 10], 2, None, 1),
    ] {
        let mut game = scene(&[(-3.0, 0.0), (-3.0, 3.0)], &[(3.0, 3.0)]);
        for (player, age) in game.players.iter_mut().zip(ages) {
            player.since_touch = Some(age);
        }
        let goal = game.score_for(Side::Left);
        assert_eq!(
            (goal.scorer, goal.passer),
            (Some(scorer), passer),
            "{story}"
        );
        assert_eq!(goal.is_own_goal(&game.players), scorer == 2, "{story}");
        assert_eq!((game.score(point), game.score(2)), (1, 0), "{story}");
    }
}

#[test]
fn the_first_side_to_the_goal_limit_wins() {
    for limit in GOALS.values() {
        let mut game = Football::new(&sides(1, 1, 0).with_option(GOALS, limit));
        for _ in 0..limit {
            game.run(KICK_OFF_TICKS, &[]);
            assert_eq!(game.phase, Phase::Play);
            game.score_for(Side::Right);
            game.run(GOAL_TICKS + FULL_TIME_TICKS, &[]);
        }
        assert_eq!(game.outcome(), win(Side::Right));
    }
}

#[test]
fn the_side_that_leads_wins_when_the_minutes_are_up() {
    for minutes in [1, 9] {
        let mut game = Football::new(&sides(1, 1, 0).with_option(MINUTES, minutes));
        game.goals = [2, 1];
        game.run(KICK_OFF_TICKS, &[]);
        let played = game.run(u16::from(minutes) * 60 * SECOND - 1, &[]);
        assert_eq!((game.phase, played), (Phase::Play, vec![effects::BEEP; 10]));

        assert_eq!(game.run(1 + FULL_TIME_TICKS, &[]), [effects::FULL_TIME]);
        assert_eq!(game.outcome(), win(Side::Left));
    }
}

#[test]
fn a_tie_goes_to_a_golden_goal_in_which_a_shot_that_was_wide_goes_in() {
    let mut game = golden_goal();
    let wide = vec2(5.0, game.pitch.mouth() + 0.6);
    for (wait, outcome) in [(0, None), (21 * SECOND, win(Side::Left))] {
        game.run(wait, &[]);
        game.send_ball(wide, EAST * 8.0);
        game.run(4 * SECOND, &[]);
        assert_eq!(game.outcome(), outcome);
    }
}

#[test]
fn a_golden_goal_that_never_comes_is_a_draw() {
    let mut game = golden_goal();
    game.run(GOLDEN_TICKS - 1, &[]);
    assert_eq!(game.phase, Phase::Play);
    game.run(1 + FULL_TIME_TICKS, &[]);
    assert_eq!(game.outcome(), Some(Outcome::Draw));
}

#[test]
fn a_ball_that_goes_in_after_the_whistle_counts_for_nothing() {
    let mut game = alone_at(-6.0, 3.0);
    (game.goals, game.clock) = ([0, 1], 1);
    game.send_ball(EAST * 5.0, EAST * 15.0);
    game.run(1 + FULL_TIME_TICKS, &[]);
    assert_eq!(game.pitch.scoring_side(game.ball.body.at), Some(Side::Left));
    assert_eq!(game.outcome(), win(Side::Right));
}

#[test]
fn the_longest_match_ends_within_forty_seconds_when_hurried() {
    for seed in 0..12 {
        let a_side = seed as usize % 4 + 1;
        let setup = sides(a_side, a_side, seed)
            .with_option(MINUTES, 9)
            .with_option(GOALS, 9);
        let mut ticks = 0;
        play(
            setup,
            |_| Level::Normal,
            |game| {
                game.hurry();
                ticks += 1;
            },
        );
        assert!(ticks < 40 * SECOND, "seed {seed}: {ticks} ticks");
    }
}

#[test]
fn in_a_cup_the_clock_runs_through_everything_and_the_match_ends_with_it() {
    for (scorer, outcome) in [
        (Some(Side::Right), win(Side::Right)),
        (None, Some(Outcome::Draw)),
    ] {
        let mut game = Football::new(&testing::in_cup(sides(1, 1, 0)));
        for left in (1..=testing::CUP_TICKS).rev() {
            assert_eq!((u32::from(game.clock), game.outcome()), (left, None));
            game.hurry();
            if let Some(side) = scorer.filter(|_| left == 3000 || left == 1) {
                game.shoot_for(side);
            }
            game.run(1, &[]);
        }

        assert_eq!(game.outcome(), outcome);
        assert_eq!(game.goals, [0, 2 * u8::from(scorer.is_some())]);
    }
}
