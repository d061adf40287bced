//! One tick of Rally. Each stage looks at how things stood before it and only then changes them, so
//! the order of the seats decides nothing.

use parlor_kit::{Cues, Input, MAX_SEATS, Point, TICKS_PER_SECOND, Vec2, vec2};

use super::car::{self, Car, Motion, SKID_MARK_TICKS};
use super::{DRIFT, FIELD, Rally, clamp_around, effects};
use super::{sprites::Scenery, surface::Surface, tow::Pack, track::Track, view::View};

/// At top speed this clears the chasm with a car's length to spare.
pub(super) const JUMP_TICKS: u8 = 40;
pub(super) const FALL_TICKS: u8 = 30;
const ARROWS_BOOST_TICKS: u8 = 40;

/// A car gains this share of its top speed for each unit that it trails, which keeps a pack together.
const CATCH_UP: f32 = 0.008;
const MAX_CATCH_UP: f32 = 0.12;

/// A car this far behind is towed even if the track winds so that it is still on the screen.
const MAX_GAP: f32 = 32.0;

/// The share of the speed of a bump that it gives back.
const BOUNCE: f32 = 0.6;

/// A bump that changes a car's speed by less is silent.
const LOUD_BUMP: f32 = 1.8;

/// The rest have this long to finish after the winner.
const FINISH_LIMIT_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// Time for the last car to roll to a stop.
const END_DELAY_TICKS: u32 = 90;

impl Rally {
    pub(super) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.ticks = self.ticks.saturating_add(1);
        let (track, pack) = (self.track(), Pack::of(&self.cars));
        let finish = f32::from(self.laps) * track.road.length;
        for (seat, (car, input)) in self.cars.iter_mut().zip(inputs).enumerate() {
            match car.motion {
                Motion::Driving if car.has_finished() => car.park(track),
                Motion::Driving => car.drive(seat, *input, pack, cues),
                Motion::Jumping(0) => {
                    car.motion = Motion::Driving;
                    cues.play(&effects::LAND, Some(seat), car.at);
                }
                Motion::Jumping(left) => car.motion = Motion::Jumping(left - 1),
                Motion::Falling(0) => car.start_tow(seat, cues),
                Motion::Falling(left) => {
                    (car.motion, car.velocity) = (Motion::Falling(left - 1), car.velocity * 0.85);
                }
                Motion::Towed(left) => car.tow(left, pack.map(|it| it.rear(finish)), track),
            }
            if !matches!(car.motion, Motion::Towed(_)) {
                car.at = car.position_in(1.0);
            }
        }
        self.bump_cars(cues);
        self.view = self.view.approach(View::of(&self.cars, track));

        for (seat, car) in self.cars.iter_mut().enumerate() {
            car.bump_scenery(seat, track, cues);
            if car.is_racing() {
                let gap = pack.map_or(0.0, |pack| pack.first - car.progress);
                let is_behind = gap > MAX_GAP || gap > 0.0 && !self.view.shows(car.at);
                let spot = track.locate(car.at);
                if is_behind || !car.follow(spot, track) {
                    car.start_tow(seat, cues);
                } else if car.motion == Motion::Driving {
                    car.enter(seat, spot.surface, cues);
                    car.count_lap(seat, (self.laps, self.ticks), track, cues);
                }
            }
            if self.ticks.is_multiple_of(SKID_MARK_TICKS) {
                car.update_skid_marks();
            }
        }
        self.bring_end_forward(cues);
    }

    fn bump_cars(&mut self, cues: &mut Cues) {
        // Sums in fixed point don't depend on their order.
        let mut bumps = [(Point::default(), Point::default()); MAX_SEATS];
        let driving = || {
            self.cars
                .iter()
                .zip(0..MAX_SEATS)
                .filter(|it| it.0.motion == Motion::Driving)
        };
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

    fn bring_end_forward(&mut self, cues: &mut Cues) {
        let wait = match self.cars.iter().filter(|car| car.has_finished()).count() {
            0 => return,
            count if count == self.cars.len() => END_DELAY_TICKS,
            _ => FINISH_LIMIT_TICKS,
        };
        self.end_tick = self.end_tick.min(self.ticks.saturating_add(wait));
        if !std::mem::replace(&mut self.has_winner, true) {
            cues.play(&effects::CHEER, None, self.track().road.node_at(0.0).at);
        }
    }
}

impl Car {
    fn drive(&mut self, seat: usize, input: Input, pack: Option<Pack>, cues: &mut Cues) {
        let earned = self.boosts_earned();
        self.boost_ticks = self.boost_ticks.saturating_sub(1);
        if self.drift(input.is_held(DRIFT)) {
            cues.play(&effects::BOOST, Some(seat), self.at);
        } else if self.boosts_earned() > earned {
            cues.play(&effects::CHARGED[earned], Some(seat), self.at);
        }
        self.steer(input.tilt());
        let gap = pack.map_or(0.0, |pack| pack.first - self.progress);
        self.accelerate(1.0 + (gap * CATCH_UP).min(MAX_CATCH_UP));
    }

    /// Rolls on past the line, clear of those still to come.
    fn park(&mut self, track: &Track) {
        let past = track.distance(0.0, track.road.locate(self.at).along);
        self.drift(false);
        self.boost_ticks = 0;
        self.steer(track.road.node_at(past + 3.0).forward);
        self.accelerate(if past < 5.0 { 0.6 } else { 0.0 });
    }

    fn enter(&mut self, seat: usize, surface: Surface, cues: &mut Cues) {
        let is_new = std::mem::replace(&mut self.surface, surface) != surface;
        let effect = match surface {
            Surface::Arrows if is_new => {
                self.boost(ARROWS_BOOST_TICKS);
                &effects::BOOST
            }
            Surface::Ramp if is_new => {
                self.motion = Motion::Jumping(JUMP_TICKS);
                &effects::JUMP
            }
            Surface::Pit => {
                self.motion = Motion::Falling(FALL_TICKS);
                &effects::FALL
            }
            _ => return,
        };
        cues.play(effect, Some(seat), self.at);
    }

    /// Bounces off trees and the like, and stays on the field.
    fn bump_scenery(&mut self, seat: usize, track: &Track, cues: &mut Cues) {
        if self.motion == Motion::Driving && self.surface == Surface::Rough {
            let reach = car::RADIUS + Scenery::RADIUS;
            let mut scenery = track.scenery.iter();
            let hit = scenery.find_map(|(_, at)| rebound(self.at - *at, self.velocity, reach));
            let (shift, push) = hit.unwrap_or_default();
            self.bump(seat, shift, push, cues);
        }
        let reach = FIELD / 2.0 - vec2(car::RADIUS, car::RADIUS);
        self.at = clamp_around(self.at, FIELD / 2.0, reach);
    }

    fn bump(&mut self, seat: usize, shift: Vec2, push: Vec2, cues: &mut Cues) {
        self.at += shift;
        self.push(push);
        if push.length() > LOUD_BUMP {
            cues.play(
                &effects::BUMP,
                Some(seat),
                self.at - push.with_length(car::RADIUS),
            );
        }
    }
}

/// For a car that is `away` from something fixed, and so within `reach` of it: the shift that parts
/// them, and the change in its velocity.
fn rebound(away: Vec2, velocity: Vec2, reach: f32) -> Option<(Vec2, Vec2)> {
    (away.dot(away) < reach * reach).then(|| {
        let outward = away.with_length(1.0);
        let closing = (-velocity.dot(outward)).max(0.0);
        (
            outward * (reach - away.length()),
            outward * closing * (1.0 + BOUNCE),
        )
    })
}
