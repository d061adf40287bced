//! One player: how they walk, slide and recharge.

use parlor_kit::{Aim, Point, Press, Steer};
use serde::{Deserialize, Serialize};

use super::{UNIT, at_most, is_bounded, is_within, island::Island};

pub(super) const RADIUS: i32 = UNIT * 3 / 5;

/// Three units a second, in a tick.
pub(super) const WALK_SPEED: i32 = UNIT / 20;

/// Chosen so that 1% a second is 1 a tick.
pub(super) const FULL_HEALTH: u16 = 6000;

/// A slide loses one part in this many on each tick, so it goes this many times its first step.
pub(super) const GLIDE: i32 = 20;

/// Any faster, and a disc could pass through a fireball between two ticks.
const MAX_SLIDE: i32 = UNIT / 2;

/// Long enough to raise by eye, and too short to hide behind.
pub(super) const SHIELD_TICKS: u16 = 42;

/// A press that comes this little too early is kept until the spell is ready, and not lost.
const EARLY_TICKS: u16 = 12;

/// A shorter way than this has no exact direction in fixed point.
const SHORTEST_WAY: i32 = UNIT / 16;

/// What the action buttons do, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Spell {
    Fire,
    Blink,
    Shield,
}

impl Spell {
    pub(super) const ALL: [Self; 3] = [Self::Fire, Self::Blink, Self::Shield];

    pub(super) fn recharge_ticks(self) -> u16 {
        [100, 420, 300][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Disc {
    pub(super) at: Point,
    /// One unit long: the way it last walked or fired.
    pub(super) facing: Point,
    /// The step that it is walking on this tick.
    pub(super) stride: Point,
    /// The step that it is sliding on this tick, having been pushed.
    pub(super) slide: Point,
    /// Where it walks when nothing is held.
    pub(super) goal: Option<Point>,
    pub(super) health: u16,
    /// The ticks until each spell is ready.
    waits: [u16; 3],
    /// A spell that was asked for and is about to be ready.
    asked: Option<(Spell, Option<Aim>)>,
    /// Where its last blink began and ended.
    pub(super) blink: (Point, Point),
    /// One bit for each seat whose fireball was in the last hit.
    pub(super) hit_by: u8,
    /// Counts down from that hit, for the flash.
    pub(super) flash: u8,
    pub(super) kills: u8,
}

impl Disc {
    pub(super) fn new(at: Point) -> Self {
        Self {
            at,
            facing: -at.with_length(UNIT),
            health: FULL_HEALTH,
            ..Self::default()
        }
    }

    pub(super) fn is_valid(&self, island: Island) -> bool {
        let places = [
            self.at,
            self.goal.unwrap_or_default(),
            self.blink.0,
            self.blink.1,
        ];
        places.iter().all(|at| is_bounded(*at, island.reach()))
            && is_bounded(self.facing, UNIT)
            && is_bounded(self.stride, WALK_SPEED)
            && is_bounded(self.slide, MAX_SLIDE)
            && self.health <= FULL_HEALTH
            && Spell::ALL
                .iter()
                .all(|spell| self.wait(*spell) <= spell.recharge_ticks())
    }

    pub(super) fn is_in(&self) -> bool {
        self.health > 0
    }

    pub(super) fn wait(&self, spell: Spell) -> u16 {
        self.waits[spell as usize]
    }

    /// The ticks since a spell was cast, up to its whole recharge.
    pub(super) fn since(&self, spell: Spell) -> u16 {
        spell.recharge_ticks() - self.wait(spell)
    }

    pub(super) fn is_shielded(&self) -> bool {
        self.since(Spell::Shield) < SHIELD_TICKS
    }

    /// Where its slide will end.
    pub(super) fn resting_place(&self) -> Point {
        self.at + self.slide * GLIDE
    }

    /// The way to an aim, unless that is too short to tell.
    pub(super) fn way_to(&self, aim: Aim, island: Island) -> Option<Point> {
        if_clear(aim.seen_from(self.at + island.middle()))
    }

    /// Chooses this tick's stride. A place is walked to even after the pointer has let go of it.
    pub(super) fn steer(&mut self, steer: Steer, island: Island) {
        let mut way = None;
        if let Steer::Toward(aim) = steer {
            self.goal = aim
                .place()
                .map(|place| confined(place - island.middle(), island));
            way = self.way_to(aim, island).filter(|_| self.goal.is_none());
        }
        self.goal = self.goal.filter(|goal| *goal != self.at);
        let way = self.goal.map(|goal| goal - self.at).or(way);
        self.stride = at_most(way.unwrap_or_default(), WALK_SPEED);
        if let Some(way) = way.and_then(if_clear) {
            self.facing = way.with_length(UNIT);
        }
    }

    /// Recharges, and gives the spell that is cast on this tick, with its aim.
    pub(super) fn cast(&mut self, press: Option<Press>) -> Option<(Spell, Option<Aim>)> {
        self.waits = self.waits.map(|wait| wait.saturating_sub(1));
        if let Some(Press::Button(button, aim)) = press
            && let Some(spell) = Spell::ALL.get(usize::from(button))
        {
            match self.wait(*spell) {
                0 => return Some(self.spend(*spell, aim)),
                1..=EARLY_TICKS => self.asked = Some((*spell, aim)),
                _ => {}
            }
        }
        let (spell, aim) = self.asked.filter(|(spell, _)| self.wait(*spell) == 0)?;
        Some(self.spend(spell, aim))
    }

    /// Jumps, and arrives standing still.
    pub(super) fn blink_by(&mut self, way: Point, island: Island) {
        self.blink = (self.at, confined(self.at + way, island));
        (self.at, self.goal) = (self.blink.1, None);
        (self.stride, self.slide) = Default::default();
    }

    pub(super) fn push(&mut self, push: Point) {
        self.slide = at_most(self.slide + push, MAX_SLIDE);
    }

    /// Walks and slides, and gives way by `nudge` to the discs that it touches.
    pub(super) fn travel(&mut self, nudge: Point, island: Island) {
        self.at = confined(self.at + self.stride + self.slide + nudge, island);
        self.slide = self.slide.scaled(GLIDE - 1, GLIDE);
        self.flash = self.flash.saturating_sub(1);
    }

    fn spend(&mut self, spell: Spell, aim: Option<Aim>) -> (Spell, Option<Aim>) {
        self.waits[spell as usize] = spell.recharge_ticks();
        self.asked = self.asked.filter(|(asked, _)| *asked != spell);
        (spell, aim)
    }
}

/// `way`, if it is long enough to have a direction.
pub(super) fn if_clear(way: Point) -> Option<Point> {
    (!is_within(way, SHORTEST_WAY)).then_some(way)
}

/// The nearest place at which a whole disc is on the field.
fn confined(at: Point, island: Island) -> Point {
    let limit = island.reach() - RADIUS;
    Point::new(at.x.clamp(-limit, limit), at.y.clamp(-limit, limit))
}
