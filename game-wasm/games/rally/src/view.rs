//! The one camera. It is part of the state, because a car that leaves the screen is towed.

use parlor_sdk::{Camera, Scene, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::car::Car;
use crate::track::Track;
use crate::{FIELD, Rally, clamp_around, is_on_field};

/// Nearly square, as the road runs every way and a phone may be either way up.
pub(crate) const SCREEN: Vec2 = vec2(23.0, 20.0);

/// At the widest, a car on a phone is still 18 pixels long.
const MAX_SPAN: f32 = 1.45;

/// The first car always sees this much of the road, and of the way that it is going.
const LOOK_AHEAD: f32 = 6.0;

/// Kept clear between whatever must show and the edge of the screen, with its panels.
const MARGIN: Vec2 = vec2(2.8, 3.4);

/// The camera takes this long to follow, so it aims at where cars will be by then.
const LAG_TICKS: f32 = 14.0;

/// It zooms out as fast, but in slowly, so as not to pump.
const ZOOM_IN_TICKS: f32 = 70.0;

/// The objects by which Parlor smooths the camera.
const CENTRE: usize = 0;
const REACH: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) centre: Vec2,
    /// Field units to the screen unit.
    pub(crate) span: f32,
}

impl View {
    /// Looks just past the line, so that the countdown covers no car.
    pub(crate) fn of_grid(track: &Track) -> Self {
        let centre = track.road.node_at(1.3).at;
        Self { centre, span: 1.0 }.on_field()
    }

    /// Shows the first car that is still racing and the road ahead of it, and as many of the others
    /// as will fit.
    pub(crate) fn of(cars: &[Car], track: &Track) -> Self {
        let is_over = cars.iter().all(Car::has_finished);
        let shown = || cars.iter().filter(|car| is_over || !car.has_finished());
        let first =
            shown().max_by(|a, b| a.progress.total_cmp(&b.progress).then(b.slot.cmp(&a.slot)));
        let needed = first.map_or([FIELD / 2.0; 3], |car| {
            let at = car.position_in(LAG_TICKS);
            let along = car.progress + LOOK_AHEAD + (at - car.at).length();
            let ahead = |way: Vec2| at + way.with_length(way.length().min(LOOK_AHEAD));
            [
                at,
                ahead(track.road.node_at(along).at - at),
                ahead(car.velocity * 0.6),
            ]
        });
        let (centre, reach) = bounds(shown().map(|car| car.position_in(LAG_TICKS)).chain(needed));
        let fit = (2.0 * reach.x / SCREEN.x).max(2.0 * reach.y / SCREEN.y);
        let span = fit.clamp(1.0, MAX_SPAN);

        let (needed_centre, needed_reach) = bounds(needed.into_iter());
        let slack = SCREEN * span / 2.0 - needed_reach;
        let slack = vec2(slack.x.max(0.0), slack.y.max(0.0));
        let centre = clamp_around(centre, needed_centre, slack);
        Self { centre, span }.on_field()
    }

    /// One tick's move toward another view.
    pub(crate) fn approach(self, goal: Self) -> Self {
        let zoom_ticks = if goal.span > self.span {
            LAG_TICKS
        } else {
            ZOOM_IN_TICKS
        };
        Self {
            centre: self.centre.lerp(goal.centre, 1.0 / LAG_TICKS),
            span: self.span + (goal.span - self.span) / zoom_ticks,
        }
        .on_field()
    }

    fn on_field(mut self) -> Self {
        self.centre = clamp_around(self.centre, FIELD / 2.0, FIELD / 2.0 - self.reach());
        self
    }

    /// From the middle of the screen to its corner, in field units.
    fn reach(self) -> Vec2 {
        SCREEN * self.span / 2.0
    }

    pub(crate) fn shows(self, at: Vec2) -> bool {
        clamp_around(at, self.centre, self.reach()) == at
    }

    pub(crate) fn is_valid(self) -> bool {
        is_on_field(self.centre) && (1.0..=MAX_SPAN).contains(&self.span)
    }

    pub(crate) fn object(self, index: usize) -> Option<Vec2> {
        match index {
            CENTRE => Some(self.centre),
            REACH => Some(self.reach()),
            _ => None,
        }
    }
}

pub(crate) fn camera(race: &Rally, scene: &Scene<Rally>) -> Option<Camera> {
    let span = 2.0 * scene.object(race, REACH)?.x / SCREEN.x;
    let view = View {
        centre: scene.object(race, CENTRE)?,
        span: span.clamp(1.0, MAX_SPAN),
    };
    Some(Camera::new(view.on_field().centre, SCREEN, 1.0 / view.span))
}

/// The middle of the box around `points` and their margin, and the way from there to its corner.
fn bounds(points: impl Iterator<Item = Vec2>) -> (Vec2, Vec2) {
    let (least, most) = points.fold((FIELD, Vec2::default()), |(least, most), at| {
        (
            vec2(least.x.min(at.x), least.y.min(at.y)),
            vec2(most.x.max(at.x), most.y.max(at.y)),
        )
    });
    (least.lerp(most, 0.5), (most - least) / 2.0 + MARGIN)
}
