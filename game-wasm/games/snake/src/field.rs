//! The square field: its obstacles, its spawns and its closing walls. All of it looks the same
//! after a quarter turn.

use parlor_sdk::cells::{Cell, cell};
use parlor_sdk::{Dir, Rng, Setup, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::options;

/// The side for each number of spawns. It is odd, so that the walls close on one cell.
const SIDES: [i8; 8] = [17, 21, 23, 23, 27, 27, 29, 29];
/// The drawn width of the outer wall.
pub(crate) const BORDER: f32 = 0.4;
/// The walls first move after 45 s.
const START_TICKS: u16 = 2704;
/// They then move every 3 s, which shuts the largest field within a minute and a half.
const RING_TICKS: u16 = 176;
/// A ring flashes for this long before it closes, which is 2 s at the normal speed.
pub(crate) const WARNING_STEPS: u16 = 15;
/// With only bots left, a ring closes about every second.
const HURRIED_STEPS: u16 = 7;
/// How far from the wall the first four snakes start, and the next four. Obstacles keep clear of
/// both.
const LANES: [i8; 2] = [2, 4];

pub(crate) type Cells = parlor_sdk::cells::CellSet<29, 14>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layout {
    Open,
    Posts,
    Cross,
    Brackets,
    Gates,
}

impl Layout {
    pub(crate) const ALL: [Self; 5] = [
        Self::Open,
        Self::Posts,
        Self::Cross,
        Self::Brackets,
        Self::Gates,
    ];

    /// Describes one eighth of the field, where `near <= far <= reach` are measured from the
    /// centre.
    fn blocks(self, near: i8, far: i8, reach: i8) -> bool {
        match self {
            Self::Open => false,
            Self::Posts => near >= reach - 3 && far <= reach - 2 || far <= 1 && reach > 6,
            Self::Cross => near == 0 && far >= 3,
            Self::Brackets => far == reach - 1 && near >= 3,
            Self::Gates => far == reach - 1 && near <= 2 || near == reach,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) side: i8,
    pub(crate) layout: Layout,
    /// Whether a snake that leaves by one edge comes in at the opposite one.
    pub(crate) wraps: bool,
    /// Every snake moves one cell in this many ticks.
    pub(crate) step_ticks: u8,
    /// How many outer rings have turned to wall.
    pub(crate) closed: i8,
    /// Steps until the next one does. In the classic game none ever does.
    pub(crate) closes_in: Option<u16>,
}

impl Field {
    /// The classic game always has the open field, so that its scores can be compared.
    pub(crate) fn new(spawns: usize, setup: &Setup, rng: &mut Rng) -> Self {
        let step_ticks = options::STEP_TICKS[usize::from(setup.option(options::SPEED))];
        let layouts = if spawns > 1 { &Layout::ALL[..] } else { &[] };
        Self {
            side: SIDES[spawns.clamp(1, SIDES.len()) - 1],
            layout: *rng.pick(layouts).unwrap_or(&Layout::Open),
            wraps: setup.is_on(options::WRAP),
            step_ticks,
            closed: 0,
            closes_in: (spawns > 1).then_some(START_TICKS / u16::from(step_ticks)),
        }
    }

    pub(crate) fn is_valid(&self, spawns: usize) -> bool {
        self.side == SIDES[spawns - 1]
            && options::STEP_TICKS.contains(&self.step_ticks)
            && (0..=self.side).contains(&self.closed)
            && self
                .closes_in
                .map_or(spawns == 1, |steps| steps <= self.steps_in(START_TICKS))
    }

    pub(crate) fn contains(&self, at: Cell) -> bool {
        (0..self.side).contains(&at.x) && (0..self.side).contains(&at.y)
    }

    /// The cell beside this one, which is off the field past an edge that doesn't wrap.
    pub(crate) fn next(&self, at: Cell, dir: Dir) -> Cell {
        let next = at.next(dir);
        if self.wraps {
            cell(next.x.rem_euclid(self.side), next.y.rem_euclid(self.side))
        } else {
            next
        }
    }

    pub(crate) fn are_neighbours(&self, at: Cell, other: Cell) -> bool {
        at.distance(other) == 1 || Dir::ALL.iter().any(|dir| self.next(at, *dir) == other)
    }

    /// Where to draw a cell so that it is nearest to `anchor`, which may be past an edge.
    pub(crate) fn centre_near(&self, at: Cell, anchor: Cell) -> Vec2 {
        if !self.wraps {
            return centre(at);
        }
        let (side, way) = (f32::from(self.side), centre(anchor) - centre(at));
        centre(at) + vec2((way.x / side).round(), (way.y / side).round()) * side
    }

    pub(crate) fn middle(&self) -> Cell {
        cell(self.side / 2, self.side / 2)
    }

    /// Where a cell lands when the field is turned clockwise.
    pub(crate) fn turned(&self, at: Cell, quarters: usize) -> Cell {
        (0..quarters).fold(at, |at, _| cell(self.side - 1 - at.y, at.x))
    }

    /// Four snakes run clockwise and four more the other way, each with a long clear run. Those
    /// that face each other across the field come first.
    pub(crate) fn spawn(&self, number: usize) -> Body {
        let quarters = [0, 2, 1, 3][number % 4];
        let (head, heading) = match number {
            0..4 => (cell(6, LANES[0]), Dir::Right),
            _ => (cell(LANES[1], 8), Dir::Down),
        };
        Body::new(self.turned(head, quarters), heading.turned(quarters))
    }

    pub(crate) fn obstacles(&self) -> Cells {
        let half = self.side / 2;
        let reach = half - 2 - LANES[usize::from(self.side > SIDES[3])];
        let mut obstacles = Cells::NONE;
        for far in 0..=reach {
            for near in (0..=far).filter(|near| self.layout.blocks(*near, far, reach)) {
                for quarters in 0..4 {
                    obstacles.add(self.turned(cell(half + near, half + far), quarters));
                    obstacles.add(self.turned(cell(half - near, half + far), quarters));
                }
            }
        }
        obstacles
    }

    /// Every cell that is neither wall nor obstacle.
    pub(crate) fn floor(&self) -> Cells {
        self.inside(self.closed) - self.obstacles()
    }

    /// Every cell but those of the outer `rings`.
    pub(crate) fn inside(&self, rings: i8) -> Cells {
        Cells::square(rings, self.side - 1 - rings)
    }

    /// The steps until the next ring closes, once it is flashing.
    pub(crate) fn warning(&self) -> Option<u16> {
        self.closes_in.filter(|steps| *steps <= WARNING_STEPS)
    }

    /// Counts one step, and says whether a ring closed.
    pub(crate) fn close_in(&mut self) -> bool {
        let closes = self.closes_in.is_some_and(|steps| steps <= 1);
        if closes {
            self.closed = self.side.min(self.closed + 1);
            self.closes_in = Some(self.steps_in(RING_TICKS));
        } else {
            self.closes_in = self.closes_in.map(|steps| steps - 1);
        }
        closes
    }

    pub(crate) fn hurry(&mut self) {
        self.closes_in = self.closes_in.map(|steps| steps.min(HURRIED_STEPS));
    }

    /// The walls keep time by the clock, so that a slow round is no longer than a fast one.
    fn steps_in(&self, ticks: u16) -> u16 {
        ticks / u16::from(self.step_ticks)
    }
}

/// The middle of a cell, for drawing.
pub(crate) fn centre(at: Cell) -> Vec2 {
    at.centre(BORDER)
}
