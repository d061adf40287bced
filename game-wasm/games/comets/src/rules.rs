//! One tick. Each step reads what the last one left, so the order of the seats decides nothing.

use parlor_sdk::effects::KNOCKOUT;
use parlor_sdk::{Cues, Input, MAX_SEATS, Vec2};

use crate::comet::{MAX_COMETS, SHIELD_WINDOW_TICKS, kind::Kind};
use crate::ship::{self, REVIVE_DISTANCE};
use crate::{Comets, FIRE, SECOND, cheapest, effects, is_within, planet, sum_in_any_order};

/// A friend revives a ship this many times as fast as it revives itself.
const FRIEND_WORK: u16 = 12;

/// The same while nobody is flying, as whenever a lone player is down.
const LAST_RESORT_WORK: u16 = 4;

const REVIVAL_POINTS: u16 = 10;

/// The hits that a crash is worth.
const CRASH_DAMAGE: u16 = 3;

/// The share of an overlap by which two ships each give way on a tick.
const GIVE: f32 = 0.2;

/// Hunters turn to the planet this long after a wave's last group, so that every wave ends.
const HUNT_TICKS: u16 = 6 * SECOND;

impl Comets {
    pub(crate) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.ticks = self.ticks.wrapping_add(1);
        self.planet.flash = self.planet.flash.saturating_sub(1);
        self.move_ships(inputs, cues);
        self.move_comets();
        self.move_shots(cues);
        self.crash_ships(cues);
        self.revive_ships(cues);
        self.remove_comets(cues);
        self.advance_phase(cues);
    }

    fn move_ships(&mut self, inputs: &[Input], cues: &mut Cues) {
        let pushes: [Vec2; MAX_SEATS] = std::array::from_fn(|seat| self.push_on(seat));
        let field_radius = self.challenge.field_radius();
        for ((ship, input), push) in self.ships.iter_mut().zip(inputs).zip(pushes) {
            ship.fly(input.tilt(), input.is_held(FIRE), push, field_radius);
        }
        for (seat, input) in inputs.iter().enumerate().take(self.ships.len()) {
            if input.is_held(FIRE) && self.ships[seat].is_flying() {
                self.fire(seat, input.tilt(), cues);
            } else {
                self.ships[seat].turn_toward(input.tilt());
            }
        }
    }

    /// How far the ships that overlap one move it.
    fn push_on(&self, seat: usize) -> Vec2 {
        let Some(ship) = self.ships.get(seat) else {
            return Vec2::default();
        };
        let ways = self.ships.iter().map(|other| ship.at - other.at);
        let overlapping = ways.filter(|way| is_within(*way, 2.0 * ship::RADIUS));
        let pushes = overlapping.map(|way| (way.with_length(2.0 * ship::RADIUS) - way) * GIVE);
        sum_in_any_order(pushes)
    }

    fn move_comets(&mut self) {
        let is_hunt_on = self.progress.ticks < self.progress.wave().ticks + HUNT_TICKS;
        for comet in &mut self.comets {
            let is_hunting = is_hunt_on && comet.kind == Kind::Hunter;
            let ships = self.ships.iter().filter(|it| is_hunting && it.is_flying());
            let prey = cheapest(ships.map(|ship| ((ship.at - comet.at).length(), ship.at)));
            comet.fly(prey, self.challenge);
            if self.ticks.is_multiple_of(SHIELD_WINDOW_TICKS) {
                comet.hit_by = [0, comet.hit_by[0]];
            }
        }
    }

    fn crash_ships(&mut self, cues: &mut Cues) {
        let (middle, mut struck) = (self.middle(), Vec::new());
        for (seat, ship) in self.ships.iter_mut().enumerate() {
            if !ship.is_flying() || ship.safe_ticks > 0 {
                continue;
            }
            let mut comets = self.comets.iter();
            let touching =
                comets.position(|it| it.health > 0 && it.is_near(ship.at, ship::CORE_RADIUS));
            let Some(index) = touching else {
                continue;
            };
            ship.crash(self.comets[index].at);
            let effect = match ship.is_flying() {
                true => &effects::ARMOUR,
                false => &KNOCKOUT,
            };
            cues.play(effect, Some(seat), ship.at + middle);
            struck.push(index);
        }
        for index in struck {
            let comet = &mut self.comets[index];
            if comet.kind == Kind::Hunter {
                comet.health = 0;
            } else if !comet.has_shield(self.challenge) {
                comet.health = comet.health.saturating_sub(CRASH_DAMAGE);
            }
        }
    }

    /// The seats that are near enough to revive a ship at `at`.
    pub(crate) fn revivers(&self, at: Vec2) -> impl Iterator<Item = usize> {
        let near = self
            .flying()
            .filter(move |(_, it)| is_within(it.at - at, REVIVE_DISTANCE));
        near.map(|(seat, _)| seat)
    }

    fn revive_ships(&mut self, cues: &mut Cues) {
        let unaided_work = match self.flying().next() {
            Some(_) => 1,
            None => LAST_RESORT_WORK,
        };
        let down = self.ships.iter().enumerate().filter(|it| !it.1.is_flying());
        let down: Vec<(usize, Vec<usize>)> = down
            .map(|(seat, ship)| (seat, self.revivers(ship.at).collect()))
            .collect();
        for (seat, friends) in down {
            let work = unaided_work.max(FRIEND_WORK * friends.len() as u16);
            if self.ships[seat].revive(work) {
                let at = self.ships[seat].at + self.middle();
                cues.play(&effects::REVIVAL, Some(seat), at);
                for friend in friends {
                    self.ships[friend].earn(REVIVAL_POINTS);
                }
            }
        }
    }

    /// Splits the comets that are broken, and lands those that have reached the planet.
    fn remove_comets(&mut self, cues: &mut Cues) {
        let is_a_ship_down = self.flying().count() < self.ships.len();
        let (middle, mut fragments) = (self.middle(), Vec::new());
        self.comets.retain(|comet| {
            if comet.health == 0 {
                cues.play(effects::breaking(comet.kind), None, comet.at + middle);
                fragments.extend(comet.fragments(self.challenge));
            } else if comet.is_near(Vec2::default(), planet::RADIUS) {
                let at = comet.at.with_length(planet::RADIUS) + middle;
                cues.play(&effects::IMPACT, None, at);
                self.planet.hit(comet, is_a_ship_down);
            } else {
                return true;
            }
            false
        });
        self.comets.append(&mut fragments);
        self.comets.truncate(MAX_COMETS);
    }
}
