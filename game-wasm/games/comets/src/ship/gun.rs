//! Aiming, shots, and the drone that is a lone player's second gunner.

use parlor_sdk::{Cues, MAX_SEATS, Vec2};
use serde::{Deserialize, Serialize};

use crate::comet::Comet;
use crate::{Comets, LIMIT, TICK_SECONDS, cheapest, effects, is_within, planet, ship};

/// Above what eight ships with any pick-ups keep in flight.
pub(crate) const MAX_SHOTS: usize = 4 * MAX_SEATS;

/// A shot moves less than the smallest comet's radius on a tick, so it can't skip one.
const SPEED: f32 = 19.0;
const RADIUS: f32 = 0.15;

/// The drone's number as a gunner, which no seat has when it flies.
const DRONE: u8 = 1;

/// A comet straight ahead of a ship at full firing speed is chosen as if about this much nearer.
const LEAN: f32 = 1.5;

/// A shield is chosen as if this much nearer with a second gunner in reach, and farther without.
const SHIELD_BIAS: f32 = 1.5;

/// How long a comet shows a hit.
pub(crate) const FLASH_TICKS: u8 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) ticks_left: u8,
    /// A seat, or the drone.
    pub(crate) gunner: u8,
}

impl Shot {
    fn new(from: Vec2, way: Vec2, reach: f32, gunner: u8) -> Self {
        Self {
            at: from + way.with_length(ship::RADIUS),
            velocity: way.with_length(SPEED),
            ticks_left: (reach / SPEED / TICK_SECONDS) as u8 + 2,
            gunner,
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        is_within(self.at, LIMIT)
            && is_within(self.velocity, LIMIT)
            && usize::from(self.gunner) < MAX_SEATS
    }
}

/// Whether the planet is in the way from one point to another.
pub(crate) fn is_blocked(from: Vec2, to: Vec2) -> bool {
    let way = to - from;
    let nearest = (-from.dot(way) / way.dot(way).max(0.01)).clamp(0.0, 1.0);
    is_within(from + way * nearest, planet::RADIUS)
}

impl Comets {
    /// Where the drone is from its ship, in a game for one.
    pub(crate) fn drone_offset(&self) -> Option<Vec2> {
        let angle = f32::from(self.ticks) * TICK_SECONDS * 2.0;
        (self.ships.len() == 1).then(|| Vec2::from_angle(angle) * 1.1)
    }

    /// The comet that a ship's gun follows: the nearest on the field and in reach, favouring the
    /// way that the ship flies.
    pub(crate) fn target(&self, seat: usize) -> Option<&Comet> {
        let ship = self.ships.get(seat).filter(|ship| ship.is_flying())?;
        let (reach, lean) = (ship.reach(), ship.velocity * (2.0 * LEAN / ship::SPEED));
        let cost = |comet: &Comet| {
            let way = comet.at - ship.at;
            let bias = match comet.has_shield(self.challenge) {
                true if self.has_second_gunner(seat, comet) => -SHIELD_BIAS,
                true => SHIELD_BIAS,
                false => 0.0,
            };
            way.length() - comet.radius() - lean.dot(way.with_length(1.0)) + bias
        };
        let edge = self.challenge.field_radius();
        let comets = (self.comets.iter()).filter(|it| it.is_near(Vec2::default(), edge));
        let open = comets.filter(|it| it.is_near(ship.at, reach) && !is_blocked(ship.at, it.at));
        cheapest(open.map(|comet| (cost(comet), comet)))
    }

    fn has_second_gunner(&self, seat: usize, comet: &Comet) -> bool {
        let mut friends = self.flying().filter(|(other, _)| *other != seat);
        self.ships.len() == 1 || friends.any(|(_, it)| comet.is_near(it.at, it.reach()))
    }

    /// The way to shoot from `from` to meet a comet.
    fn lead(&self, from: Vec2, comet: &Comet) -> Vec2 {
        let way = comet.at - from;
        way + comet.motion(self.challenge) * (way.length() / SPEED)
    }

    /// Turns a ship to its target, or else to `tilt`, and fires if it has reloaded.
    pub(crate) fn fire(&mut self, seat: usize, tilt: Vec2, cues: &mut Cues) {
        let (ship, target) = (&self.ships[seat], self.target(seat));
        let aim = target.map(|comet| self.lead(ship.at, comet));
        if ship.reload == 0 {
            let way = aim.unwrap_or_else(|| Vec2::from_angle(ship.facing));
            let shot = Shot::new(ship.at, way, ship.reach(), seat as u8);
            let shielded = target.filter(|comet| comet.has_shield(self.challenge));
            let second = shielded.zip(self.drone_offset()).map(|(comet, offset)| {
                let from = ship.at + offset;
                Shot::new(from, self.lead(from, comet), ship.reach() + 1.0, DRONE)
            });
            cues.play(&effects::SHOT, Some(seat), ship.at + self.middle());
            self.ships[seat].reload = ship.reload_ticks();
            self.shots
                .extend([Some(shot), second].iter().flatten().cloned());
            self.shots.truncate(MAX_SHOTS);
        }
        self.ships[seat].turn_toward(aim.unwrap_or(tilt));
    }

    /// Moves every shot, and hurts what they hit. All the hits of a tick land together.
    pub(crate) fn move_shots(&mut self, cues: &mut Cues) {
        let (mut hits, comets) = (Vec::new(), &mut self.comets);
        self.shots.retain_mut(|shot| {
            shot.at += shot.velocity * TICK_SECONDS;
            shot.ticks_left = shot.ticks_left.saturating_sub(1);
            if let Some(index) = comets.iter().position(|it| it.is_near(shot.at, RADIUS)) {
                comets[index].hit_by[0] |= 1 << shot.gunner;
                hits.push((index, usize::from(shot.gunner), shot.at));
                return false;
            }
            shot.ticks_left > 0 && shot.is_valid() && !is_within(shot.at, planet::RADIUS - 0.3)
        });
        let middle = self.middle();
        hits.retain(|&(index, _, at)| {
            let is_stopped = self.comets[index].is_protected(self.challenge);
            if is_stopped {
                cues.play(&effects::DEFLECT, None, at + middle);
            }
            !is_stopped
        });
        for (index, gunner, at) in hits {
            let comet = &mut self.comets[index];
            (comet.health, comet.flash) = (comet.health.saturating_sub(1), FLASH_TICKS);
            // The drone's hits are its player's.
            let seat = gunner.min(self.ships.len() - 1);
            self.ships[seat].earn(1);
            if comet.health > 0 {
                cues.play(&effects::HIT, Some(seat), at + middle);
            }
        }
    }
}
