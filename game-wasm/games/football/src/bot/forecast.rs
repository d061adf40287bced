//! Where the ball will roll, and when a player can meet it.

use parlor_sdk::vec2;

use crate::body::Body;
use crate::footballer::{Footballer, SPEED, TOUCH_DISTANCE};
use crate::pitch::within;
use crate::{Football, ball};

/// It looks a second and a half ahead. By then someone has usually touched the ball.
const STEPS: usize = 20;
const STEP_SECONDS: f32 = 0.075;

/// A player slides on as if for this long.
const SLIDE_SECONDS: f32 = 0.15;

/// The ball now and after each step, if nobody touches it. The goals count as wall.
pub(super) struct Forecast([Body; STEPS]);

#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) seconds: f32,
    pub(super) ball: Body,
}

impl Forecast {
    /// With a `foresight` below 1, the ball is taken to be slower than it is.
    pub(super) fn new(game: &Football, foresight: f32) -> Self {
        let inside = game.pitch.half() - vec2(ball::RADIUS, ball::RADIUS);
        let mut ball = game.ball.body;
        ball.velocity = ball.velocity * foresight;
        Self(std::array::from_fn(|_| {
            let now = ball;
            ball.velocity = ball.velocity * (1.0 - game.ball.drag() * STEP_SECONDS);
            ball.at += ball.velocity * STEP_SECONDS;
            let allowed = within(ball.at, inside);
            if allowed != ball.at {
                ball.bounce_to(allowed, game.ball.wall_bounce());
            }
            now
        }))
    }

    /// The first moment at which `player` can be at the ball.
    pub(super) fn meeting(&self, player: &Footballer) -> Meeting {
        let mut meeting = Meeting {
            seconds: 0.0,
            ball: self.0[0],
        };
        for (step, &ball) in self.0.iter().enumerate() {
            let seconds = step as f32 * STEP_SECONDS;
            let from = player.body.at + player.body.velocity * seconds.min(SLIDE_SECONDS);
            let needed = ((ball.at - from).length() - TOUCH_DISTANCE - 0.2) / SPEED;
            meeting = Meeting {
                seconds: needed.max(seconds - STEP_SECONDS),
                ball,
            };
            if needed <= seconds {
                break;
            }
        }
        meeting
    }
}
