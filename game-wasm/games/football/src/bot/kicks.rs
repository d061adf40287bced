//! Chooses what to do with the ball: a shot, a pass, or a kick up the pitch.

use parlor_sdk::{Vec2, vec2};

use super::{Bot, best};
use crate::footballer::{Footballer, TOUCH_DISTANCE};
use crate::pitch::{POST_RADIUS, within};
use crate::{Phase, ball};

/// What a half turn round the ball takes off a kick's value, with time and under pressure. It also
/// keeps a bot to a kick that it has begun to line up.
const TURN_COST: f32 = 0.4;
const HURRIED_TURN_COST: f32 = 0.8;

/// A pass is worth making between these lengths.
const PASS_LENGTHS: std::ops::Range<f32> = 2.5..12.0;

#[derive(Clone, Copy)]
pub(super) struct Kick {
    /// Of length 1.
    pub(super) way: Vec2,
    pub(super) power: f32,
    /// How far off its way it may go, in radians.
    pub(super) tolerance: f32,
    /// About 1 for a good chance to score.
    value: f32,
}

impl Bot<'_> {
    /// The best kick of a ball that is at `ball`.
    pub(super) fn choose_kick(&self, ball: Vec2, is_hurried: bool) -> Option<Kick> {
        if let Some(kick) = self.goal_line_clearance(ball) {
            return Some(kick);
        }
        let shots = [-1.0, 0.0, 1.0].map(|across| self.shot(ball, across));
        let passes = self.mates().filter_map(|mate| self.pass(ball, mate));
        let advances = [-1.2, -0.6, 0.0, 0.6, 1.2].map(|radians| self.advance(ball, radians));
        let facing = (ball - self.me.body.at).with_length(1.0);
        let cost = if is_hurried {
            HURRIED_TURN_COST
        } else {
            TURN_COST
        };
        let turn = |kick: &Kick| (kick.way - facing).length() / 2.0;
        let kicks = shots.into_iter().chain(advances).chain(passes);
        best(kicks, |kick| kick.value - turn(kick) * cost)
    }

    /// From 0 if a rival stands in the way of a kick, to 1 if none could get to it.
    pub(super) fn openness(&self, from: Vec2, to: Vec2) -> f32 {
        let (way, length) = ((to - from).with_length(1.0), (to - from).length());
        let gap = |rival: &Footballer| {
            let along = (rival.body.at - from).dot(way).min(length);
            let aside = (rival.body.at - from - way * along).length();
            (along > 0.0).then(|| (aside - TOUCH_DISTANCE * 0.7) / (0.4 + along * 0.12))
        };
        self.rivals().filter_map(gap).fold(1.0, f32::min).max(0.0)
    }

    /// Whether a ball sent this `way` rolls between the rivals' posts.
    pub(super) fn is_on_target(&self, ball: Vec2, way: Vec2) -> bool {
        let ahead = (-self.own_goal().x - ball.x) * self.me.side.forward();
        let forward = way.x * self.me.side.forward();
        forward > 0.0 && (ball.y * forward + way.y * ahead).abs() < self.target_width() * forward
    }

    /// How far from the goal's middle a ball can cross the line without touching a post.
    fn target_width(&self) -> f32 {
        self.game.pitch.mouth() - POST_RADIUS - ball::RADIUS
    }

    /// How good a place is to shoot from, from 0 to 1.
    fn chance_from(&self, at: Vec2) -> f32 {
        let way = -self.own_goal() - at;
        let range = self.game.ball.range(self.skill.power);
        let squareness = (way.with_length(2.0).x.abs()).min(1.0);
        (1.15 - way.length() / (range * 0.7)).clamp(0.0, 1.0) * squareness
    }

    fn shot(&self, ball: Vec2, across: f32) -> Kick {
        let aside = across * (self.target_width() - 0.2) * self.me.side.forward();
        let target = vec2(-self.own_goal().x, aside);
        let distance = (target - ball).length();
        let openness = self.openness(ball, target);
        let value = (0.25 + 1.25 * self.chance_from(ball)) * (0.25 + 0.75 * openness);
        Kick {
            way: (target - ball).with_length(1.0),
            power: ((distance - 2.0) / 5.0).clamp(0.0, 1.0),
            tolerance: (0.6 / distance.max(1.0)).max(0.07),
            value: value - 3.0 * self.kick_off_cost(),
        }
    }

    fn pass(&self, ball: Vec2, mate: &Footballer) -> Option<Kick> {
        let inside = self.game.pitch.half() - vec2(1.0, 1.0);
        let target = within(mate.body.at + mate.body.velocity * 0.4, inside);
        let (way, forward) = (target - ball, self.me.side.forward());
        let is_safe = (target - self.own_goal()).length() > 5.0 || way.x * forward > 1.0;
        if !is_safe || !PASS_LENGTHS.contains(&way.length()) {
            return None;
        }
        let gain = (way.x * forward / 6.0).clamp(-1.0, 1.0);
        let space = (self.space_at(target) / 3.0).min(1.0);
        let value = 0.35 + 0.25 * gain + 0.25 * space + 0.4 * self.chance_from(target);
        // It should still be rolling at a run when it arrives.
        let speed = way.length() * self.game.ball.drag() + 4.0;
        let least = self.game.ball.kick_speed(0.0);
        let most = self.game.ball.kick_speed(1.0);
        Some(Kick {
            way: way.with_length(1.0),
            power: ((speed - least) / (most - least)).clamp(0.0, 1.0),
            tolerance: 0.14,
            value: value * self.openness(ball, target),
        })
    }

    /// A tap up the pitch to run after, or a clearance, at this angle from straight ahead.
    fn advance(&self, ball: Vec2, radians: f32) -> Kick {
        let way = Vec2::from_angle(radians) * self.me.side.forward();
        let (goal, free) = (-self.own_goal(), ball + way * 5.0);
        let target = within(free, self.game.pitch.half());
        let gain = ((goal - ball).length() - (goal - target).length()) / 5.0;
        // A ball that goes straight into a wall comes straight back.
        let wasted = (free - target).length();
        let danger = (1.0 - (ball + goal).length() / 8.0).max(0.0);
        let value = (0.2 + 0.25 * gain + 0.4 * danger) * (0.3 + 0.7 * self.openness(ball, free));
        Kick {
            way,
            power: danger * 0.5,
            tolerance: 0.3,
            value: value - wasted * 0.1 - self.kick_off_cost(),
        }
    }

    /// There is no room behind a ball on its own goal line, so it kicks that from the side.
    fn goal_line_clearance(&self, ball: Vec2) -> Option<Kick> {
        let forward = self.me.side.forward();
        let is_on_line = (ball.x - self.own_goal().x) * forward < ball::RADIUS * 2.0;
        let across = (ball.y - self.me.body.at.y).signum();
        (is_on_line && ball.y.abs() < self.game.pitch.mouth()).then(|| Kick {
            way: vec2(0.5 * forward, across).with_length(1.0),
            power: 0.0,
            tolerance: 0.25,
            value: 1.0,
        })
    }

    /// A kick-off is a pass, if there is anyone to pass to, and never a shot.
    fn kick_off_cost(&self) -> f32 {
        f32::from(self.game.phase != Phase::Play)
    }
}
