//! Football's bot. A side's bots share out the roles: one goes for the ball, one covers the goal,
//! and the rest find space. The levels differ in pace, in how often they think, and in their aim.

mod chase;
mod forecast;
mod kicks;
mod roles;

use parlor_sdk::{Input, Level, Rng, Tilt, Vec2};

use self::forecast::Forecast;
use crate::body::at_most;
use crate::footballer::{Footballer, KICK_DISTANCE, SPEED};
use crate::{Football, KICK, Phase, SECOND};

/// A bot keeps one error of aim for this long.
const ERROR_TICKS: u64 = 50;

/// It waits this long before it kicks off, so that people can find themselves.
const KICK_OFF_WAIT_TICKS: u16 = SECOND * 2 / 3;

/// It means to reach a place at this many units a second for each unit that is left.
const EAGERNESS: f32 = 6.0;

/// A kick that is let go this near the ball may still meet it.
const SWING_DISTANCE: f32 = KICK_DISTANCE + 1.0;

struct Skill {
    /// Between two thoughts it holds the stick and the button as they are.
    think_ticks: u64,
    /// How far it tilts the stick.
    pace: f32,
    /// The most that it aims wide, in radians.
    aim_error: f32,
    /// The most that it charges a kick.
    power: f32,
    /// The share of the ball's roll that it foresees.
    foresight: f32,
}

impl Skill {
    fn of(level: Level) -> Self {
        // The values are for Easy, Normal and Hard.
        let index = level as usize;
        Self {
            think_ticks: [10, 7, 2][index],
            pace: [0.6, 0.8, 1.0][index],
            aim_error: [0.3, 0.17, 0.03][index],
            power: [0.3, 0.7, 1.0][index],
            foresight: [0.4, 0.7, 1.0][index],
        }
    }
}

/// One bot's view of one tick.
struct Bot<'a> {
    game: &'a Football,
    me: &'a Footballer,
    skill: Skill,
    forecast: Forecast,
}

pub(crate) fn play(game: &Football, me: &Footballer, level: Level) -> Input {
    let skill = Skill::of(level);
    match game.phase {
        Phase::Play => {}
        Phase::KickOff(_) if game.phase_ticks >= KICK_OFF_WAIT_TICKS => {}
        Phase::Goal(goal) if goal.side == me.side => return celebrate(game, me),
        _ => return Input::default(),
    }
    let turn = game.seed.wrapping_add(me.number.into());
    if !turn.is_multiple_of(skill.think_ticks) {
        return Input::from(me.tilt).with_held(KICK, me.charge > 0);
    }
    let forecast = Forecast::new(game, skill.foresight);
    let bot = Bot {
        game,
        me,
        skill,
        forecast,
    };
    bot.play_role()
}

/// Runs in circles.
fn celebrate(game: &Football, me: &Footballer) -> Input {
    let radians = f32::from(game.phase_ticks) * 0.08 + f32::from(me.number) * 2.0;
    Tilt::new(Vec2::from_angle(radians) * -me.side.forward()).into()
}

impl Bot<'_> {
    /// The others on its side.
    fn mates(&self) -> impl Iterator<Item = &Footballer> {
        let is_mate = |it: &&Footballer| it.side == self.me.side && it.number != self.me.number;
        self.game.players.iter().filter(is_mate)
    }

    fn rivals(&self) -> impl Iterator<Item = &Footballer> {
        (self.game.players.iter()).filter(|it| it.side != self.me.side)
    }

    /// How far the nearest rival is from a position.
    fn space_at(&self, at: Vec2) -> f32 {
        let distances = self.rivals().map(|it| (it.body.at - at).length());
        distances.fold(self.game.pitch.half().x, f32::min)
    }

    fn own_goal(&self) -> Vec2 {
        self.game.pitch.goal(self.me.side)
    }

    /// Whether letting go of Kick now could send the ball anywhere.
    fn must_keep_charge(&self) -> bool {
        self.me.charge > 0 && (self.game.ball.body.at - self.me.body.at).length() < SWING_DISTANCE
    }

    /// How far it aims wide at the moment, in radians.
    fn aim_error(&self) -> f32 {
        let who = u64::from(self.me.number) << 1 | self.me.side as u64;
        let mut rng = Rng::new((self.game.seed / ERROR_TICKS) << 4 | who);
        (rng.below(201) as f32 / 100.0 - 1.0) * self.skill.aim_error
    }

    /// Steers for a `place` that moves at `velocity`, and brakes in time to stop there.
    fn run_to(&self, place: Vec2, velocity: Vec2) -> Input {
        let way = self.game.pitch.within_run_off(place) - self.me.body.at;
        let wanted = at_most(way * EAGERNESS + velocity, SPEED * self.skill.pace);
        // A bot that thinks seldom would overdo a strong correction.
        let correction = (wanted - self.me.body.velocity) * 2.5 / self.skill.think_ticks as f32;
        let tilt = (wanted + correction) / self.me.top_speed();
        Tilt::new(at_most(tilt, self.skill.pace)).into()
    }
}

/// The item with the greatest `value`, and the first of equals.
fn best<T>(items: impl Iterator<Item = T>, value: impl Fn(&T) -> f32) -> Option<T> {
    let valued = items.map(|item| (value(&item), item));
    let best = valued.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, item)| item)
}
