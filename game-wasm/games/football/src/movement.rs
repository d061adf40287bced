//! Moves the players and the ball for one tick. Every push is worked out from the positions before
//! any is applied, so the order of the seats decides nothing.

use parlor_sdk::{Cues, Input, Vec2, vec2};

use crate::body::{Body, clear_of};
use crate::footballer::{self, TOUCH_DISTANCE};
use crate::pitch::CIRCLE_RADIUS;
use crate::{Football, Phase, ball, effects};

/// The share of a collision that moves the ball. The rest moves the player, so that two who press
/// on the ball can't walk through it.
const BALL_SHARE: f32 = 0.8;

/// The share of their closing speed with which two players part.
const BUMP_BOUNCE: f32 = 0.3;

/// The share of its speed that the ball keeps for each tick in a net.
const NET_GRIP: f32 = 0.8;

/// A slower impact is silent, or a dribble would rattle.
const AUDIBLE_SPEED: f32 = 3.0;

/// From this power on, a kick sounds and looks like a shot.
const SHOT_POWER: f32 = 0.7;

impl Football {
    pub(crate) fn move_all(&mut self, inputs: &[Input], cues: &mut Cues) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.handle_input(inputs.get(seat).copied().unwrap_or_default());
        }
        let from = self.ball.body.at;
        self.kick_ball(cues);
        self.ball.roll();
        self.part_players();
        self.touch_ball(cues);
        self.confine_players();
        self.confine_ball(from, cues);
    }

    /// A kick sets the ball's velocity, whatever it was. Kicks on one tick add up.
    fn kick_ball(&mut self, cues: &mut Cues) {
        let (ball, mut kicks) = (self.ball, Vec::new());
        for (seat, player) in self.players.iter_mut().enumerate() {
            let Some(power) = player.kick(ball.body.at) else {
                continue;
            };
            let velocity = (ball.body.at - player.body.at).with_length(ball.kick_speed(power));
            let at = Vec2::default();
            kicks.push(Body { at, velocity });
            let effect = match power {
                ..SHOT_POWER => &effects::PASS,
                _ => &effects::SHOT,
            };
            cues.play(effect, Some(seat), self.pitch.draw_position(ball.body.at));
        }
        if !kicks.is_empty() {
            self.ball.body = Body::still(ball.body.at);
            self.ball.body.take(kicks.into_iter(), 1.0);
        }
    }

    fn part_players(&mut self) {
        let bodies: Vec<_> = self.players.iter().map(|it| it.body).collect();
        for (player, body) in self.players.iter_mut().zip(&bodies) {
            // A body's push from itself has no direction, and adds nothing.
            let push = |other: &Body| body.push_from(*other, 2.0 * footballer::RADIUS, BUMP_BOUNCE);
            player.body.take(bodies.iter().filter_map(push), 0.5);
        }
    }

    fn touch_ball(&mut self, cues: &mut Cues) {
        let (ball, bounce) = (self.ball.body, self.ball.player_bounce());
        let at = self.pitch.draw_position(ball.at);
        let pushes = (self.players.iter_mut().enumerate()).filter_map(|(seat, player)| {
            let push = ball.push_from(player.body, TOUCH_DISTANCE, bounce)?;
            player.body.take([push].into_iter(), BALL_SHARE - 1.0);
            player.since_touch = Some(0);
            if push.velocity.length() > AUDIBLE_SPEED {
                cues.play(&effects::TOUCH, Some(seat), at);
            }
            Some(push)
        });
        self.ball.body.take(pushes, BALL_SHARE);
    }

    fn confine_players(&mut self) {
        for player in &mut self.players {
            let body = &mut player.body;
            if self.phase == Phase::KickOff(player.side.other()) {
                let forward = player.side.forward();
                let x = (body.at.x * forward).min(-footballer::RADIUS) * forward;
                let distance = CIRCLE_RADIUS + footballer::RADIUS;
                body.bounce_to(clear_of(vec2(x, body.at.y), Vec2::default(), distance), 0.0);
            }
            body.bounce_to(self.pitch.within_run_off(body.at), 0.0);
        }
    }

    fn confine_ball(&mut self, from: Vec2, cues: &mut Cues) {
        let (pitch, bounce) = (self.pitch, self.ball.wall_bounce());
        let body = &mut self.ball.body;
        let is_in_net = pitch.scoring_side(body.at).is_some();
        let bounce = if is_in_net { 0.1 } else { bounce };
        let post = body.bounce_to(pitch.clear_of_posts(body.at, ball::RADIUS), bounce);
        let wall = body.bounce_to(pitch.within_walls(body.at, from), bounce);
        if is_in_net {
            body.velocity = body.velocity * NET_GRIP;
        } else if post > AUDIBLE_SPEED {
            cues.play(&effects::POST, None, pitch.draw_position(body.at));
        } else if wall > AUDIBLE_SPEED {
            cues.play(&effects::WALL, None, pitch.draw_position(body.at));
        }
    }
}
