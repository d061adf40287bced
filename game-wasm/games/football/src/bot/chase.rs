//! The bot that goes for the ball: it runs round to the right side of it, charges, and lets go.

use parlor_sdk::{Input, Vec2};

use super::{Bot, kicks::Kick};
use crate::body::Body;
use crate::footballer::{FULL_CHARGE_TICKS, KICK_DISTANCE, RADIUS, TOUCH_DISTANCE};
use crate::{KICK, SECOND};

/// It runs round the ball at this distance, which leaves room to slide.
const ORBIT: f32 = TOUCH_DISTANCE + 0.3;

/// With a rival less than this many seconds behind it, there is no time for a perfect kick.
const HURRY_SECONDS: f32 = 0.25;

/// Alone and this many seconds behind a rival, it gets back in front of its goal first.
const BEATEN_SECONDS: f32 = 0.25;

/// A slower ball is as good as still.
const STOPPED_SPEED: f32 = 1.2;

/// A ball that it only runs into doesn't roll this far.
const NUDGE_DISTANCE: f32 = 4.0;

impl Bot<'_> {
    pub(super) fn chase(&self) -> Input {
        if let Some(input) = self.break_free() {
            return input;
        }
        let meeting = self.forecast.meeting(self.me);
        let lead = self.rivals_seconds() - meeting.seconds;
        let is_hurried = lead < HURRY_SECONDS;
        let Some(mut kick) = self.choose_kick(meeting.ball.at, is_hurried) else {
            return Input::default();
        };
        kick.way = turned(kick.way, self.aim_error());
        kick.power = kick.power.min(self.skill.power);

        let is_beaten = lead < -BEATEN_SECONDS && self.mates().next().is_none();
        let input = match self.block().filter(|_| is_beaten) {
            Some(place) => self.run_to(self.round_ball(place), Vec2::default()),
            None => self.line_up(meeting.ball, meeting.seconds, kick.way),
        };
        input.with_held(KICK, self.holds_kick(kick, meeting.seconds, is_hurried))
    }

    /// If a rival's shoulder keeps it from getting round a ball that has stopped, it runs straight
    /// at the ball. It kicks too, unless that could be an own goal.
    fn break_free(&self) -> Option<Input> {
        let (ball, me) = (self.game.ball.body, self.me.body);
        let (back, way) = (self.own_goal() - ball.at, ball.at - me.at);
        let is_backwards = angle_between(way, back).abs() < 1.0;
        let is_safe = |range: f32| !is_backwards || back.length() > range;
        let is_jostled =
            ball.velocity.length() < STOPPED_SPEED && self.space_at(me.at) < 2.0 * RADIUS + 0.3;
        let lets_go = self.me.charge > 0
            && self.me.can_reach(ball.at)
            && is_safe(self.game.ball.range(self.me.power()));
        let input = self.run_to(ball.at, Vec2::default());
        (is_jostled && way.length() < 2.0 * ORBIT && is_safe(NUDGE_DISTANCE))
            .then(|| input.with_held(KICK, !lets_go))
    }

    /// The place to go to if it is not yet between the ball and its goal.
    fn block(&self) -> Option<Vec2> {
        let (ball, goal) = (self.game.ball.body.at, self.own_goal());
        let (line, way) = ((goal - ball).with_length(1.0), self.me.body.at - ball);
        let is_between = way.with_length(1.0).dot(line) > 0.93;
        let depth = (way.dot(line).max(2.5)).min((goal - ball).length());
        (!is_between).then(|| ball + line * depth)
    }

    /// Runs to where a kick would send the ball this `way`, without touching it before that.
    fn line_up(&self, ball: Body, seconds: f32, way: Vec2) -> Input {
        let from_ball = self.me.body.at - ball.at;
        let turn = angle_between(from_ball, -way);
        let tangent = (ORBIT / from_ball.length().max(ORBIT)).acos();
        let step = turn.clamp(-tangent - 0.7, tangent + 0.7);
        let distance = (TOUCH_DISTANCE - 0.1 + turn.abs() * 0.9).min(ORBIT + 0.15);
        let place = ball.at + turned(from_ball, step).with_length(distance);
        let follow = (1.0 - seconds * 4.0).clamp(0.0, 1.0);
        self.run_to(place, ball.velocity * follow)
    }

    /// Whether to have Kick down on the next tick.
    fn holds_kick(&self, kick: Kick, seconds: f32, is_hurried: bool) -> bool {
        let ball = self.game.ball.body.at;
        let way = (ball - self.me.body.at).with_length(1.0);
        let error = angle_between(way, kick.way).abs();
        if self.me.charge > 0 && self.me.can_reach(ball) {
            let is_shot = self.is_on_target(ball, kick.way) && self.is_on_target(ball, way);
            let is_forward = way.x * self.me.side.forward() > 0.2;
            let is_aimed = error < kick.tolerance + self.skill.aim_error / 2.0
                || (is_shot && error < kick.tolerance * 2.0)
                || (is_hurried && is_forward && error < 0.45);
            let is_challenged = self.space_at(ball) < KICK_DISTANCE + 0.3;
            return !(is_aimed && (self.me.power() >= kick.power || is_challenged));
        }
        // Charging is slow, so it starts no sooner than it must.
        let charge_seconds = kick.power * f32::from(FULL_CHARGE_TICKS) / f32::from(SECOND);
        let margin = if self.me.charge > 0 { 0.3 } else { 0.1 };
        let head_start = if is_hurried { 0.2 } else { 0.6 };
        self.must_keep_charge()
            || (seconds < charge_seconds * head_start + margin && error < 0.7 + margin * 2.0)
    }
}

/// `vector`, turned clockwise.
fn turned(vector: Vec2, radians: f32) -> Vec2 {
    vector * radians.cos() + vector.perpendicular() * radians.sin()
}

/// The turn clockwise from one direction to another, from -π to π.
fn angle_between(from: Vec2, to: Vec2) -> f32 {
    from.perpendicular().dot(to).atan2(from.dot(to))
}
