//! One comet: its flight, its shield and its fragments.

pub(crate) mod kind;

use parlor_sdk::Vec2;
use serde::{Deserialize, Serialize};

use self::kind::Kind;
use crate::wave::challenge::Challenge;
use crate::{LIMIT, TICK_SECONDS, at_most, is_within, planet};

/// Bounds the state and the drawing. A fragment that would pass it is left out.
pub(crate) const MAX_COMETS: usize = 40;

/// A hit on a shield counts for between one and two of these, which spans the gap between two shots
/// and a friend's lag.
pub(crate) const SHIELD_WINDOW_TICKS: u16 = 30;

/// A new comet starts this many field radii out, which is beyond the corners.
const START_RADII: f32 = 1.55;

/// Each unit that it is beyond the edge adds this to its speed, so that it is soon in view.
const ENTRY_SPEED: f32 = 2.2;

/// The share of the way to its course that its velocity goes on each tick.
const STEERING: f32 = 0.035;

/// Sends two fragments about their own width apart.
const SPLIT_SPEED: f32 = 2.6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Comet {
    pub(crate) kind: Kind,
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) health: u16,
    /// The ticks for which it is still only a warning at the edge.
    pub(crate) wait: u8,
    /// The ticks for which it still shows a hit.
    pub(crate) flash: u8,
    /// A bit for each gunner who hit it in this window, and in the one before.
    pub(crate) hit_by: [u8; 2],
    /// Varies its outline, and which way it circles.
    pub(crate) variant: u8,
}

impl Comet {
    pub(crate) fn new(kind: Kind, at: Vec2, variant: u8, challenge: Challenge) -> Self {
        Self {
            kind,
            at,
            velocity: -at.with_length(challenge.speed(kind)),
            health: challenge.health(kind),
            wait: 0,
            flash: 0,
            hit_by: [0; 2],
            variant,
        }
    }

    /// One that comes from outside the field, at `angle` from the planet.
    pub(crate) fn arriving(kind: Kind, angle: f32, variant: u8, challenge: Challenge) -> Self {
        let at = Vec2::from_angle(angle) * challenge.field_radius() * START_RADII;
        Self::new(kind, at, variant, challenge)
    }

    pub(crate) fn is_valid(&self) -> bool {
        is_within(self.at, LIMIT) && is_within(self.velocity, LIMIT)
    }

    pub(crate) fn radius(&self) -> f32 {
        self.kind.traits().radius
    }

    /// Whether it comes within `distance` of `point`.
    pub(crate) fn is_near(&self, point: Vec2, distance: f32) -> bool {
        is_within(self.at - point, self.radius() + distance)
    }

    /// Its velocity, with the speed that brings it onto the field.
    pub(crate) fn motion(&self, challenge: Challenge) -> Vec2 {
        if self.wait > 0 {
            return Vec2::default();
        }
        match self.at.length() + self.radius() - challenge.field_radius() {
            beyond if beyond > 0.0 => self.velocity - self.at.with_length(beyond * ENTRY_SPEED),
            _ => self.velocity,
        }
    }

    /// Moves for one tick, towards `prey` or else the planet.
    pub(crate) fn fly(&mut self, prey: Option<Vec2>, challenge: Challenge) {
        self.flash = self.flash.saturating_sub(1);
        if self.wait > 0 {
            self.wait -= 1;
            return;
        }
        let ahead = (prey.unwrap_or_default() - self.at).with_length(1.0);
        let sideways = self.kind.traits().sideways * [1.0, -1.0][usize::from(self.variant % 2)];
        let mut course = ahead * challenge.speed(self.kind) + ahead.perpendicular() * sideways;
        // A velocity that trails a circling course points outwards, so this much is turned in.
        course += ahead * (sideways.powi(2) * TICK_SECONDS / STEERING / self.at.length().max(1.0));
        self.velocity = self.velocity.lerp(course, STEERING);
        self.at = at_most(self.at + self.motion(challenge) * TICK_SECONDS, LIMIT - 1.0);
        // A hunter goes round the planet.
        if prey.is_some() && self.is_near(Vec2::default(), planet::RADIUS + 0.1) {
            self.at = self.at.with_length(planet::RADIUS + 0.1 + self.radius());
        }
    }

    /// The share of its health that is left.
    pub(crate) fn health_share(&self, challenge: Challenge) -> f32 {
        (f32::from(self.health) / f32::from(challenge.health(self.kind))).min(1.0)
    }

    /// The giant has one for the second and the last quarter of its health.
    pub(crate) fn has_shield(&self, challenge: Challenge) -> bool {
        match self.kind {
            Kind::Giant => matches!((self.health_share(challenge) * 4.0) as u8, 0 | 2),
            kind => kind == Kind::Shielded,
        }
    }

    /// A bit for each gunner who has hit it lately.
    pub(crate) fn gunners(&self) -> u8 {
        self.hit_by[0] | self.hit_by[1]
    }

    /// Whether a shot does nothing to it now.
    pub(crate) fn is_protected(&self, challenge: Challenge) -> bool {
        self.has_shield(challenge) && self.gunners().count_ones() < 2
    }

    /// What it leaves when it breaks.
    pub(crate) fn fragments(&self, challenge: Challenge) -> impl Iterator<Item = Self> {
        let aside = self.at.perpendicular().with_length(1.0);
        let fragment = move |kind: Kind, side: f32, variant: u8| {
            let at = at_most(self.at + aside * side * kind.traits().radius, LIMIT - 1.0);
            Self {
                velocity: aside * side * SPLIT_SPEED,
                ..Self::new(kind, at, self.variant.wrapping_add(variant), challenge)
            }
        };
        let kind = self.kind.fragment().into_iter();
        kind.flat_map(move |kind| [fragment(kind, 1.0, 3), fragment(kind, -1.0, 8)])
    }
}
