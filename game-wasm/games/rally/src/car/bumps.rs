//! Cars bounce off each other, the scenery and the fence.

use parlor_sdk::{Cues, MAX_SEATS, Point, Vec2, vec2};

use super::{Car, Motion};
use crate::car;
use crate::track::{Track, scenery::Scenery, surface::Surface};
use crate::{FENCE_INSET, FIELD, Rally, clamp_around, effects};

/// The share of the speed of a bump that it gives back.
const BOUNCE: f32 = 0.6;

/// A bump that changes a car's speed by less is silent.
const LOUD_BUMP: f32 = 1.8;

impl Rally {
    pub(crate) fn bump_cars(&mut self, cues: &mut Cues) {
        // Sums in fixed point don't depend on their order.
        let mut bumps = [(Point::default(), Point::default()); MAX_SEATS];
        let cars = || self.cars.iter().zip(0..MAX_SEATS);
        let driving = || cars().filter(|it| it.0.motion == Motion::Driving);
        for (car, seat) in driving() {
            for (other, _) in driving().filter(|it| it.1 != seat) {
                // Two cars in the very same place must part somehow.
                let nudge = vec2(0.001 * (f32::from(car.slot) - f32::from(other.slot)), 0.0);
                let (away, velocity) = (car.at - other.at + nudge, car.velocity - other.velocity);
                if let Some((shift, push)) = rebound(away, velocity, 2.0 * car::RADIUS) {
                    bumps[seat].0 += Point::from(shift / 2.0);
                    bumps[seat].1 += Point::from(push / 2.0);
                }
            }
        }
        for (seat, (car, (shift, push))) in self.cars.iter_mut().zip(bumps).enumerate() {
            car.bump(seat, shift.into(), push.into(), cues);
        }
    }
}

impl Car {
    /// Bounces off trees and the like, and off the fence.
    pub(crate) fn bump_scenery(&mut self, seat: usize, track: &Track, cues: &mut Cues) {
        if self.motion == Motion::Driving && self.surface == Surface::Rough {
            let reach = car::RADIUS + Scenery::RADIUS;
            let mut scenery = track.scenery.iter();
            let hit = scenery.find_map(|(_, at)| rebound(self.at - *at, self.velocity, reach));
            let (shift, push) = hit.unwrap_or_default();
            self.bump(seat, shift, push, cues);
        }
        let reach = FIELD / 2.0 - vec2(1.0, 1.0) * (FENCE_INSET + car::RADIUS);
        let inside = clamp_around(self.at, FIELD / 2.0, reach);
        let push = bounce((inside - self.at).with_length(1.0), self.velocity);
        self.bump(seat, Vec2::default(), push, cues);
        self.at = inside;
    }

    fn bump(&mut self, seat: usize, shift: Vec2, push: Vec2, cues: &mut Cues) {
        self.at += shift;
        self.push(push);
        if push.length() > LOUD_BUMP {
            let contact = self.at - push.with_length(car::RADIUS);
            cues.play(&effects::BUMP, Some(seat), contact);
        }
    }
}

/// For a car that is `away` from something fixed, and so within `reach` of it: the shift that parts
/// them, and the change in its velocity.
fn rebound(away: Vec2, velocity: Vec2, reach: f32) -> Option<(Vec2, Vec2)> {
    (away.dot(away) < reach * reach).then(|| {
        let outward = away.with_length(1.0);
        (outward * (reach - away.length()), bounce(outward, velocity))
    })
}

/// The change in the velocity of a car that touches a wall which faces `outward`.
fn bounce(outward: Vec2, velocity: Vec2) -> Vec2 {
    outward * (-velocity.dot(outward)).max(0.0) * (1.0 + BOUNCE)
}
