//! Arena's bot. It circles the middle, steps out of a fireball's path, and leads its shots. The
//! levels differ in how soon they see a fireball, how well they aim and how well they use spells.

use parlor_sdk::{Aim, Input, Level, Point, Press, Rng, Steer};

use crate::disc::{self, Disc, Spell};
use crate::fireball::{self, Fireball, HIT_DISTANCE};
use crate::{Arena, UNIT, is_within};

/// A bot keeps the direction and radius of its orbit for this long.
const ORBIT_TICKS: u32 = 70;

/// Nobody is shot at before they could have moved.
const HOLD_FIRE_TICKS: u32 = 45;

/// It keeps this far from the lava while the floor is large enough.
const LAVA_MARGIN: i32 = UNIT;

/// It steers away from a friend who is this near, so that a team is not one target.
const FRIEND_DISTANCE: i32 = 3 * UNIT;

/// It raises its shield when a fireball is this few ticks from its centre.
const PARRY_TICKS: i32 = 8;

struct Skill {
    /// How long a fireball flies before it is seen.
    reaction_ticks: u8,
    /// How many fireballs in a hundred are dodged at all, and how many are met with the shield.
    dodge_percent: u32,
    parry_percent: u32,
    /// The chance in a thousand of firing on a tick when it could.
    fire_per_mille: u32,
    /// The most that a shot goes wide, per hundred of its length.
    aim_error: u32,
    /// How deep into the lava it must be sliding before it blinks back.
    blink_depth: i32,
}

impl Skill {
    fn of(level: Level) -> Self {
        // The values are for Easy, Normal and Hard.
        let index = level as usize;
        Self {
            reaction_ticks: [24, 16, 9][index],
            dodge_percent: [45, 80, 100][index],
            parry_percent: [10, 40, 90][index],
            fire_per_mille: [12, 35, 200][index],
            aim_error: [32, 15, 4][index],
            blink_depth: [3 * UNIT, UNIT * 3 / 2, UNIT * 3 / 4][index],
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

pub(crate) fn play(round: &Arena, seat: usize, level: Level) -> Option<Input> {
    let me = round.discs.get(seat).filter(|disc| disc.is_alive())?;
    let bot = Bot {
        round,
        seat,
        me,
        skill: Skill::of(level),
    };
    let threats = round.fireballs.iter().filter_map(|ball| bot.threat(ball));
    let threat = threats.min_by_key(|it| it.ticks);
    let vector =
        (threat.as_ref().and_then(|threat| bot.dodge(threat))).unwrap_or_else(|| bot.roam());
    let press = (bot.escape())
        .or_else(|| bot.parry(&threat?))
        .or_else(|| bot.shoot());
    Some(Input::new(Steer::Toward(Aim::along(vector)), press))
}

impl Bot<'_> {
    /// Gives the same numbers for the same `time`, so that a choice holds from tick to tick.
    fn rng(&self, time: u32, purpose: u8) -> Rng {
        let salt = u64::from(time) << 16 | u64::from(purpose) << 8 | self.seat as u64;
        Rng::new(Rng::new(self.round.seed ^ salt).seed())
    }

    fn notices(&self, ball: &Fireball, purpose: u8, percent: u32) -> bool {
        let fired_at = self.round.ticks.wrapping_sub(ball.flown.into());
        self.rng(fired_at, purpose).chance(percent)
    }

    fn cast(&self, spell: Spell, aim: Option<Aim>) -> Option<Press> {
        (self.me.cooldown(spell) == 0).then_some(Press::Button(spell as u8, aim))
    }

    fn threat<'a>(&self, ball: &'a Fireball) -> Option<Threat<'a>> {
        let (vector, speed) = (self.me.at - ball.at, i64::from(fireball::SPEED));
        let ticks = (vector.dot(ball.step) / speed / speed) as i32;
        let aside = (vector.dot(ball.step.perpendicular()) / speed) as i32;
        let is_seen = self.round.sides.are_rivals(ball.owner.into(), self.seat)
            && ball.flown >= self.skill.reaction_ticks;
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
        if !island.has_floor_at(self.me.slide_end())
            || !self.notices(threat.ball, 0, self.skill.dodge_percent)
        {
            return None;
        }
        let clear = HIT_DISTANCE + UNIT / 5;
        if threat.aside.abs() >= clear {
            return Some(Point::default());
        }
        let side = if threat.aside < 0 { -1 } else { 1 };
        let across = threat.ball.step.perpendicular();
        let vectors = [side, -side].map(|side| across.with_length(side * clear - threat.aside));
        let safe_radius = (island.radius() - UNIT / 4).max(0);
        vectors
            .into_iter()
            .find(|vector| is_within(self.me.slide_end() + *vector, safe_radius))
    }

    /// Circles at a distance from the middle that changes at random every [`ORBIT_TICKS`].
    fn roam(&self) -> Point {
        let at = self.me.slide_end();
        let safe_radius = self.round.island.radius() - LAVA_MARGIN;
        if safe_radius < UNIT || !is_within(at, safe_radius) {
            return if is_within(at, 2 * disc::WALK_SPEED) {
                Point::default()
            } else {
                -at
            };
        }
        let period = self.round.ticks.wrapping_add(self.seat as u32 * 23) / ORBIT_TICKS;
        let mut rng = self.rng(period, 1);
        let orbit = safe_radius * (40 + rng.below(45) as i32) / 100;
        let out = if at == Point::default() {
            self.me.facing
        } else {
            at
        };
        let round = out
            .perpendicular()
            .with_length(if rng.chance(50) { UNIT } else { -UNIT });
        round + out.with_length((orbit - at.length()).clamp(-UNIT, UNIT)) + self.spacing()
    }

    /// The way out from among its friends, which is longer the nearer they are.
    fn spacing(&self) -> Point {
        if !self.round.sides.has_teams() {
            return Point::default();
        }
        self.round
            .living()
            .filter(|(seat, _)| self.round.sides.are_friends(self.seat, *seat))
            .map(|(_, friend)| self.me.at - friend.at)
            .map(|away| away.with_length(2 * (FRIEND_DISTANCE - away.length()).max(0)))
            .fold(Point::default(), |sum, away| sum + away)
    }

    fn escape(&self) -> Option<Press> {
        let island = self.round.island;
        let depth = island.radius() + self.skill.blink_depth;
        let is_deep = !is_within(self.me.slide_end(), depth);
        let is_burning = is_deep && !island.has_floor_at(self.me.at);
        self.cast(Spell::Blink, Some(Aim::at(island.middle())))
            .filter(|_| is_burning)
    }

    fn parry(&self, threat: &Threat) -> Option<Press> {
        let will_hit =
            threat.ticks <= PARRY_TICKS && threat.aside.abs() < HIT_DISTANCE - 2 * disc::WALK_SPEED;
        self.cast(Spell::Shield, None)
            .filter(|_| will_hit && self.notices(threat.ball, 2, self.skill.parry_percent))
    }

    /// Fires at where the nearest rival will be when the fireball gets there.
    fn shoot(&self) -> Option<Press> {
        self.cast(Spell::Fire, None)?;
        let mut rng = self.rng(self.round.ticks, 3);
        if self.round.ticks < HOLD_FIRE_TICKS || rng.below(1000) >= self.skill.fire_per_mille {
            return None;
        }
        let nearest = self.round.nearest_rival(self.seat);
        let rival = nearest.filter(|rival| !rival.is_shielded())?;
        let mut vector = rival.at - self.me.at;
        for _ in 0..2 {
            let ticks = (vector.length() - HIT_DISTANCE).max(0) / fireball::SPEED;
            let slid =
                rival.slide * (disc::SLIDE_FACTOR * ticks / (disc::SLIDE_FACTOR / 2 + ticks));
            vector = rival.at + rival.walk_step * ticks + slid - self.me.at;
        }
        let wide = rng.below(2 * self.skill.aim_error + 1) as i32 - self.skill.aim_error as i32;
        let is_in_range = is_within(vector, fireball::SPEED * i32::from(fireball::FLIGHT_TICKS));
        let aim = Aim::along(vector + vector.perpendicular().scaled(wide, 100));
        self.cast(Spell::Fire, Some(aim)).filter(|_| is_in_range)
    }
}
