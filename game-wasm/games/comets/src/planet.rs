//! The planet's health, and the record of what took it.

use std::f32::consts::TAU;

use parlor_sdk::Vec2;
use serde::{Deserialize, Serialize};

use crate::comet::{Comet, kind::Kind};

pub(crate) const RADIUS: f32 = 1.8;

/// Health is a percentage.
pub(crate) const FULL_HEALTH: u8 = 100;

/// More would cover each other. The oldest goes first.
const MAX_CRATERS: usize = 8;

/// How long it shows a hit.
const FLASH_TICKS: u8 = 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Planet {
    pub(crate) health: u8,
    pub(crate) flash: u8,
    /// The health lost to the hits that it is showing.
    pub(crate) recent_damage: u8,
    /// The angle of each, in 256ths of a turn.
    pub(crate) craters: Vec<u8>,
    /// The health that each family of comets has taken, by [`Kind`].
    damage: [u8; Kind::ALL.len()],
    /// How much of all that was taken while a ship was down.
    damage_while_down: u8,
}

impl Default for Planet {
    fn default() -> Self {
        Self {
            health: FULL_HEALTH,
            flash: 0,
            recent_damage: 0,
            craters: Vec::new(),
            damage: Default::default(),
            damage_while_down: 0,
        }
    }
}

impl Planet {
    pub(crate) fn is_valid(&self) -> bool {
        self.health <= FULL_HEALTH && self.craters.len() <= MAX_CRATERS
    }

    pub(crate) fn health_share(&self) -> f32 {
        f32::from(self.health) / f32::from(FULL_HEALTH)
    }

    /// From 1 at a hit to 0 when it no longer shows.
    pub(crate) fn flash_share(&self) -> f32 {
        f32::from(self.flash) / f32::from(FLASH_TICKS)
    }

    pub(crate) fn hit(&mut self, comet: &Comet, is_a_ship_down: bool) {
        let damage = comet.kind.traits().damage;
        let total = &mut self.damage[comet.kind.family() as usize];
        *total = total.saturating_add(damage);
        if is_a_ship_down {
            self.damage_while_down = self.damage_while_down.saturating_add(damage);
        }
        if self.flash == 0 {
            self.recent_damage = 0;
        }
        self.recent_damage = self.recent_damage.saturating_add(damage);
        (self.health, self.flash) = (self.health.saturating_sub(damage), FLASH_TICKS);
        if self.craters.len() == MAX_CRATERS {
            self.craters.remove(0);
        }
        let turns = (comet.at.angle() / TAU).rem_euclid(1.0);
        self.craters.push((turns * 256.0) as u8);
    }

    pub(crate) fn repair(&mut self, health: u8) {
        self.health = self.health.saturating_add(health).min(FULL_HEALTH);
        self.craters.pop();
    }

    /// The direction of each crater.
    pub(crate) fn crater_directions(&self) -> impl Iterator<Item = Vec2> {
        (self.craters.iter()).map(|angle| Vec2::from_angle(f32::from(*angle) / 256.0 * TAU))
    }

    /// The family that did the most damage, and its percentage of all damage.
    pub(crate) fn worst_enemy(&self) -> (Kind, u32) {
        let damage = |kind: &Kind| self.damage[*kind as usize];
        let worst = Kind::ALL.into_iter().max_by_key(damage);
        let worst = worst.unwrap_or(Kind::Large);
        (worst, self.percentage(damage(&worst)))
    }

    /// The percentage of all damage that came while a ship was down.
    pub(crate) fn percentage_while_down(&self) -> u32 {
        self.percentage(self.damage_while_down)
    }

    fn percentage(&self, damage: u8) -> u32 {
        let total: u32 = self.damage.iter().copied().map(u32::from).sum();
        100 * u32::from(damage) / total.max(1)
    }
}
