//! Draws the players and the ball, and the marks that help with a kick.

pub(crate) mod pitch;
pub(crate) mod score;

use std::f32::consts::FRAC_PI_2;

use parlor_sdk::{Canvas, Color, Player, Scene, Vec2, paint, palette, vec2};

use crate::footballer::{Footballer, KICK_DISTANCE, RADIUS, SWING_TICKS};
use crate::phase::KICK_OFF_TICKS;
use crate::pitch::{CIRCLE_RADIUS, Side};
use crate::{BALL_OBJECT, Football, Phase, ball};

/// The line of a kick starts to show this far from the ball.
const GUIDE_DISTANCE: f32 = KICK_DISTANCE + 1.2;

/// The ball has a tail above this speed, which no dribble reaches.
const TAIL_SPEED: f32 = 6.5;

/// How far the ball rolls from one patch to the next.
const PATCH_GAP: f32 = 0.9;

/// What lies on the grass, under the name tags.
pub(crate) fn marks(game: &Football, scene: &Scene<Football>, canvas: &mut dyn Canvas) {
    if let Phase::KickOff(side) = game.phase {
        kick_off(game, side, canvas);
    }
    let corner = |(_, at): (usize, Vec2)| at - vec2(RADIUS, RADIUS - 0.16);
    let shadows: Vec<_> = scene.positions(game).map(corner).collect();
    let shadow = paint::SHADOW.faded(0.55);
    canvas.rects(&shadows, vec2(RADIUS, RADIUS) * 2.0, RADIUS, shadow);
    if let Some(ball) = scene.object(game, BALL_OBJECT) {
        canvas.circle(ball + vec2(0.0, 0.14), ball::RADIUS, shadow);
        tail(game.ball.body.velocity, ball, canvas);
    }
}

/// The players and the ball. They go over the name tags, which on a phone would hide them.
pub(crate) fn play(game: &Football, scene: &Scene<Football>, canvas: &mut dyn Canvas) {
    let Some(ball) = scene.object(game, BALL_OBJECT) else {
        return;
    };
    let seat = |(seat, at): (usize, Vec2)| (&game.players[seat], &scene.players[seat], at);
    let mut shown: Vec<_> = scene.positions(game).map(seat).collect();
    // One's own disc goes on top.
    shown.sort_by_key(|(_, player, _)| player.is_here);
    for (footballer, player, at) in shown {
        if player.is_here && matches!(game.phase, Phase::KickOff(_)) {
            way_to_attack(footballer.side, at, scene.seconds, canvas);
        }
        boots(footballer, at, ball, scene.seconds, canvas);
        disc(footballer, player, at, canvas);
        charge(footballer, at, canvas);
        if player.is_here && matches!(game.phase, Phase::KickOff(_) | Phase::Play) {
            kick_line(footballer, at, ball, canvas);
        }
    }
    football(ball, canvas);
}

/// The circle in the colour of the side that kicks off, with the time that it has left.
fn kick_off(game: &Football, side: Side, canvas: &mut dyn Canvas) {
    let centre = game.pitch.draw_position(Vec2::default());
    let color = side.team().color();
    let gone = (f32::from(game.phase_ticks) / f32::from(KICK_OFF_TICKS)).min(1.0);
    canvas.circle(centre, CIRCLE_RADIUS, color.faded(0.16));
    canvas.arc(centre, CIRCLE_RADIUS, gone..1.0, 0.14, color);
}

/// Arrows under a player that point at the goal to score in.
fn way_to_attack(side: Side, at: Vec2, seconds: f32, canvas: &mut dyn Canvas) {
    for step in [-1.0, 0.0, 1.0] {
        let tip = at + vec2((0.15 + step * 0.42) * side.forward(), RADIUS + 0.6);
        let arm = |y: f32| tip + vec2(-0.26 * side.forward(), y);
        let light = 0.45 + 0.55 * paint::pulse(seconds - step * 0.15, 1.2);
        let color = palette::CREAM.faded(light);
        canvas.line(&[arm(-0.26), tip, arm(0.26)], 0.13, color);
    }
}

/// Two boots that step as the player runs. In a swing, one flies out at the ball.
fn boots(footballer: &Footballer, at: Vec2, ball: Vec2, seconds: f32, canvas: &mut dyn Canvas) {
    let velocity = footballer.body.velocity;
    let facing = (velocity + (ball - at).with_length(1.0)).with_length(1.0);
    let stride = (paint::pulse(seconds, 4.0) - 0.5) * (velocity.length() / 14.0).min(0.3);
    let boot = |side: f32| facing * (0.5 + stride * side) + facing.perpendicular() * 0.27 * side;
    let mut boots = [boot(-1.0), boot(1.0)];
    if let Some(swing) = footballer.swing {
        let left = 1.0 - f32::from(swing.ticks) / f32::from(SWING_TICKS);
        boots[1] = (ball - at).with_length(RADIUS + 0.25 * left);
        let reach = KICK_DISTANCE - ball::RADIUS;
        canvas.arc(at, reach, 0.0..1.0, 0.08, palette::CREAM.faded(left * 0.7));
    }
    let corners = boots.map(|boot| at + boot - vec2(0.17, 0.17));
    let color = footballer.side.team().color().mix(palette::NIGHT, 0.3);
    canvas.rects(&corners, vec2(0.34, 0.34), 0.17, color);
}

/// One side has a dark emblem on its colour, and the other a light one in a dark middle.
fn disc(footballer: &Footballer, player: &Player, at: Vec2, canvas: &mut dyn Canvas) {
    let color = footballer.side.team().color();
    if player.is_here {
        canvas.circle(at, RADIUS + 0.1, palette::CREAM);
    }
    canvas.circle(at, RADIUS + 0.03, palette::NIGHT);
    canvas.circle(at, RADIUS - 0.02, color);
    let (radius, emblem) = match footballer.side {
        Side::Left => (0.34, palette::NIGHT),
        Side::Right => {
            canvas.circle(at, 0.39, palette::NIGHT);
            (0.3, color.mix(palette::CREAM, 0.5))
        }
    };
    player.look.draw_emblem(canvas, at, radius, emblem);
}

/// A ring that fills as Kick is held.
fn charge(footballer: &Footballer, at: Vec2, canvas: &mut dyn Canvas) {
    let (power, radius) = (footballer.power(), RADIUS + 0.22);
    if power >= 1.0 {
        canvas.arc(at, radius + 0.1, 0.0..1.0, 0.3, palette::GOLD.faded(0.35));
    }
    if power > 0.0 {
        canvas.arc(at, radius, 0.0..1.0, 0.16, palette::NIGHT.faded(0.5));
        canvas.arc(at, radius, 0.0..power, 0.16, power_color(power));
    }
}

fn power_color(power: f32) -> Color {
    palette::CREAM.mix(palette::GOLD, power)
}

/// Dots along the way that a kick would send the ball: more with more charge, and faint until the
/// ball is in reach.
fn kick_line(footballer: &Footballer, at: Vec2, ball: Vec2, canvas: &mut dyn Canvas) {
    let (way, power) = (ball - at, footballer.power());
    let strength = match way.length() {
        ..=KICK_DISTANCE => 0.95,
        far @ ..GUIDE_DISTANCE => 0.45 * (GUIDE_DISTANCE - far) / (GUIDE_DISTANCE - KICK_DISTANCE),
        _ => return,
    };
    let dot = |index: u8| ball + way.with_length(0.75 + f32::from(index) * 0.38) - vec2(0.08, 0.08);
    let dots: Vec<_> = (0..3 + (power * 5.0) as u8).map(dot).collect();
    let color = power_color(power).faded(strength);
    canvas.rects(&dots, vec2(0.16, 0.16), 0.08, color);
}

fn tail(velocity: Vec2, at: Vec2, canvas: &mut dyn Canvas) {
    let excess = velocity.length() - TAIL_SPEED;
    if excess > 0.0 {
        let across = velocity.perpendicular().with_length(ball::RADIUS);
        let end = at - velocity.with_length(ball::RADIUS + excess * 0.17);
        let color = power_color(excess / 8.0).faded(0.5);
        canvas.polygon(&[at + across, end, at - across], color);
    }
}

/// The ball. Its patches are a grid that moves with it and is bent over its surface, so it rolls.
fn football(at: Vec2, canvas: &mut dyn Canvas) {
    canvas.circle(at, ball::RADIUS + 0.05, palette::NIGHT);
    canvas.circle(at, ball::RADIUS, palette::CREAM);
    let rolled = vec2((at.x / PATCH_GAP).fract(), (at.y / PATCH_GAP).fract());
    for cell in 0..9 {
        let step = vec2((cell % 3) as f32, (cell / 3) as f32);
        let flat = (rolled + step - vec2(1.5, 1.5)) * 1.15;
        let radians = flat.length();
        if radians < FRAC_PI_2 {
            let radius = ball::RADIUS * 0.28 * radians.cos().sqrt();
            let out = flat.with_length(radians.sin() * (ball::RADIUS - radius * 0.3));
            canvas.circle(at + out, radius, palette::NIGHT);
        }
    }
}
