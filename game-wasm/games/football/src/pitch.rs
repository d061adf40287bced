//! The two sides, and the shape of the pitch: where the ball and the players can be.

use parlor_sdk::{Team, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::body::clear_of;
use crate::{SECOND, ball, footballer};

/// Half the length, half the width and half a goal's mouth, for one to four a side. On a
/// longer pitch, the ball would be too small for an upright phone.
const SIZES: [(f32, f32, f32); 4] = [
    (7.4, 4.8, 1.7),
    (8.5, 5.6, 2.2),
    (9.3, 6.3, 2.6),
    (10.0, 6.9, 2.8),
];

/// The corners are round, so that the ball can't be trapped in one.
pub(crate) const CORNER_RADIUS: f32 = 1.8;
pub(crate) const CIRCLE_RADIUS: f32 = 2.0;
pub(crate) const POST_RADIUS: f32 = 0.17;
pub(crate) const GOAL_DEPTH: f32 = 1.15;

/// A player's centre may go this far past the wall, which is enough to get behind the ball there.
const RUN_OFF: f32 = 0.65;

/// What is drawn round the pitch: room for the goals and for players in the run-off.
pub(crate) const MARGIN: f32 = 1.35;

/// The goals take this long to reach the corners.
const WIDENING_TICKS: u16 = 25 * SECOND;

/// A team, known by the goal that it defends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) fn team(self) -> Team {
        Team::new(self as usize)
    }

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The sign of x in the way that it attacks.
    pub(crate) fn forward(self) -> f32 {
        [1.0, -1.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pitch {
    /// An index into [`SIZES`].
    size: u8,
    /// How long the golden goal has been played for.
    pub(crate) golden_ticks: u16,
}

impl Pitch {
    pub(crate) fn new(a_side: u8) -> Self {
        Self {
            size: a_side.clamp(1, SIZES.len() as u8) - 1,
            golden_ticks: 0,
        }
    }

    pub(crate) fn is_valid(self) -> bool {
        usize::from(self.size) < SIZES.len()
    }

    /// Half the length and half the width.
    pub(crate) fn half(self) -> Vec2 {
        let (x, y, _) = SIZES[usize::from(self.size)];
        vec2(x, y)
    }

    /// How far each post is from the middle of its goal.
    pub(crate) fn mouth(self) -> f32 {
        let (_, half_width, first) = SIZES[usize::from(self.size)];
        let share = (f32::from(self.golden_ticks) / f32::from(WIDENING_TICKS)).min(1.0);
        first + (half_width - CORNER_RADIUS - first) * share
    }

    /// The middle of the goal line that `side` defends.
    pub(crate) fn goal(self, side: Side) -> Vec2 {
        vec2(-side.forward() * self.half().x, 0.0)
    }

    /// Where the player with this number starts. Number 0 takes the kick-off, with number 1 on the
    /// wing for a pass.
    pub(crate) fn spot(self, side: Side, number: u8, is_kicking_off: bool) -> Vec2 {
        let Vec2 { x, y } = self.half();
        let spot = match (number, is_kicking_off) {
            (0, true) => vec2(CIRCLE_RADIUS - 0.3, 0.0),
            (0, false) => vec2(CIRCLE_RADIUS + 1.5, 0.0),
            (1, false) | (2, true) => vec2(x * 0.72, y * 0.3),
            (1, true) => vec2(0.7, y * -0.7),
            (2, false) => vec2(x * 0.3, y * -0.55),
            _ => vec2(x * 0.3, y * 0.55),
        };
        spot * -side.forward()
    }

    /// The nearest position to `at` within the walls and the nets, for a ball that comes `from`
    /// one that was.
    pub(crate) fn within_walls(self, at: Vec2, from: Vec2) -> Vec2 {
        let (half, mouth) = (self.half(), self.mouth());
        if from.y.abs() < mouth && at.x.abs() > half.x - ball::RADIUS {
            let back = half.x + GOAL_DEPTH - ball::RADIUS;
            return within(at, vec2(back, mouth - POST_RADIUS));
        }
        let inner = within(at, half - vec2(CORNER_RADIUS, CORNER_RADIUS));
        match (at - inner, CORNER_RADIUS - ball::RADIUS) {
            (out, reach) if out.length() > reach => inner + out.with_length(reach),
            _ => at,
        }
    }

    /// The nearest position to `at` where a disc is clear of the posts and the sides of the nets.
    pub(crate) fn clear_of_posts(self, at: Vec2, radius: f32) -> Vec2 {
        let x = at.x.abs().max(self.half().x).copysign(at.x);
        let nearest = vec2(x, self.mouth().copysign(at.y));
        clear_of(at, nearest, radius + POST_RADIUS)
    }

    /// The nearest position to `at` where a player may be.
    pub(crate) fn within_run_off(self, at: Vec2) -> Vec2 {
        let at = self.clear_of_posts(at, footballer::RADIUS);
        within(at, self.half() + vec2(RUN_OFF, RUN_OFF))
    }

    /// The side that has scored with a ball `at` this position: all of it is over the line.
    pub(crate) fn scoring_side(self, at: Vec2) -> Option<Side> {
        let has_scored = |side: &Side| at.x * side.forward() > self.half().x + ball::RADIUS;
        Side::BOTH.into_iter().find(has_scored)
    }

    /// Whether a position is on the pitch or in its margin.
    pub(crate) fn is_near(self, at: Vec2) -> bool {
        at.x.abs() <= self.half().x + MARGIN && at.y.abs() <= self.half().y + MARGIN
    }

    /// The height of the stands and the scoreboard. It grows with the pitch, so that it is as large
    /// on the screen.
    pub(crate) fn stand_height(self) -> f32 {
        (self.half().x + MARGIN) * 0.165
    }

    pub(crate) fn field_size(self) -> Vec2 {
        (self.half() + vec2(MARGIN, MARGIN)) * 2.0 + vec2(0.0, self.stand_height())
    }

    /// A position of the rules, measured from the field's top left corner.
    pub(crate) fn draw_position(self, at: Vec2) -> Vec2 {
        at + self.half() + vec2(MARGIN, MARGIN + self.stand_height())
    }
}

/// The nearest position to `at` in the rectangle from `-half` to `half`.
pub(crate) fn within(at: Vec2, half: Vec2) -> Vec2 {
    vec2(at.x.clamp(-half.x, half.x), at.y.clamp(-half.y, half.y))
}
