//! Which bot goes for the ball, and where the others stand. Each works it out alone, from what its
//! team-mates are doing, so the roles fit round a person's play.

use parlor_sdk::{Input, Vec2, vec2};

use super::{Bot, best};
use crate::body::clear_of;
use crate::footballer::{Footballer, KICK_DISTANCE};
use crate::pitch::within;
use crate::{KICK, Phase, SECOND};

/// Coming at the ball from the wrong side costs up to this many seconds, to get round it.
const WRONG_SIDE_SECONDS: f32 = 0.45;

/// A team-mate who is this near the ball has it, whichever way they are running.
const POSSESSION_DISTANCE: f32 = KICK_DISTANCE + 0.7;

/// A team-mate who stands this near the place that covers the goal is covering it.
const COVER_DISTANCE: f32 = 2.0;

/// A ball that rolls towards the goal faster than this is a shot to block.
const SHOT_SPEED: f32 = 5.0;

impl Bot<'_> {
    pub(super) fn play_role(&self) -> Input {
        let place = match self.nearer_chaser() {
            None if self.game.phase == Phase::KickOff(self.me.side.other()) => self.me.body.at,
            None => return self.chase(),
            Some(_) if self.game.phase != Phase::Play => self.me.body.at,
            Some(chaser) if self.is_last_back(chaser) && !self.joins_attack(chaser) => self.cover(),
            Some(chaser) => self.space(chaser),
        };
        let input = self.run_to(self.round_ball(place), Vec2::default());
        input.with_held(KICK, self.must_keep_charge())
    }

    /// The team-mate who is going for the ball and will be there before this bot. One who stands
    /// still or runs elsewhere is not waited for.
    fn nearer_chaser(&self) -> Option<&Footballer> {
        let ball = self.game.ball.body.at;
        let cost = |player: &Footballer| {
            let meeting = self.forecast.meeting(player);
            let way = (meeting.ball.at - player.body.at).with_length(1.0);
            let wrong_side = (1.0 - way.x * player.side.forward()) / 2.0;
            let seconds = meeting.seconds + wrong_side * WRONG_SIDE_SECONDS;
            let has_ball = (ball - player.body.at).length() < POSSESSION_DISTANCE;
            let is_going = (has_ball && is_active(player))
                || player.tilt.vector().dot(way) > 0.3
                || self.game.phase != Phase::Play;
            (is_going, seconds + f32::from(player.number) * 0.001)
        };
        let (_, mine) = cost(self.me);
        let going = self.mates().map(|mate| (mate, cost(mate)));
        let nearer = going.filter(|(_, (is_going, seconds))| *is_going && *seconds < mine);
        best(nearer, |(_, (_, seconds))| -seconds).map(|(mate, _)| mate)
    }

    /// In a side of two it is the only one to pass to, so it leaves the goal when that is safe.
    fn joins_attack(&self, chaser: &Footballer) -> bool {
        let meeting = self.forecast.meeting(chaser);
        let upfield = meeting.ball.at.x * self.me.side.forward();
        let lead = self.rivals_seconds() - meeting.seconds;
        self.mates().count() == 1 && upfield + lead * 6.0 > 0.0
    }

    /// Whether it is the nearest to its goal, other than the chaser and any who idle out of goal.
    fn is_last_back(&self, chaser: &Footballer) -> bool {
        let place = self.cover();
        let may_cover = |it: &&Footballer| {
            let is_there = (it.body.at - place).length() < COVER_DISTANCE;
            it.number != chaser.number && (is_there || is_active(it))
        };
        let others = self.mates().filter(may_cover);
        let nearness = |it: &&Footballer| {
            -(it.body.at - self.own_goal()).length() - f32::from(it.number) * 0.001
        };
        best(others.chain([self.me]), nearness).is_some_and(|it| it.number == self.me.number)
    }

    /// Between the ball and the goal, further out as the ball is further off, or in a shot's path.
    fn cover(&self) -> Vec2 {
        let (ball, goal) = (self.game.ball.body, self.own_goal());
        let is_shot = ball.velocity.x * self.me.side.forward() < -SHOT_SPEED;
        let path = ball.velocity.with_length(1.0);
        let ahead = (self.me.body.at - ball.at).dot(path);
        if is_shot && ahead > 0.0 {
            let crossing = ball.at.y + path.y * (goal.x - ball.at.x) / path.x;
            if crossing.abs() < self.game.pitch.mouth() + 0.5 {
                return ball.at + path * ahead;
            }
        }
        let out = ((ball.at - goal).length() - 5.0).max(0.0) * 0.4 + 0.8;
        goal + (ball.at - goal).with_length(out)
    }

    /// An open place for a pass, ahead of the ball unless a rival will have it first.
    fn space(&self, chaser: &Footballer) -> Vec2 {
        let (half, forward) = (self.game.pitch.half(), self.me.side.forward());
        let meeting = self.forecast.meeting(chaser);
        let is_ours = meeting.seconds < self.rivals_seconds() + 0.3;
        let (ball, lead) = (meeting.ball.at, if is_ours { 4.0 } else { 0.0 });
        let spots = [-1.0, 1.0].into_iter().flat_map(|along| {
            let x = ball.x + (lead + along) * forward;
            [-0.6, -0.3, 0.0, 0.3, 0.6]
                .map(|across| within(vec2(x, across * half.y * forward), half - vec2(3.5, 0.0)))
        });
        let value = |&spot: &Vec2| {
            let mates = self.mates().map(|it| (it.body.at - spot).length());
            mates.fold(4.5, f32::min)
                + self.space_at(spot).min(3.0) * 0.5
                + self.openness(ball, spot) * 2.0
                - (spot - self.me.body.at).length() * 0.3
                - spot.y.abs() * 0.15
        };
        best(spots, value).unwrap_or(ball)
    }

    /// How soon a rival can be at the ball.
    pub(super) fn rivals_seconds(&self) -> f32 {
        let seconds = self.rivals().map(|it| self.forecast.meeting(it).seconds);
        seconds.fold(f32::MAX, f32::min)
    }

    /// `place`, or a step to the side if the way there would push the ball towards its own goal.
    pub(super) fn round_ball(&self, place: Vec2) -> Vec2 {
        let (at, ball) = (self.me.body.at, self.game.ball.body.at);
        let way = (place - at).with_length(1.0);
        let ahead = (ball - at).dot(way);
        let is_backwards = way.x * self.me.side.forward() < 0.0;
        if !is_backwards || ahead <= 0.0 || ahead > (place - at).length().min(3.0) {
            return place;
        }
        let passing = at + way * ahead + way.perpendicular() * 0.01;
        match clear_of(passing, ball, KICK_DISTANCE) {
            aside if aside == passing => place,
            aside => aside,
        }
    }
}

/// Whether a player is running, or has just had the ball.
fn is_active(player: &Footballer) -> bool {
    let has_touched = |ticks| ticks < 3 * SECOND / 2;
    player.tilt.vector().length() > 0.1 || player.since_touch.is_some_and(has_touched)
}
