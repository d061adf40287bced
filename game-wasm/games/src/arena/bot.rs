//! Arena's bot. It circles the middle, steps out of a fireball's path, and leads its shots. The
//! levels differ in how soon they see a fireball, how true they aim and how well they use spells.

use parlor_kit::{Aim, Input, Level, Point, Press, Rng, Steer};

use super::disc::{self, Disc, Spell};
use super::fireball::{self, Fireball, HIT_DISTANCE};
use super::{Arena, UNIT, is_within, turned};

/// A bot keeps to one way round for this long.
const WHIM_TICKS: u32 = 70;

/// Nobody is shot at before they could have moved.
const TRUCE_TICKS: u32 = 45;

/// It keeps this far from the lava while there is room to.
const FOOTING: i32 = UNIT;

/// It raises its shield when a fireball is this few ticks from its centre.
const PARRY_TICKS: i32 = 8;

struct Skill {
    /// How long a fireball flies before it is seen.
    reaction_ticks: u8,
    /// How many fireballs in a hundred are dodged at all, and how many are met with the shield.
    dodges: u32,
    parries: u32,
    /// The chance in a thousand of firing on a tick when it could.
    eagerness: u32,
    /// The most that a shot goes wide, per hundred of its length.
    scatter: u32,
    /// How deep into the lava it must be sliding before it blinks back.
    blink_depth: i32,
}

impl Skill {
    fn of(level: Level) -> Self {
        let (reaction_ticks, dodges, parries, eagerness, scatter, blink_depth) = match level {
            Level::Easy => (24, 45, 10, 12, 32, 3 * UNIT),
            Level::Normal => (16, 80, 40, 35, 15, UNIT * 3 / 2),
            Level::Hard => (9, 100, 90, 200, 4, UNIT * 3 / 4),
        };
        Self {
            reaction_ticks,
            dodges,
            parries,
            eagerness,
            scatter,
            blink_depth,
        }
    }
}

/// A fireball that will pass close by.
struct Threat<'a> {
    ball: &'a Fireball,
    ticks: i32,
    /// How far the bot stands to the right of its path.
    aside: i32,
}

struct Bot<'a> {
    round: &'a Arena,
    seat: usize,
    me: &'a Disc,
    skill: Skill,
}

pub(super) fn play(round: &Arena, seat: usize, level: Level) -> Option<Input> {
    let me = round.discs.get(seat).filter(|disc| disc.is_in())?;
    let bot = Bot {
        round,
        seat,
        me,
        skill: Skill::of(level),
    };
    let threat = round
        .fireballs
        .iter()
        .filter_map(|ball| bot.threat(ball))
        .min_by_key(|it| it.ticks);
    let way = (threat.as_ref().and_then(|threat| bot.dodge(threat))).unwrap_or_else(|| bot.roam());
    let press = (bot.escape())
        .or_else(|| bot.parry(&threat?))
        .or_else(|| bot.shoot());
    Some(Input::new(Steer::Toward(Aim::along(way)), press))
}

impl Bot<'_> {
    /// The same numbers for as long as `occasion` is the same, so that a choice is kept to.
    fn dice(&self, occasion: u32, purpose: u8) -> Rng {
        let salt = u64::from(occasion) << 16 | u64::from(purpose) << 8 | self.seat as u64;
        Rng::new(Rng::new(self.round.seed ^ salt).seed())
    }

    fn notices(&self, ball: &Fireball, purpose: u8, percent: u32) -> bool {
        let set_off = self.round.ticks.wrapping_sub(ball.flown.into());
        self.dice(set_off, purpose).chance(percent)
    }

    fn cast(&self, spell: Spell, aim: Option<Aim>) -> Option<Press> {
        (self.me.wait(spell) == 0).then_some(Press::Button(spell as u8, aim))
    }

    fn threat<'a>(&self, ball: &'a Fireball) -> Option<Threat<'a>> {
        let (way, speed) = (self.me.at - ball.at, i64::from(fireball::SPEED));
        let ticks = (way.dot(ball.step) / speed / speed) as i32;
        let aside = (way.dot(turned(ball.step)) / speed) as i32;
        let is_seen =
            usize::from(ball.owner) != self.seat && ball.flown >= self.skill.reaction_ticks;
        let reaches = (0..i32::from(fireball::FLIGHT_TICKS - ball.flown) + 5).contains(&ticks);
        (is_seen && reaches && aside.abs() < 2 * HIT_DISTANCE).then_some(Threat {
            ball,
            ticks,
            aside,
        })
    }

    /// Steps out of the path by the shorter way, unless that is into lava, and waits there.
    fn dodge(&self, threat: &Threat) -> Option<Point> {
        let island = self.round.island;
        if !island.holds(self.me.resting_place())
            || !self.notices(threat.ball, 0, self.skill.dodges)
        {
            return None;
        }
        let clear = HIT_DISTANCE + UNIT / 5;
        if threat.aside.abs() >= clear {
            return Some(Point::default());
        }
        let side = if threat.aside < 0 { -1 } else { 1 };
        let ways = [side, -side]
            .map(|side| turned(threat.ball.step).with_length(side * clear - threat.aside));
        let room = (island.radius() - UNIT / 4).max(0);
        ways.into_iter()
            .find(|way| is_within(self.me.resting_place() + *way, room))
    }

    /// Circles at a distance from the middle that changes with its whim.
    fn roam(&self) -> Point {
        let (at, room) = (
            self.me.resting_place(),
            self.round.island.radius() - FOOTING,
        );
        if room < UNIT || !is_within(at, room) {
            return if is_within(at, 2 * disc::WALK_SPEED) {
                Point::default()
            } else {
                -at
            };
        }
        let whim = self.round.ticks.wrapping_add(self.seat as u32 * 23) / WHIM_TICKS;
        let mut dice = self.dice(whim, 1);
        let orbit = room * (40 + dice.below(45) as i32) / 100;
        let out = if at == Point::default() {
            self.me.facing
        } else {
            at
        };
        let round = turned(out).with_length(if dice.chance(50) { UNIT } else { -UNIT });
        round + out.with_length((orbit - at.length()).clamp(-UNIT, UNIT))
    }

    fn escape(&self) -> Option<Press> {
        let island = self.round.island;
        let is_deep = !is_within(
            self.me.resting_place(),
            island.radius() + self.skill.blink_depth,
        );
        let is_burning = is_deep && !island.holds(self.me.at);
        self.cast(Spell::Blink, Some(Aim::at(island.middle())))
            .filter(|_| is_burning)
    }

    fn parry(&self, threat: &Threat) -> Option<Press> {
        let will_hit =
            threat.ticks <= PARRY_TICKS && threat.aside.abs() < HIT_DISTANCE - 2 * disc::WALK_SPEED;
        self.cast(Spell::Shield, None)
            .filter(|_| will_hit && self.notices(threat.ball, 2, self.skill.parries))
    }

    /// Fires at where the nearest rival will be when the fireball gets there.
    fn shoot(&self) -> Option<Press> {
        self.cast(Spell::Fire, None)?;
        let mut dice = self.dice(self.round.ticks, 3);
        if self.round.ticks < TRUCE_TICKS || dice.below(1000) >= self.skill.eagerness {
            return None;
        }
        let rival = self
            .round
            .nearest_rival(self.seat)
            .filter(|rival| !rival.is_shielded())?;
        let mut way = rival.at - self.me.at;
        for _ in 0..2 {
            let ticks = (way.length() - HIT_DISTANCE).max(0) / fireball::SPEED;
            let slid = rival.slide * (disc::GLIDE * ticks / (disc::GLIDE / 2 + ticks));
            way = rival.at + rival.stride * ticks + slid - self.me.at;
        }
        let wide = dice.below(2 * self.skill.scatter + 1) as i32 - self.skill.scatter as i32;
        let is_in_range = is_within(way, fireball::SPEED * i32::from(fireball::FLIGHT_TICKS));
        self.cast(
            Spell::Fire,
            Some(Aim::along(way + turned(way).scaled(wide, 100))),
        )
        .filter(|_| is_in_range)
    }
}
