//! A layout, worked out: its roads, its checkpoints, its scenery, and what is under any position.

pub(crate) mod layouts;
pub(crate) mod road;
pub(crate) mod scenery;
pub(crate) mod surface;

use std::sync::OnceLock;

use parlor_sdk::{Point, Rng, Vec2};

use self::{
    layouts::{LAYOUTS, Layout},
    road::{Road, Spot},
    scenery::Scenery,
    surface::Surface,
};
use crate::{FENCE_INSET, FIELD};

/// Room for four cars abreast.
const ROAD_WIDTH: f32 = 5.6;

/// Scenery leaves this much beside a road, so that running a little wide is no crash.
const RUN_OFF: f32 = 2.2;

/// Places tried for scenery. About one in five is free.
const SCENERY_TRIES: usize = 520;

/// Enough for a car to pass between two trees.
const SCENERY_SPACING: f32 = 3.2;

pub(crate) struct Track {
    pub(crate) layout: &'static Layout,
    pub(crate) road: Road,
    pub(crate) short_cut: Road,
    /// Where on the road the short cut starts and ends.
    pub(crate) short_cut_span: [f32; 2],
    /// Where on the road they are, in order, starting with the line.
    pub(crate) checkpoints: Vec<f32>,
    /// All of it is solid.
    pub(crate) scenery: Vec<(Scenery, Vec2)>,
}

impl Track {
    /// The track for a valid index. It depends on constants alone, so it is worked out once.
    pub(crate) fn get(layout: u8) -> &'static Self {
        static TRACKS: [OnceLock<Track>; LAYOUTS.len()] = [const { OnceLock::new() }; _];
        let index = usize::from(layout);
        TRACKS[index].get_or_init(|| Self::new(&LAYOUTS[index]))
    }

    fn new(layout: &'static Layout) -> Self {
        let road = Road::new(layout.road, ROAD_WIDTH);
        let short_cut = Road::new(layout.short_cut, layout.short_cut_width);
        let marked = layout.road.iter().filter(|corner| corner.is_checkpoint);
        let checkpoints = marked.map(|corner| road.locate(corner.at).along);
        let mut track = Self {
            layout,
            checkpoints: [0.0].into_iter().chain(checkpoints).collect(),
            short_cut_span: [0.0, short_cut.length]
                .map(|end| road.locate(short_cut.node_at(end).at).along),
            road,
            short_cut,
            scenery: Vec::new(),
        };
        track.scatter_scenery();
        track
    }

    fn scatter_scenery(&mut self) {
        let mut rng = Rng::new(0);
        for _ in 0..SCENERY_TRIES {
            let at = Vec2::from(rng.point(Point::from(FIELD)));
            let kind = self.layout.scenery[rng.below(4) as usize];
            let is_apart = |(_, other): &(_, Vec2)| (*other - at).length() > SCENERY_SPACING;
            let to_edge = at.x.min(at.y).min(FIELD.x - at.x).min(FIELD.y - at.y);
            if to_edge > FENCE_INSET + SCENERY_SPACING / 2.0
                && self.locate(at).outside > RUN_OFF + Scenery::RADIUS
                && self.layout.patches.iter().all(|it| it.outside(at) > 1.5)
                && self.scenery.iter().all(is_apart)
            {
                self.scenery.push((kind, at));
            }
        }
    }

    /// What is at a position. A place on the short cut counts as the same share of the road that
    /// it bypasses.
    pub(crate) fn locate(&self, at: Vec2) -> Spot {
        let (mut spot, cut) = (self.road.locate(at), self.short_cut.locate(at));
        let is_on_road = spot.outside <= 0.0;
        if !is_on_road && cut.outside < spot.outside {
            let [start, end] = self.short_cut_span;
            let along = start + (end - start) * cut.along / self.short_cut.length;
            spot = Spot { along, ..cut };
        }
        let is_paved = spot.outside <= 0.0;
        let is_bridged = is_on_road || is_paved && !self.has_jump();
        let mut patches = self.layout.patches.iter().rev();
        let patch =
            patches.find(|it| it.outside(at) < 0.0 && !(it.surface == Surface::Pit && is_bridged));
        spot.surface = match patch {
            Some(patch) => patch.surface,
            None if is_paved => spot.surface,
            None => Surface::Rough,
        };
        spot
    }

    /// Whether the short cut jumps its pit, and doesn't bridge it.
    pub(crate) fn has_jump(&self) -> bool {
        let mut patches = self.layout.patches.iter();
        patches.any(|patch| patch.surface == Surface::Ramp)
    }

    /// The distance along the road from one place to another, the shorter way round.
    pub(crate) fn distance(&self, from: f32, to: f32) -> f32 {
        let lap = self.road.length;
        (to - from + lap / 2.0).rem_euclid(lap) - lap / 2.0
    }

    /// The first checkpoint past `progress`, counting whole laps as that does.
    pub(crate) fn checkpoint_after(&self, progress: f32) -> f32 {
        let lap = self.road.length;
        let start = (progress / lap).floor() * lap;
        let mut all = self.checkpoints.iter().map(|along| start + along);
        all.find(|it| *it > progress).unwrap_or(start + lap)
    }
}
