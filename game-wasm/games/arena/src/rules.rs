//! One tick of Arena. Each stage looks at how things stood before it and only then changes them, so
//! the order of the seats decides nothing.

use parlor_sdk::effects::{ALARM, KNOCKOUT};
use parlor_sdk::{Aim, Cues, Input, MAX_SEATS, Point};

use crate::disc::{self, Disc, Spell};
use crate::fireball::{self, Fireball};
use crate::{Arena, UNIT, clamp_length, effects, is_within, island};

pub(crate) const BLINK_DISTANCE: i32 = UNIT * 9 / 2;

/// 14% a second.
const LAVA_DAMAGE: u16 = 14;

/// How often a disc in the lava sizzles.
const SIZZLE_TICKS: u32 = 20;

/// How long a disc that was hit is lit up.
pub(crate) const FLASH_TICKS: u8 = 12;

/// All that fireballs do to one disc on one tick.
#[derive(Clone, Copy, Default)]
struct Hit {
    push: Point,
    damage: u16,
    by: u8,
}

impl Arena {
    pub(crate) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.ticks = self.ticks.wrapping_add(1);
        if !self.ending.is_decided() {
            self.island.tick();
            if self.island.age == island::SHRINK_START_TICKS {
                cues.play(&ALARM, None, self.island.middle());
            }
        }
        self.apply_inputs(inputs, cues);
        self.move_discs();
        let hits = self.move_fireballs(cues);
        self.apply_damage(&hits, cues);
        self.ending
            .tick(self.discs.iter().map(Disc::is_alive), self.sides);
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Disc)> {
        let seats = self.discs.iter().enumerate();
        seats.filter(|(_, disc)| disc.is_alive())
    }

    pub(crate) fn max_fireballs(&self) -> usize {
        let quick = self.discs.iter().filter(|disc| disc.is_quick);
        fireball::MAX_PER_SEAT * (self.discs.len() + quick.count())
    }

    /// The closest rival to `seat`. Among equals, the one ahead of it, then the one to its right.
    pub(crate) fn nearest_rival(&self, seat: usize) -> Option<&Disc> {
        let me = self.discs.get(seat)?;
        let rivals = self
            .living()
            .filter(|(other, _)| self.sides.are_rivals(seat, *other));
        rivals.map(|(_, rival)| rival).min_by_key(|rival| {
            let vector = rival.at - me.at;
            (
                vector.dot(vector),
                -vector.dot(me.facing),
                -vector.dot(me.facing.perpendicular()),
            )
        })
    }

    fn apply_inputs(&mut self, inputs: &[Input], cues: &mut Cues) {
        let (island, mut blinks) = (self.island, [None; MAX_SEATS]);
        for (seat, input) in inputs.iter().enumerate().take(self.discs.len()) {
            let disc = &mut self.discs[seat];
            if !disc.is_alive() {
                continue;
            }
            disc.steer(input.steer, island);
            let at = island.draw_position(disc.at);
            match disc.cast(input.press) {
                Some((Spell::Fire, aim)) => {
                    self.fire(seat, aim);
                    cues.play(&effects::FIRE, Some(seat), at);
                }
                Some((Spell::Blink, aim)) => blinks[seat] = Some(self.blink_vector(seat, aim)),
                Some((Spell::Shield, _)) => cues.play(&effects::SHIELD, Some(seat), at),
                None => {}
            }
        }
        for (seat, disc) in self.discs.iter_mut().enumerate() {
            if let Some(vector) = blinks[seat] {
                disc.blink_by(vector, island);
                cues.play(&effects::BLINK, Some(seat), island.draw_position(disc.at));
            }
        }
    }

    /// With no aim, it goes at the nearest rival.
    fn fire(&mut self, seat: usize, aim: Option<Aim>) {
        let me = &self.discs[seat];
        let vector = match aim {
            Some(aim) => me.vector_to(aim, self.island),
            None => self
                .nearest_rival(seat)
                .and_then(|rival| disc::if_long_enough(rival.at - me.at)),
        };
        let disc = &mut self.discs[seat];
        disc.facing = vector.map_or(disc.facing, |vector| vector.with_length(UNIT));
        self.fireballs.push(Fireball::new(seat, disc));
    }

    /// With no aim, it goes the way of the walk if that is safe, and otherwise towards the middle.
    fn blink_vector(&self, seat: usize, aim: Option<Aim>) -> Point {
        let disc = &self.discs[seat];
        let Some(aim) = aim else {
            let ahead = disc.walk_step.with_length(BLINK_DISTANCE);
            let is_safe = ahead != Point::default() && self.island.has_floor_at(disc.at + ahead);
            return if is_safe {
                ahead
            } else {
                clamp_length(-disc.at, BLINK_DISTANCE)
            };
        };
        let vector = disc.vector_to(aim, self.island).unwrap_or_default();
        match aim.place() {
            Some(_) => clamp_length(vector, BLINK_DISTANCE),
            None => vector.with_length(BLINK_DISTANCE),
        }
    }

    /// Discs that overlap each give way by half.
    fn move_discs(&mut self) {
        let mut nudges = [Point::default(); MAX_SEATS];
        for (seat, disc) in self.living() {
            for (_, other) in self.living().filter(|(other, _)| *other != seat) {
                let apart = disc.at - other.at;
                if is_within(apart, 2 * disc::RADIUS) {
                    let vector = if apart == Point::default() {
                        -disc.facing
                    } else {
                        apart
                    };
                    nudges[seat] += vector.with_length(disc::RADIUS - apart.length() / 2);
                }
            }
        }
        for (disc, nudge) in self.discs.iter_mut().zip(nudges) {
            if disc.is_alive() {
                disc.advance(nudge, self.island);
            }
        }
    }

    /// A fireball hits every rival that it touches, and comes back from a shield that it alone
    /// touches.
    fn move_fireballs(&mut self, cues: &mut Cues) -> [Hit; MAX_SEATS] {
        let (island, seats) = (self.island, self.discs.len());
        let mut hits = [Hit::default(); MAX_SEATS];
        self.fireballs.iter_mut().for_each(Fireball::fly);
        let flying = std::mem::take(&mut self.fireballs);
        for mut ball in flying.iter().copied() {
            let at = island.draw_position(ball.at);
            let touched: Vec<_> = self
                .living()
                .filter(|(seat, disc)| ball.touches(*seat, disc, self.sides))
                .collect();
            match touched[..] {
                [] if flying.iter().any(|other| ball.meets(other, self.sides)) => {
                    cues.play(&effects::CLASH, Some(ball.owner.into()), at);
                }
                [] => self.fireballs.push(ball),
                [(seat, disc)] if disc.is_shielded() => {
                    ball.reflect(seat);
                    self.fireballs.push(ball);
                    cues.play(&effects::REFLECT, Some(seat), at);
                }
                _ => {
                    for (seat, disc) in touched.into_iter().filter(|(_, disc)| !disc.is_shielded())
                    {
                        hits[seat].push += ball.push_on(disc, self.knock_back_percent);
                        hits[seat].damage += fireball::DAMAGE;
                        hits[seat].by |= 1 << ball.owner;
                        cues.play(&effects::HIT, Some(seat), at);
                    }
                }
            }
        }
        self.fireballs.retain(|ball| ball.is_valid(island, seats));
        self.fireballs.truncate(self.max_fireballs());
        hits
    }

    /// Whoever was in the last hit on a disc gets the kill, however long the lava then took.
    fn apply_damage(&mut self, hits: &[Hit], cues: &mut Cues) {
        if self.ending.is_decided() {
            return;
        }
        let mut credits = Vec::new();
        let seats = self.discs.iter_mut().enumerate();
        for (seat, disc) in seats.filter(|(_, disc)| disc.is_alive()) {
            let (hit, at) = (hits[seat], self.island.draw_position(disc.at));
            let mut damage = hit.damage;
            if hit.by != 0 {
                disc.push(hit.push);
                (disc.hit_by, disc.flash) = (hit.by, FLASH_TICKS);
            }
            if !self.island.has_floor_at(disc.at) {
                damage += LAVA_DAMAGE;
                if self.ticks.is_multiple_of(SIZZLE_TICKS) {
                    cues.play(&effects::SIZZLE, Some(seat), at);
                }
            }
            disc.health = disc.health.saturating_sub(damage);
            if !disc.is_alive() {
                credits.push(disc.hit_by);
                cues.play(&KNOCKOUT, Some(seat), at);
            }
        }
        for (seat, disc) in self.discs.iter_mut().enumerate() {
            let kills = credits.iter().filter(|by| *by >> seat & 1 == 1).count();
            disc.kills = disc.kills.saturating_add(kills as u8);
        }
    }
}
