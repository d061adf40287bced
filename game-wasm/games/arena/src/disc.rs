//! One player: how they walk, slide and recharge.

use parlor_sdk::{Aim, Point, Press, Steer};
use serde::{Deserialize, Serialize};

use crate::island::Island;
use crate::{UNIT, clamp_length, is_bounded, is_within};

pub(crate) const RADIUS: i32 = UNIT * 3 / 5;

/// Three units a second, in a tick.
pub(crate) const WALK_SPEED: i32 = UNIT / 20;

/// Chosen so that 1% a second is 1 a tick.
pub(crate) const FULL_HEALTH: u16 = 6000;

/// A slide loses one part in this many on each tick, so it goes this many times its first step.
pub(crate) const SLIDE_FACTOR: i32 = 20;

/// Any faster, and a disc could pass through a fireball between two ticks.
const MAX_SLIDE: i32 = UNIT / 2;

/// Long enough to raise by eye, and too short to hide behind.
pub(crate) const SHIELD_TICKS: u16 = 42;

/// A press that comes this little too early is kept until the spell is ready, and not lost.
const INPUT_BUFFER_TICKS: u16 = 12;

/// A shorter vector than this has no exact direction in fixed point.
const MIN_VECTOR_LENGTH: i32 = UNIT / 16;

/// What the action buttons do, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Spell {
    Fire,
    Blink,
    Shield,
}

impl Spell {
    pub(crate) const ALL: [Self; 3] = [Self::Fire, Self::Blink, Self::Shield];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Disc {
    pub(crate) at: Point,
    /// One unit long: the way it last walked or fired.
    pub(crate) facing: Point,
    /// The step that it is walking on this tick.
    pub(crate) walk_step: Point,
    /// The step that it is sliding on this tick, having been pushed.
    pub(crate) slide: Point,
    /// Where it walks when nothing is held.
    pub(crate) goal: Option<Point>,
    pub(crate) health: u16,
    /// Whether its spells recharge in half the time.
    pub(crate) is_quick: bool,
    /// The ticks until each spell is ready.
    cooldowns: [u16; 3],
    /// A spell that was asked for and is about to be ready.
    buffered: Option<(Spell, Option<Aim>)>,
    /// Where its last blink began and ended.
    pub(crate) blink: (Point, Point),
    /// One bit for each seat whose fireball was in the last hit.
    pub(crate) hit_by: u8,
    /// Counts down from that hit, for the flash.
    pub(crate) flash: u8,
    pub(crate) kills: u8,
}

impl Disc {
    pub(crate) fn new(at: Point) -> Self {
        Self {
            at,
            facing: -at.with_length(UNIT),
            health: FULL_HEALTH,
            ..Self::default()
        }
    }

    pub(crate) fn is_valid(&self, island: Island) -> bool {
        let goal = self.goal.unwrap_or_default();
        let is_on_field = |at| is_bounded(at, island.half_width());
        let is_in_range = |spell| self.cooldown(spell) <= self.recharge_ticks(spell);
        [self.at, goal, self.blink.0, self.blink.1]
            .into_iter()
            .all(is_on_field)
            && is_bounded(self.facing, UNIT)
            && is_bounded(self.walk_step, WALK_SPEED)
            && is_bounded(self.slide, MAX_SLIDE)
            && self.health <= FULL_HEALTH
            && Spell::ALL.into_iter().all(is_in_range)
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub(crate) fn recharge_ticks(&self, spell: Spell) -> u16 {
        [100, 420, 300][spell as usize] >> u8::from(self.is_quick)
    }

    pub(crate) fn cooldown(&self, spell: Spell) -> u16 {
        self.cooldowns[spell as usize]
    }

    /// The ticks since a spell was cast, up to its whole recharge.
    pub(crate) fn since(&self, spell: Spell) -> u16 {
        self.recharge_ticks(spell) - self.cooldown(spell)
    }

    pub(crate) fn is_shielded(&self) -> bool {
        self.since(Spell::Shield) < SHIELD_TICKS
    }

    /// Where its slide will end.
    pub(crate) fn slide_end(&self) -> Point {
        self.at + self.slide * SLIDE_FACTOR
    }

    /// The vector to an aim, unless it is too short to have a direction.
    pub(crate) fn vector_to(&self, aim: Aim, island: Island) -> Option<Point> {
        if_long_enough(aim.seen_from(self.at + island.middle()))
    }

    /// Chooses this tick's step. It walks on to a clicked point after the pointer is released.
    pub(crate) fn steer(&mut self, steer: Steer, island: Island) {
        let mut vector = None;
        if let Steer::Toward(aim) = steer {
            self.goal = aim
                .place()
                .map(|target| clamp_to_field(target - island.middle(), island));
            vector = self.vector_to(aim, island).filter(|_| self.goal.is_none());
        }
        self.goal = self.goal.filter(|goal| *goal != self.at);
        let vector = self.goal.map(|goal| goal - self.at).or(vector);
        self.walk_step = clamp_length(vector.unwrap_or_default(), WALK_SPEED);
        if let Some(vector) = vector.and_then(if_long_enough) {
            self.facing = vector.with_length(UNIT);
        }
    }

    /// Recharges, and gives the spell that is cast on this tick, with its aim.
    pub(crate) fn cast(&mut self, press: Option<Press>) -> Option<(Spell, Option<Aim>)> {
        self.cooldowns = self.cooldowns.map(|wait| wait.saturating_sub(1));
        if let Some(Press::Button(button, aim)) = press
            && let Some(spell) = Spell::ALL.get(usize::from(button))
        {
            match self.cooldown(*spell) {
                0 => return Some(self.start_cooldown(*spell, aim)),
                1..=INPUT_BUFFER_TICKS => self.buffered = Some((*spell, aim)),
                _ => {}
            }
        }
        let (spell, aim) = self
            .buffered
            .filter(|(spell, _)| self.cooldown(*spell) == 0)?;
        Some(self.start_cooldown(spell, aim))
    }

    /// Jumps, and arrives standing still.
    pub(crate) fn blink_by(&mut self, vector: Point, island: Island) {
        self.blink = (self.at, clamp_to_field(self.at + vector, island));
        (self.at, self.goal) = (self.blink.1, None);
        (self.walk_step, self.slide) = Default::default();
    }

    pub(crate) fn push(&mut self, push: Point) {
        self.slide = clamp_length(self.slide + push, MAX_SLIDE);
    }

    /// Walks and slides, and gives way by `nudge` to the discs that it touches.
    pub(crate) fn advance(&mut self, nudge: Point, island: Island) {
        self.at = clamp_to_field(self.at + self.walk_step + self.slide + nudge, island);
        self.slide = self.slide.scaled(SLIDE_FACTOR - 1, SLIDE_FACTOR);
        self.flash = self.flash.saturating_sub(1);
    }

    fn start_cooldown(&mut self, spell: Spell, aim: Option<Aim>) -> (Spell, Option<Aim>) {
        self.cooldowns[spell as usize] = self.recharge_ticks(spell);
        self.buffered = self.buffered.filter(|(buffered, _)| *buffered != spell);
        (spell, aim)
    }
}

/// `vector`, if it is long enough to have a direction.
pub(crate) fn if_long_enough(vector: Point) -> Option<Point> {
    (!is_within(vector, MIN_VECTOR_LENGTH)).then_some(vector)
}

/// The nearest position at which a whole disc is on the field.
fn clamp_to_field(at: Point, island: Island) -> Point {
    let limit = island.half_width() - RADIUS;
    Point::new(at.x.clamp(-limit, limit), at.y.clamp(-limit, limit))
}
