//! Lifts a car that is left behind, lost, stuck or fallen, and sets it down on the road, behind the pack.

use parlor_sdk::{Cues, Vec2};

use super::{Car, MAX_DENTS, Motion, TOP_SPEED};
use crate::effects;
use crate::track::Track;

/// Long enough for a player to find their car again.
pub(crate) const TOW_TICKS: u8 = 50;

/// A car is set down this far behind the last of the pack,
const GAP_TO_LAST: f32 = 2.0;

/// but no further than this behind the first, where it is still well on the screen.
const MAX_GAP_TO_FIRST: f32 = 12.0;

/// Once the first is this near the finish, a tow takes a car past nobody.
const LAST_STRETCH: f32 = 45.0;

/// A car is stuck after this long below this speed, which is half of what mud allows.
const STUCK_TICKS: u8 = 90;
const CRAWL_SPEED: f32 = 0.22 * TOP_SPEED;

/// Every car drives this much of the end of the race by itself.
const HOME_STRAIGHT: f32 = 8.0;

/// The cars that are racing, by their progress.
#[derive(Clone, Copy)]
pub(crate) struct Pack {
    pub(crate) first: f32,
    last: f32,
}

impl Pack {
    pub(crate) fn of(cars: &[Car]) -> Option<Self> {
        let racing = || cars.iter().filter(|it| it.is_racing());
        let all = || racing().map(|it| it.progress);
        Some(Self {
            first: all().reduce(f32::max)?,
            last: all().reduce(f32::min)?,
        })
    }

    /// Where a towed car joins it, in a race that ends at `finish`.
    pub(crate) fn rear(self, finish: f32) -> f32 {
        let mut rear = self.last - GAP_TO_LAST;
        if self.first < finish - LAST_STRETCH {
            rear = rear.max(self.first - MAX_GAP_TO_FIRST);
        }
        rear.min(finish - HOME_STRAIGHT)
    }
}

impl Car {
    /// Counts a tick, and says whether the car has been held up for too long, by a tree or the fence.
    pub(crate) fn check_stuck(&mut self) -> bool {
        let is_crawling = self.velocity.length() < CRAWL_SPEED;
        self.crawl_ticks = self.crawl_ticks.saturating_add(1) * u8::from(is_crawling);
        self.crawl_ticks > STUCK_TICKS
    }

    pub(crate) fn start_tow(&mut self, seat: usize, cues: &mut Cues) {
        (self.motion, self.velocity) = (Motion::Towed(TOW_TICKS), Vec2::default());
        (self.is_drifting, self.charge, self.boost_ticks) = (false, 0, 0);
        self.dents = (self.dents + 1).min(MAX_DENTS);
        self.laps.was_towed = true;
        self.skid_marks.clear();
        cues.play(&effects::TOW, Some(seat), self.at);
    }

    /// One tick of a tow, to the `rear` of the pack or to where the car left the road, whichever is
    /// further on.
    pub(crate) fn tow(&mut self, ticks_left: u8, rear: Option<f32>, track: &Track) {
        self.progress = self.progress.max(rear.unwrap_or(f32::MIN));
        let node = track.road.node_at(self.progress);
        // Cars that land together do so side by side.
        let goal = node.beside((f32::from(self.slot % 4) - 1.5) * 1.3);
        let share = (5.0 / f32::from(ticks_left.max(1))).min(1.0);
        self.at = self.at.lerp(goal, share);
        self.steer(node.forward);
        self.motion = Motion::Towed(ticks_left.saturating_sub(1));
        if ticks_left <= 1 {
            (self.motion, self.surface) = (Motion::Driving, node.surface);
            self.forward = node.forward.with_length(1.0);
            self.velocity = self.forward * TOP_SPEED * 0.85;
        }
    }
}
