//! Football's tests, and the ways in which they set a scene and play it.

mod bots;
mod course;
mod fairness;
mod state;
mod touch;
mod tournament;

use parlor_sdk::{Effect, Tilt, vec2};

use crate::body::Body;
use crate::*;

const EAST: Vec2 = vec2(1.0, 0.0);
const STILL: Vec2 = vec2(0.0, 0.0);

/// Two minutes, a golden goal, and the pauses for five goals.
const LONGEST_TICKS: u32 = 215 * TICKS_PER_SECOND;

/// The first `left` seats are one side, and the next `right` the other.
fn sides(left: usize, right: usize, seed: u64) -> Setup {
    Setup::new(left + right, seed).with_teams(|seat| usize::from(seat >= left))
}

/// A match in play, with each side's players at these positions and the ball on the centre spot.
fn scene(left: &[(f32, f32)], right: &[(f32, f32)]) -> Football {
    let mut game = Football::new(&sides(left.len(), right.len(), 0));
    for (player, &(x, y)) in game.players.iter_mut().zip(left.iter().chain(right)) {
        player.body = Body::still(vec2(x, y));
    }
    game.phase = Phase::Play;
    game
}

/// One a side, with the left player at this position and the right one out of the way.
fn alone_at(x: f32, y: f32) -> Football {
    scene(&[(x, y)], &[(0.0, -5.4)])
}

fn stick(tilt: Vec2) -> Input {
    Tilt::new(tilt).into()
}

fn holding(tilt: Vec2) -> Input {
    stick(tilt).with_held(KICK, true)
}

/// Plays a match between bots to its end, and shows `watch` every state.
fn play(
    setup: Setup,
    level: impl Fn(usize) -> Level,
    mut watch: impl FnMut(&mut Football),
) -> Football {
    let mut game = Football::new(&setup);
    for _ in 0..LONGEST_TICKS {
        if game.outcome().is_some() {
            return game;
        }
        game.run(1, &game.bot_inputs(&level));
        assert!(game.is_valid(setup.seats), "{setup:?}");
        watch(&mut game);
    }
    panic!("the match never ended: {setup:?}");
}

impl Football {
    /// Gives the effects that were played. Seats past the end of `inputs` do nothing.
    fn run(&mut self, ticks: u16, inputs: &[Input]) -> Vec<Effect> {
        let mut cues = Cues::default();
        for _ in 0..ticks {
            self.tick(inputs, &mut cues);
        }
        cues.into_iter().map(|cue| *cue.effect).collect()
    }

    fn bot_inputs(&self, level: impl Fn(usize) -> Level) -> Vec<Input> {
        (0..self.players.len())
            .map(|seat| self.bot(seat, level(seat)))
            .collect()
    }

    fn send_ball(&mut self, at: Vec2, velocity: Vec2) {
        self.ball.body = Body { at, velocity };
    }

    /// Sends the ball to cross the line for `side` on the next tick.
    fn shoot_for(&mut self, side: Side) {
        let way = EAST * side.forward();
        self.send_ball(self.pitch.goal(side.other()) + way * 0.4, way * 5.0);
    }

    /// Rolls the ball over the line for `side`.
    fn score_for(&mut self, side: Side) -> phase::goal::Goal {
        self.shoot_for(side);
        self.run(1, &[]);
        match self.phase {
            Phase::Goal(goal) => goal,
            phase => panic!("no goal, but {phase:?}"),
        }
    }
}

#[track_caller]
fn assert_near(value: f32, expected: f32, margin: f32) {
    assert!(
        (value - expected).abs() <= margin,
        "{value} is not {expected}"
    );
}
