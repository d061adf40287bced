//! Draws the ships, what they aim at, and their shots.

use parlor_sdk::{Canvas, Color, Player, Scene, Vec2, paint, palette, vec2};

use super::{lag_seconds, status::label};
use crate::ship::{self, RADIUS, REVIVE_DISTANCE, Ship};
use crate::{Comets, is_within};

/// Half of a hull, as distances ahead of its centre and to one side.
const HULL: [(f32, f32); 4] = [(0.85, 0.0), (0.2, 0.44), (-0.62, 0.68), (-0.42, 0.2)];

/// A shot is drawn as long as it flies in this time.
const STREAK_SECONDS: f32 = 0.025;

/// From a ship to the words under it.
const LABEL_GAP: f32 = 1.5;

pub(crate) fn shots(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    let lag_seconds = lag_seconds(game, scene);
    for shot in &game.shots {
        let gunner = scene.players.get(usize::from(shot.gunner));
        let color = gunner.map_or(palette::CREAM, Player::color);
        let at = shot.at - shot.velocity * lag_seconds;
        canvas.line(&[at - shot.velocity * STREAK_SECONDS, at], 0.17, color);
    }
}

pub(crate) fn ships(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    let mut shown: Vec<_> = scene.positions(game).collect();
    // One's own ship goes on top.
    shown.sort_by_key(|(seat, _)| scene.players[*seat].is_here);
    for (seat, at) in shown {
        let (player, at) = (&scene.players[seat], at - game.middle());
        let (Some(ship), Some(confirmed)) = (game.ships.get(seat), scene.confirmed.ships.get(seat))
        else {
            continue;
        };
        match ship.revived_share().filter(|_| !confirmed.is_flying()) {
            Some(share) => {
                call_for_help(game, at, share, player.color(), scene.seconds, canvas);
                let hull = player.color().mix(palette::WALL, 0.6);
                body(seat, ship, player, at, hull, canvas);
                canvas.circle(at, RADIUS - 0.14, palette::NIGHT.faded(0.5));
            }
            None => {
                if player.is_here {
                    sights(game, scene, seat, at, canvas);
                }
                exhaust(ship, at, scene.seconds, canvas);
                body(seat, ship, player, at, player.color(), canvas);
                protection(ship, at, canvas);
            }
        }
        if let Some(offset) = game.drone_offset() {
            canvas.circle(at + offset, 0.27, player.color());
            paint::eye(canvas, at + offset, 0.19, Vec2::from_angle(ship.facing));
        }
    }
}

fn body(seat: usize, ship: &Ship, player: &Player, at: Vec2, hull: Color, canvas: &mut dyn Canvas) {
    let ahead = Vec2::from_angle(ship.facing);
    let outline: [Vec2; 2 * HULL.len() - 1] = std::array::from_fn(|corner| {
        let (forward, aside) = match HULL.get(corner) {
            Some(point) => *point,
            None => {
                let (forward, aside) = HULL[2 * HULL.len() - 1 - corner];
                (forward, -aside)
            }
        };
        at + ahead * forward + ahead.perpendicular() * aside
    });
    canvas.polygon(&outline, hull);
    canvas.circle(at, RADIUS - 0.08, palette::NIGHT);
    canvas.picture(seat, at, RADIUS - 0.14);
    let badge = at + vec2(0.45, 0.42);
    canvas.circle(badge, 0.25, palette::NIGHT);
    player.look.draw_emblem(canvas, badge, 0.19, player.color());
}

/// A flame that grows with the speed, so that the cost of firing shows.
fn exhaust(ship: &Ship, at: Vec2, seconds: f32, canvas: &mut dyn Canvas) {
    if !is_within(ship.velocity, 1.0) {
        let flicker = 0.85 + 0.15 * paint::pulse(seconds, 11.0);
        let tip = at - ship.velocity * (1.7 * flicker / ship::SPEED);
        let side = ship.velocity.perpendicular().with_length(0.3);
        canvas.polygon(&[at + side, tip, at - side], palette::GOLD.faded(0.85));
    }
}

/// An arc for each hit that armour can take, and a bubble while nothing can hurt it.
fn protection(ship: &Ship, at: Vec2, canvas: &mut dyn Canvas) {
    if ship.safe_ticks > 0 {
        let left = (f32::from(ship.safe_ticks) / 40.0).min(1.0);
        canvas.circle(at, RADIUS + 0.42, palette::CREAM.faded(0.3 * left));
    }
    let plates = ship.armour_left.min(5);
    for plate in 0..plates {
        let [from, to] = [0.06, 0.94].map(|part| (f32::from(plate) + part) / f32::from(plates));
        canvas.arc(at, RADIUS + 0.42, from..to, 0.07, palette::CREAM.faded(0.8));
    }
}

/// The reach of one's own gun, and brackets on the comet that it follows.
fn sights(game: &Comets, scene: &Scene<Comets>, seat: usize, at: Vec2, canvas: &mut dyn Canvas) {
    let (color, reach) = (scene.players[seat].color(), game.ships[seat].reach());
    canvas.arc(at, reach, 0.0..1.0, 0.05, color.faded(0.3));
    let Some(comet) = game.target(seat) else {
        return;
    };
    let centre = comet.at - comet.motion(game.challenge) * lag_seconds(game, scene);
    let out = comet.radius() + 0.28;
    for (x, y) in [(out, out), (-out, out), (out, -out), (-out, -out)] {
        let bracket = [vec2(x, y * 0.55), vec2(x, y), vec2(x * 0.55, y)];
        canvas.line(&bracket.map(|point| centre + point), 0.08, color);
    }
}

/// The circle that a friend must stay in, how far the revival has come, and who is helping.
fn call_for_help(
    game: &Comets,
    at: Vec2,
    share: f32,
    color: Color,
    seconds: f32,
    canvas: &mut dyn Canvas,
) {
    canvas.arc(at, RADIUS + 0.45, 0.0..1.0, 0.16, palette::WALL);
    canvas.arc(at, RADIUS + 0.45, 0.0..share, 0.16, color);
    if game.flying().next().is_none() {
        return label(game, "Reviving", at, LABEL_GAP, canvas);
    }
    let pulse = paint::pulse(seconds, 1.5);
    canvas.circle(at, REVIVE_DISTANCE, color.faded(0.08 + 0.08 * pulse));
    let rim = color.faded(0.5 + 0.5 * pulse);
    canvas.arc(at, REVIVE_DISTANCE, 0.0..1.0, 0.07, rim);
    let mut text = "Help!";
    for friend in game.revivers(at) {
        let beam = [at, game.ships[friend].at];
        canvas.line(&beam, 0.14, palette::CREAM.faded(0.7));
        text = "Stay close";
    }
    label(game, text, at, LABEL_GAP, canvas);
}
