//! How bots share out the roles, and play with people.

use super::*;

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

impl Football {
    /// Has bots play these seats, while the others hold a `tilt`.
    fn run_bots(&mut self, seats: &[usize], level: Level, tilt: Vec2, ticks: u16) {
        for _ in 0..ticks {
            let mut inputs = vec![stick(tilt); self.players.len()];
            for &seat in seats {
                inputs[seat] = self.bot(seat, level);
            }
            self.run(1, &inputs);
        }
    }

    fn distance(&self, seat: usize, to: Vec2) -> f32 {
        (self.players[seat].body.at - to).length()
    }
}

#[test]
fn one_bot_goes_for_the_ball_one_covers_the_goal_and_the_others_spread_out_ahead() {
    for level in LEVELS {
        let left = [(-5.0, 0.0), (-6.0, 3.0), (-3.0, -5.0), (-3.0, 5.0)];
        let mut game = scene(&left, &[(9.0, 0.0)]);
        for _ in 0..3 * SECOND {
            game.run_bots(&[0, 1, 2, 3], level, STILL, 1);
            // It stays where it is, so that the others have time to take their places.
            game.send_ball(STILL, STILL);
        }
        let at = |seat: usize| game.players[seat].body.at;
        assert!(at(0).length() < 1.6, "{level:?}: {:?}", at(0));
        assert!(
            at(1).x < -6.0 && at(1).y.abs() < 0.5,
            "{level:?}: {:?}",
            at(1)
        );
        assert!(
            at(2).x > 2.0 && at(3).x > 2.0 && game.distance(2, at(3)) > 3.5,
            "{level:?}"
        );
    }
}

#[test]
fn a_bot_leaves_the_ball_to_a_person_who_goes_for_it_but_not_to_one_who_stands() {
    for (tilt, is_taken) in [(EAST * 0.8, false), (STILL, true)] {
        let mut game = scene(&[(-4.0, 0.0), (-4.0, 3.5)], &[(8.0, 5.0)]);
        game.run_bots(&[1], Level::Hard, tilt, 3 * SECOND / 2);
        assert_eq!(game.players[1].since_touch.is_some(), is_taken);
    }
}

#[test]
fn a_bot_covers_the_goal_unless_a_person_stands_in_it() {
    for (y, is_covering) in [(6.0, true), (0.0, false)] {
        let mut game = scene(&[(-7.0, y), (-1.5, 0.0), (0.0, -4.0)], &[(8.0, 5.0)]);
        for _ in 0..3 * SECOND {
            game.players[1].since_touch = Some(0);
            game.run_bots(&[2], Level::Hard, STILL, 1);
        }
        assert_eq!(
            game.distance(2, game.pitch.goal(Side::Left)) < 4.0,
            is_covering
        );
    }
}

#[test]
fn a_bot_whose_way_is_blocked_passes_to_a_person_in_space() {
    for level in LEVELS {
        let has_passed = |seed: &u64| {
            let mut game = scene(&[(4.0, 3.5), (-2.0, -1.0)], &[(2.8, -0.3), (7.8, 0.0)]);
            game.seed = seed * 1000;
            (0..3 * SECOND).any(|_| {
                game.run_bots(&[1], level, STILL, 1);
                game.players[0].can_reach(game.ball.body.at)
            })
        };
        let passes = (0..20).filter(has_passed).count();
        assert!(passes >= 14, "{level:?}: {passes} of 20");
    }
}

#[test]
fn the_bot_in_goal_blocks_a_long_shot() {
    for y in [-1.8, 1.8] {
        for (bots, goals) in [(&[0][..], 0), (&[], 1)] {
            let mut game = scene(&[(-7.5, 0.0), (3.0, 5.0), (3.0, -5.0)], &[(8.0, 5.0)]);
            game.send_ball(STILL, vec2(-9.3, y).with_length(16.0));
            game.run_bots(bots, Level::Hard, STILL, 2 * SECOND);
            assert_eq!(game.goals, [0, goals]);
        }
    }
}

#[test]
fn a_bot_on_the_wrong_side_goes_round_the_ball_and_scores() {
    for level in LEVELS {
        for x in [3.0, -4.0, -7.0] {
            let mut game = alone_at(x + 2.5, 0.3);
            game.send_ball(EAST * x, STILL);
            (game.goal_limit, game.players[0].charge) = (1, footballer::FULL_CHARGE_TICKS);
            game.run_bots(&[0], level, STILL, 40 * SECOND);
            assert_eq!(game.goals, [1, 0], "{level:?} from {x}");
        }
    }
}

#[test]
fn a_bot_never_lets_go_of_a_charge_that_would_meet_the_ball_from_the_wrong_side() {
    for (x, is_held) in [(1.2, true), (1.9, true), (4.0, false)] {
        let mut game = alone_at(x, 0.0);
        game.players[0].charge = footballer::FULL_CHARGE_TICKS;
        // Every bot thinks on this tick.
        game.seed = 0;
        for level in LEVELS {
            assert_eq!(
                game.bot(0, level).is_held(KICK),
                is_held,
                "{level:?} at {x}"
            );
        }
    }
}

#[test]
fn a_bot_does_not_shoot_from_the_kick_off_even_at_an_empty_goal() {
    let mut game = Football::new(&sides(1, 1, 0));
    game.line_up(Side::Left);
    game.players[1].body.at.y = 4.0;
    while game.phase != Phase::Play {
        game.run_bots(&[0], Level::Hard, STILL, 1);
    }
    let speed = game.ball.body.velocity.length();
    assert!(speed > 0.0 && speed < game.ball.kick_speed(0.3), "{speed}");
}

#[test]
fn a_bot_kicks_off_with_a_pass_to_a_person() {
    for a_side in 2..=4 {
        let mut game = Football::new(&sides(a_side, a_side, 0));
        game.line_up(Side::Left);
        let taker = (0..a_side)
            .find(|&seat| game.players[seat].number == 0)
            .unwrap();
        let is_received = (0..4 * SECOND).any(|_| {
            game.run_bots(&[taker], Level::Normal, STILL, 1);
            (0..a_side).any(|seat| seat != taker && game.players[seat].can_reach(game.ball.body.at))
        });
        assert!(is_received, "{a_side} a side");
    }
}

#[test]
fn bots_never_stand_round_a_still_ball_for_three_seconds() {
    for level in LEVELS {
        for seed in 0..24 {
            let (a_side, mut ticks) = (seed as usize % 4 + 1, 0);
            let watch = |game: &mut Football| {
                let ball = game.ball.body;
                let is_stuck = game.phase == Phase::Play
                    && ball.velocity.length() < 0.8
                    && (0..2 * a_side).any(|seat| game.distance(seat, ball.at) < 2.2);
                ticks = if is_stuck { ticks + 1 } else { 0 };
                assert!(ticks < 3 * SECOND, "{level:?}, seed {seed}");
            };
            play(sides(a_side, a_side, seed), |_| level, watch);
        }
    }
}
