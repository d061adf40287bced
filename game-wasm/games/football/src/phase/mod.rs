//! The course of a match: kick-offs, goals, the clock and the end.

pub(crate) mod goal;

use std::cmp::Ordering;

use parlor_sdk::effects::ALARM;
use parlor_sdk::{Cues, Effect, Input, Vec2};
use serde::{Deserialize, Serialize};

use self::goal::Goal;
use crate::body::Body;
use crate::pitch::Side;
use crate::{Football, SECOND, effects};

/// After this the ball is anyone's, so that nobody can hold up the match.
pub(crate) const KICK_OFF_TICKS: u16 = 4 * SECOND;

/// Long enough to read two names.
pub(crate) const GOAL_TICKS: u16 = 2 * SECOND + SECOND / 4;

/// Everyone slides back to their spot in this long. A jump would lose the eye.
pub(crate) const RETURN_TICKS: u16 = SECOND / 2;

/// As long as the final whistle.
pub(crate) const FULL_TIME_TICKS: u16 = SECOND;

/// Sides that can't score in goals this wide are not trying to, and draw.
pub(crate) const GOLDEN_TICKS: u16 = 60 * SECOND;

/// The clock turns red and beeps for this long.
pub(crate) const WARNING_TICKS: u16 = 10 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// This side kicks off. The other keeps to its half, and out of the circle.
    KickOff(Side),
    /// The only phase in which a goal counts, and outside a cup in which the clock runs.
    Play,
    Goal(Goal),
    /// Everyone goes back, for a kick-off by this side.
    Return(Side),
    FullTime,
}

impl Football {
    pub(crate) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        match self.phase {
            Phase::Return(side) => self.slide_back(side),
            _ => self.move_all(inputs, cues),
        }
        match (self.phase, self.phase_ticks) {
            (Phase::KickOff(_), ticks) => {
                if ticks == 1 {
                    self.announce(&effects::KICK_OFF, cues);
                }
                let is_taken = self.players.iter().any(|it| it.since_touch.is_some());
                if is_taken || ticks >= KICK_OFF_TICKS {
                    self.enter(Phase::Play);
                }
            }
            (Phase::Play, _) => match self.pitch.scoring_side(self.ball.body.at) {
                Some(side) => self.score_goal(side, cues),
                None if self.has_cup_clock => {}
                None => self.run_clock(cues),
            },
            (Phase::Goal(goal), GOAL_TICKS..) => {
                if self.clock == 0 || self.goals[goal.side as usize] >= self.goal_limit {
                    self.end(cues);
                } else {
                    self.enter(Phase::Return(goal.side.other()));
                }
            }
            (Phase::Return(side), RETURN_TICKS..) => self.line_up(side),
            _ => {}
        }
        if self.has_cup_clock && self.clock > 0 {
            self.run_clock(cues);
        }
    }

    /// Leaves only the last seconds, and runs a golden goal's clock four times as fast.
    pub(crate) fn cut_time(&mut self) {
        self.clock = self.clock.min(WARNING_TICKS);
        if self.clock == 0 && self.phase == Phase::Play {
            self.pitch.golden_ticks = self.pitch.golden_ticks.saturating_add(3);
        }
    }

    /// The side with more goals.
    pub(crate) fn leader(&self) -> Option<Side> {
        match self.goals[0].cmp(&self.goals[1]) {
            Ordering::Greater => Some(Side::Left),
            Ordering::Less => Some(Side::Right),
            Ordering::Equal => None,
        }
    }

    /// Puts everything in place for a kick-off by `side`.
    pub(crate) fn line_up(&mut self, side: Side) {
        self.move_towards_spots(side, 1.0);
        self.enter(Phase::KickOff(side));
    }

    fn slide_back(&mut self, side: Side) {
        let ticks_left = RETURN_TICKS.saturating_sub(self.phase_ticks);
        self.move_towards_spots(side, (3.0 / f32::from(ticks_left + 1)).min(1.0));
    }

    fn move_towards_spots(&mut self, side: Side, share: f32) {
        self.ball.body = Body::still(self.ball.body.at.lerp(Vec2::default(), share));
        for player in &mut self.players {
            let spot = (self.pitch).spot(player.side, player.number, player.side == side);
            player.body = Body::still(spot.lerp(player.body.at, 1.0 - share));
            (player.charge, player.swing, player.since_touch) = (0, None, None);
        }
    }

    fn score_goal(&mut self, side: Side, cues: &mut Cues) {
        let goal = Goal::new(side, &self.players);
        self.goals[side as usize] = self.goals[side as usize].saturating_add(1);
        if let Some(seat) = goal.point_seat(&self.players) {
            self.players[seat].goals = self.players[seat].goals.saturating_add(1);
        }
        self.announce(&effects::GOAL, cues);
        self.enter(Phase::Goal(goal));
    }

    fn run_clock(&mut self, cues: &mut Cues) {
        if self.clock == 0 {
            self.pitch.golden_ticks = self.pitch.golden_ticks.saturating_add(1);
            if self.pitch.golden_ticks >= GOLDEN_TICKS {
                self.end(cues);
            }
            return;
        }
        self.clock -= 1;
        match self.clock {
            _ if self.phase == Phase::FullTime => {}
            0 if self.has_cup_clock || self.leader().is_some() => self.end(cues),
            0 => self.announce(&ALARM, cues),
            ..=WARNING_TICKS if self.clock.is_multiple_of(SECOND) => {
                self.announce(&effects::BEEP, cues);
            }
            _ => {}
        }
    }

    fn end(&mut self, cues: &mut Cues) {
        self.announce(&effects::FULL_TIME, cues);
        self.enter(Phase::FullTime);
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    /// Plays an effect that is nobody's, at the ball.
    fn announce(&self, effect: &'static Effect, cues: &mut Cues) {
        cues.play(effect, None, self.pitch.draw_position(self.ball.body.at));
    }
}
