//! The round floor in its square of lava, and how it shrinks.

use parlor_sdk::{MAX_SEATS, Point, Setup, TICKS_PER_SECOND, Vec2};
use serde::{Deserialize, Serialize};

use crate::{UNIT, is_within, options};

/// The floor keeps its size for long enough for players to get their bearings.
pub(crate) const SHRINK_START_TICKS: u16 = 8 * TICKS_PER_SECOND as u16;

/// A hurried floor lasts about this long, however slowly it would have shrunk.
const HURRIED_SECONDS: u16 = 12;

/// The lava is at least this wide, so that being knocked into it costs a walk back.
const LAVA_WIDTH: i32 = 2 * UNIT;

/// A whole turn divided by 1 to 8, as its cosine and sine in 10,000ths.
const SPAWN_ROTATIONS: [(i32, i32); MAX_SEATS] = [
    (10_000, 0),
    (-10_000, 0),
    (-5000, 8660),
    (0, 10_000),
    (3090, 9511),
    (5000, 8660),
    (6235, 7818),
    (7071, 7071),
];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Island {
    seats: u8,
    /// The age at which the floor is gone.
    floor_seconds: u8,
    pub(crate) age: u16,
}

impl Island {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            seats: setup.seats.clamp(1, MAX_SEATS) as u8,
            floor_seconds: options::FLOOR_SECONDS[usize::from(setup.option(options::SHRINKING))],
            age: 0,
        }
    }

    pub(crate) fn is_valid(self, seats: usize) -> bool {
        (1..=MAX_SEATS).contains(&seats)
            && usize::from(self.seats) == seats
            && options::FLOOR_SECONDS.contains(&self.floor_seconds)
            && self.age <= self.last_age()
    }

    /// Positions evenly spaced round a ring, one for each seat.
    pub(crate) fn spawns(self) -> impl Iterator<Item = Point> {
        let (cos, sin) = SPAWN_ROTATIONS[usize::from(self.seats) - 1];
        let next = move |at: &Point| {
            Some(at.scaled(cos, 10_000) + (*at).perpendicular().scaled(sin, 10_000))
        };
        let first = Point::new(-self.full_radius() * 3 / 4, 0);
        std::iter::successors(Some(first), next).take(self.seats.into())
    }

    pub(crate) fn tick(&mut self) {
        self.age = (self.age + 1).min(self.last_age());
    }

    pub(crate) fn hurry(&mut self) {
        let more_ticks = u16::from(self.floor_seconds) / HURRIED_SECONDS - 1;
        self.age = (self.age + more_ticks).min(self.last_age());
    }

    pub(crate) fn radius(self) -> i32 {
        let left = self.last_age() - self.age.max(SHRINK_START_TICKS);
        self.full_radius() * i32::from(left) / i32::from(self.last_age() - SHRINK_START_TICKS)
    }

    /// Whether there is floor under a point.
    pub(crate) fn has_floor_at(self, at: Point) -> bool {
        is_within(at, self.radius())
    }

    /// From the middle of the field to its edge.
    pub(crate) fn half_width(self) -> i32 {
        self.full_radius() + LAVA_WIDTH
    }

    /// The middle, as aims and pictures measure it: from the field's corner.
    pub(crate) fn middle(self) -> Point {
        Point::new(self.half_width(), self.half_width())
    }

    /// Where a point of the rules is drawn.
    pub(crate) fn draw_position(self, at: Point) -> Vec2 {
        (at + self.middle()).into()
    }

    pub(crate) fn last_age(self) -> u16 {
        u16::from(self.floor_seconds) * TICKS_PER_SECOND as u16
    }

    fn full_radius(self) -> i32 {
        UNIT * (46 + 3 * i32::from(self.seats)) / 8
    }
}
