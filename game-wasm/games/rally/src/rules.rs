//! One tick of Rally. Each stage looks at how things stood before it and only then changes them, so
//! the order of the seats decides nothing.

use parlor_sdk::{Cues, Input, TICKS_PER_SECOND};

use crate::car::{Car, Motion, SKID_MARK_TICKS, tow::Pack};
use crate::track::{Track, surface::Surface};
use crate::view::View;
use crate::{DRIFT, Rally, effects};

/// At top speed this clears the chasm with a car's length to spare.
pub(crate) const JUMP_TICKS: u8 = 40;
pub(crate) const FALL_TICKS: u8 = 30;
const ARROWS_BOOST_TICKS: u8 = 40;

/// A car gains this share of its top speed for each unit that it trails, which keeps it on the screen.
const CATCH_UP: f32 = 0.008;
const MAX_CATCH_UP: f32 = 0.12;

/// A car this far behind is towed even if the track winds so that it is still on the screen.
const MAX_GAP: f32 = 32.0;

/// The rest have this long to finish after the winner, except in a cup.
const FINISH_LIMIT_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// Time for the last car to roll to a stop.
const END_DELAY_TICKS: u32 = 90;

impl Rally {
    pub(crate) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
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
                if is_behind || car.check_stuck() || !car.follow(spot, track) {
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
        if let [car] = &self.cars[..] {
            self.ghost.record(car);
        }
        self.bring_end_forward(cues);
    }

    fn bring_end_forward(&mut self, cues: &mut Cues) {
        let wait = match self.cars.iter().filter(|car| car.has_finished()).count() {
            0 => return,
            count if count == self.cars.len() => END_DELAY_TICKS,
            _ if self.has_cup_clock => u32::MAX,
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
}
