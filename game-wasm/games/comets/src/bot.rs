//! Comets' bot. It picks a comet or a friend who is down, flies there, and keeps clear of the rest.
//! The levels differ in how well they share the work, dodge, and use their full speed.

use parlor_sdk::{Input, Level, Tilt, Vec2};

use crate::comet::{Comet, kind::Kind};
use crate::ship::{self, REVIVE_DISTANCE, Ship, gun, pickup::Pickup};
use crate::wave::progress::Phase;
use crate::{
    Comets, FIRE, LIMIT, TICK_SECONDS, at_most, cheapest, is_within, planet, sum_in_any_order,
};

/// A lapse of attention lasts this long.
const LAPSE_TICKS: u16 = 30;

/// It takes Repair when the planet has less health than this.
const LOW_HEALTH: u8 = 50;

/// It steers away from a comet that will pass within this of it.
const CLEARANCE: f32 = 1.3;

/// In a wave it steers away from a friend who is this near, so that each ship can be seen.
const FRIEND_DISTANCE: f32 = 2.8;

/// A comet that is somebody else's counts as this many seconds less urgent.
const TAKEN_SECONDS: f32 = 5.0;

struct Skill {
    /// How often in a hundred it is not steering at all.
    lapse_percent: u32,
    /// How far ahead it sees a crash.
    foresight_seconds: f32,
    /// How much a comet's time to landing counts beside the time to fly there.
    urgency: f32,
    /// How far inside the edge a comet is before it is noticed. Below zero, warnings are too.
    edge_margin: f32,
    /// Whether it leaves a comet to a friend who is nearer.
    shares_work: bool,
    /// How far from a comet it shoots. Nearer, more of a split comet is in reach.
    stand_off: f32,
    /// How often in a hundred it takes Rapid fire, which is best for one who never crashes.
    rapid_percent: u32,
    /// How often in a hundred it holds Fire with nothing in reach, and so flies slowly.
    waste_percent: u32,
    /// How far it goes to revive a friend while there are comets.
    rescue_distance: f32,
}

impl Skill {
    fn of(level: Level) -> Self {
        // The values are for Easy, Normal and Hard.
        let index = level as usize;
        Self {
            lapse_percent: [35, 18, 0][index],
            foresight_seconds: [0.0, 0.2, 0.5][index],
            urgency: [0.05, 0.35, 0.35][index],
            edge_margin: [1.5, 0.0, -LIMIT][index],
            shares_work: [false, true, true][index],
            stand_off: [2.6, 2.4, 1.9][index],
            rapid_percent: [35, 55, 90][index],
            waste_percent: [80, 40, 0][index],
            rescue_distance: [5.0, 10.0, LIMIT][index],
        }
    }
}

struct Bot<'a> {
    game: &'a Comets,
    me: &'a Ship,
    seat: usize,
    skill: Skill,
}

pub(crate) fn play(game: &Comets, seat: usize, level: Level) -> Option<Input> {
    let bot = Bot {
        game,
        me: game.ships.get(seat)?,
        seat,
        skill: Skill::of(level),
    };
    let mut rng = game.rng([game.ticks / LAPSE_TICKS, seat as u16, 1]);
    let tilt = match rng.chance(bot.skill.lapse_percent) {
        true => Vec2::default(),
        false => bot.route(bot.goal()) + bot.dodge() + bot.spacing(),
    };
    let is_wasteful = !game.comets.is_empty() && rng.chance(bot.skill.waste_percent);
    let is_firing = is_wasteful || game.target(seat).is_some();
    Some(Input::from(Tilt::new(tilt)).with_held(FIRE, is_firing))
}

impl Bot<'_> {
    fn goal(&self) -> Vec2 {
        let (game, me) = (self.game, self.me);
        if !me.is_flying() {
            let friends = game.flying().map(|(_, it)| (self.distance(it.at), it.at));
            return cheapest(friends).unwrap_or(me.at);
        }
        if game.progress.phase == Phase::Break && me.picked.is_none() {
            return self.pickup().at();
        }
        let station = || me.at.with_length(planet::RADIUS + 2.5);
        self.rescue()
            .or_else(|| self.attack())
            .unwrap_or_else(station)
    }

    fn distance(&self, to: Vec2) -> f32 {
        (to - self.me.at).length()
    }

    /// How many flying friends are nearer to a point than it is.
    fn friends_nearer(&self, to: Vec2) -> usize {
        let mine = (to - self.me.at).dot(to - self.me.at);
        let ways = self.game.flying().map(|(_, ship)| to - ship.at);
        ways.filter(|way| way.dot(*way) < mine).count()
    }

    fn pickup(&self) -> Pickup {
        let (game, me) = (self.game, self.me);
        if game.planet.health < LOW_HEALTH {
            return Pickup::Repair;
        }
        let mut rng = game.rng([game.progress.wave.into(), self.seat as u16, 2]);
        if rng.chance(self.skill.rapid_percent) {
            Pickup::Rapid
        } else if me.armour <= me.range {
            Pickup::Armour
        } else {
            Pickup::Range
        }
    }

    /// A place beside a friend who is down, if nobody is nearer to them.
    fn rescue(&self) -> Option<Vec2> {
        let down = self.game.ships.iter().filter(|ship| !ship.is_flying());
        let mine = down.filter(|ship| self.friends_nearer(ship.at) == 0);
        let near = mine.map(|ship| (self.distance(ship.at), ship.at));
        let at = cheapest(near.filter(|(distance, _)| *distance < self.skill.rescue_distance))?;
        Some(at + (self.me.at - at).with_length(REVIVE_DISTANCE * 0.65))
    }

    /// A place from which to shoot the comet that most needs it.
    fn attack(&self) -> Option<Vec2> {
        let (comets, radius) = (self.game.comets.iter(), self.game.challenge.field_radius());
        let noticed = comets.filter(|it| is_within(it.at, radius - self.skill.edge_margin));
        let comet = cheapest(noticed.map(|it| (self.cost(it), it)))?;
        let at = at_most(comet.at + comet.velocity * 0.3, radius - 1.0);
        let stand_off = comet.radius() + self.skill.stand_off;
        let away = match gun::is_blocked(self.me.at, at) {
            true => self.route(at) * -0.3 + at.with_length(1.0),
            // It leans to the planet's side, which is nearer to the next comet.
            false => (self.me.at - at).with_length(1.0) - at.with_length(0.4),
        };
        Some(at_most(at + away.with_length(stand_off), radius - 2.0))
    }

    /// In seconds: the less, the sooner it goes for a comet.
    fn cost(&self, comet: &Comet) -> f32 {
        let challenge = self.game.challenge;
        let gap = comet.at.length().min(challenge.field_radius()) - planet::RADIUS - comet.radius();
        let landing = match comet.kind {
            // Neither can be judged by its speed: one is not after the planet, and one must not land.
            Kind::Hunter | Kind::Giant => 6.0,
            kind => gap / challenge.speed(kind) + f32::from(comet.wait) * TICK_SECONDS,
        };
        let cost = self.distance(comet.at) / ship::SPEED + landing * self.skill.urgency;
        if !self.skill.shares_work {
            return cost;
        }
        let (needed, bonus) = match comet.kind {
            Kind::Giant => (self.game.ships.len(), 0.0),
            // Answer a friend who is already shooting at the shield.
            Kind::Shielded if comet.gunners() != 0 => (2, 2.0),
            Kind::Shielded => (2, 0.0),
            Kind::Large => (1, 1.0),
            _ => (1, 0.0),
        };
        match self.friends_nearer(comet.at) < needed {
            true => cost - bonus,
            false => cost + TAKEN_SECONDS,
        }
    }

    /// The tilt that leads to `goal`, round the planet.
    fn route(&self, goal: Vec2) -> Vec2 {
        let (from, way) = (self.me.at, goal - self.me.at);
        if gun::is_blocked(from, goal) && is_within(from, planet::RADIUS + 2.0) {
            let round = from.perpendicular().with_length(1.0);
            return round * round.dot(way).signum() + way.with_length(0.5);
        }
        at_most(way * 1.2, 1.0)
    }

    /// A tilt away from the friends who are near.
    fn spacing(&self) -> Vec2 {
        if self.game.progress.phase != Phase::Wave || !self.me.is_flying() {
            return Vec2::default();
        }
        let ways = self.game.flying().map(|(_, ship)| self.me.at - ship.at);
        let near = ways.filter(|way| is_within(*way, FRIEND_DISTANCE));
        sum_in_any_order(near.map(|way| way.with_length(FRIEND_DISTANCE) - way))
    }

    /// A tilt away from the comets that are about to come close.
    fn dodge(&self) -> Vec2 {
        let comets = self.game.comets.iter();
        let near = comets.filter(|it| it.is_near(self.me.at, 4.0));
        let escapes = near.map(|comet| {
            let from = self.me.at - comet.at;
            let closing = comet.motion(self.game.challenge) - self.me.velocity;
            let seconds = from.dot(closing) / closing.dot(closing).max(0.01);
            let miss = from - closing * seconds.clamp(0.0, self.skill.foresight_seconds);
            let danger = 1.0 - (miss.length() - comet.radius()) / CLEARANCE;
            miss.with_length(3.0 * danger.max(0.0))
        });
        escapes.fold(Vec2::default(), |sum, escape| sum + escape)
    }
}
