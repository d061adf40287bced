//! Draws the discs and their spells.

pub(crate) mod island;

use parlor_sdk::{Canvas, Color, Game, Player, Scene, Vec2, paint, palette, vec2};

use crate::disc::{self, Disc, FULL_HEALTH, SHIELD_TICKS, Spell};
use crate::fireball::{self, FLIGHT_TICKS, Fireball};
use crate::rules::FLASH_TICKS;
use crate::{Arena, UNIT};

const RADIUS: f32 = disc::RADIUS as f32 / UNIT as f32;

/// How long the streak of a blink hangs in the air.
const STREAK_TICKS: f32 = 18.0;

const FLAME: Color = Color::hex(0xff_8a_30);

pub(crate) fn players(round: &Arena, scene: &Scene<Arena>, canvas: &mut dyn Canvas) {
    let mut shown = Vec::new();
    for (seat, (disc, player)) in round.discs.iter().zip(scene.players).enumerate() {
        let now = round.island.draw_position(disc.at);
        let before = scene.previous.position(seat).unwrap_or(now);
        let at = before.lerp(now, scene.blend) + player.drift;
        if disc.is_alive() || scene.confirmed.position(seat).is_some() {
            ground_marks(round, disc, player, at, canvas);
            shown.push((seat, disc, player, at));
        } else {
            let faint = player.color().faded(0.25);
            player.look.draw_emblem(canvas, now, RADIUS * 0.7, faint);
        }
    }
    // One's own disc goes on top.
    for is_here in [false, true] {
        for (seat, disc, player, at) in shown.iter().filter(|(_, _, it, _)| it.is_here == is_here) {
            body(*seat, disc, player, *at, canvas);
            gauges(disc, player, *at, canvas);
        }
    }
    let lag = paint::lag(round, scene, |round| round.ticks);
    for ball in &round.fireballs {
        let owner = scene.players.get(usize::from(ball.owner));
        let color = owner.map_or(FLAME, |owner| owner.color());
        flame(round, ball, lag, color, canvas);
    }
}

/// What lies under every disc: the point it walks to, the streak of a blink, skids, and burning.
fn ground_marks(round: &Arena, disc: &Disc, player: &Player, at: Vec2, canvas: &mut dyn Canvas) {
    let (island, color) = (round.island, player.color());
    if let Some(goal) = disc.goal.filter(|_| player.is_here) {
        let goal = island.draw_position(goal);
        canvas.arc(goal, 0.3, 0.0..1.0, 0.07, color);
        canvas.circle(goal, 0.09, color);
    }
    let streak = 1.0 - f32::from(disc.since(Spell::Blink)) / STREAK_TICKS;
    if streak > 0.0 {
        let from = island.draw_position(disc.blink.0);
        let to = island.draw_position(disc.blink.1);
        let width = RADIUS * 1.4 * streak;
        canvas.line(&[from, to], width, color.faded(0.5 * streak));
        let radius = RADIUS * (2.0 - streak);
        canvas.arc(from, radius, 0.0..1.0, 0.1, color.faded(streak));
    }
    let skid = Vec2::from(disc.slide) * 7.0;
    if skid.length() > 0.1 {
        canvas.line(&[at - skid, at], RADIUS * 1.6, color.faded(0.25));
    }
    if island.has_floor_at(disc.at) {
        canvas.circle(at + vec2(0.0, 0.12), RADIUS + 0.04, paint::SHADOW);
    } else {
        canvas.glow(at, RADIUS * 2.6, palette::GOLD);
    }
}

fn body(seat: usize, disc: &Disc, player: &Player, at: Vec2, canvas: &mut dyn Canvas) {
    let (color, facing) = (player.color(), Vec2::from(disc.facing));
    let across = facing.perpendicular() * 0.26;
    let nose = at + facing * (RADIUS - 0.08);
    canvas.circle(at, RADIUS + 0.04, palette::NIGHT);
    canvas.polygon(&[nose + across, nose + facing * 0.32, nose - across], color);
    canvas.circle(at, RADIUS, color);
    // A picture may be in the other team's colour, so a team's rim is wider.
    let inside = RADIUS - if player.team.is_some() { 0.21 } else { 0.09 };
    canvas.circle(at, inside, palette::NIGHT);
    canvas.picture(seat, at, inside - 0.03);

    let badge = at + vec2(0.45, 0.36);
    canvas.circle(badge, 0.27, palette::NIGHT);
    player.look.draw_emblem(canvas, badge, 0.2, color);
    if disc.flash > 0 && disc.is_alive() {
        let flash = f32::from(disc.flash) / f32::from(FLASH_TICKS);
        canvas.circle(at, RADIUS, palette::CREAM.faded(flash));
    }
    if disc.is_shielded() {
        let age = f32::from(disc.since(Spell::Shield));
        let left = 1.0 - age / f32::from(SHIELD_TICKS);
        let radius = RADIUS + 0.38 * (age / 3.0).min(1.0);
        canvas.circle(at, radius, palette::CREAM.faded(0.12 + 0.2 * left));
        canvas.arc(at, radius, 0.0..1.0, 0.04 + 0.1 * left, palette::CREAM);
    }
}

/// Health for everyone. One's own fireball recharges round the disc too, where the player is
/// looking.
fn gauges(disc: &Disc, player: &Player, at: Vec2, canvas: &mut dyn Canvas) {
    let health = f32::from(disc.health) / f32::from(FULL_HEALTH);
    let corner = at + vec2(-RADIUS, RADIUS + 0.25);
    let size = vec2(2.0 * RADIUS, 0.14);
    let rim = vec2(0.04, 0.04);
    let color = if health < 0.3 {
        palette::DANGER
    } else {
        player.color()
    };
    canvas.rect(corner - rim, size + rim * 2.0, 0.11, palette::NIGHT);
    canvas.rect(corner, size, 0.07, palette::WALL.faded(0.6));
    canvas.rect(corner, vec2(size.x * health, size.y), 0.07, color);
    if player.is_here {
        let charge =
            f32::from(disc.since(Spell::Fire)) / f32::from(disc.recharge_ticks(Spell::Fire));
        let color = if charge < 1.0 {
            palette::CREAM.faded(0.45)
        } else {
            palette::GOLD
        };
        canvas.arc(at, RADIUS + 0.13, 0.0..charge, 0.07, color);
    }
}

/// A fireball, with a tail in the colour of whoever it now belongs to. In teams all of it is, since
/// only a rival's needs dodging.
fn flame(round: &Arena, ball: &Fireball, lag: f32, color: Color, canvas: &mut dyn Canvas) {
    let (step, flown) = (Vec2::from(ball.step), f32::from(ball.flown));
    let at = round.island.draw_position(ball.at) - step * lag;
    let dwindle = ((f32::from(FLIGHT_TICKS) - flown) / 6.0).min(1.0);
    let radius = fireball::RADIUS as f32 / UNIT as f32 * dwindle;
    let across = step.perpendicular() * (radius * UNIT as f32 / fireball::SPEED as f32);
    let (fire, heart) = match round.sides.has_teams() {
        true => (color, color),
        false => (FLAME, palette::GOLD),
    };
    canvas.glow(at, radius * 5.0, fire.faded(0.7));
    for (ticks, width, color) in [(10.0, 1.1, color.faded(0.7)), (5.0, 0.9, fire)] {
        let tail = at - step * flown.min(ticks);
        canvas.polygon(&[at + across * width, tail, at - across * width], color);
    }
    canvas.circle(at, radius * 1.1, heart);
    canvas.circle(at + step * 0.2, radius * 0.65, palette::CREAM);
}
