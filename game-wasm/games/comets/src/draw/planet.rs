//! Draws space, and the planet, whose face shows how the game is going.

use std::f32::consts::TAU;

use parlor_sdk::{Canvas, Color, Game, Scene, Vec2, paint, palette, vec2};

use super::comets::Shape;
use crate::comet::kind::Kind;
use crate::planet::{Planet, RADIUS};
use crate::wave::progress::Phase;
use crate::{Comets, SECOND, cheapest, fraction};

const SPACE: Color = Color::hex(0x0e_0c_1f);
const SEA: Color = Color::hex(0x3d_8b_e0);
const LAND: Color = Color::hex(0x6c_cf_7a);
const SCORCHED: Color = Color::hex(0x6b_3a_3a);

/// The centre and radius of each patch of land, in the planet's radii.
const LANDS: [(f32, f32, f32); 6] = [
    (-0.42, -0.56, 0.28),
    (-0.1, -0.72, 0.22),
    (0.68, -0.18, 0.26),
    (0.6, 0.2, 0.17),
    (-0.56, 0.48, 0.24),
    (0.2, 0.76, 0.18),
];

/// A lost planet breaks into this many.
const PIECES: u8 = 14;

/// Clouds of gas, stars, and the edge that ships stay within.
pub(crate) fn space(game: &Comets, canvas: &mut dyn Canvas) {
    let (size, middle, mut rng) = (game.size(), game.middle(), game.rng([0, 0, 3]));
    let radius = game.challenge.field_radius();
    canvas.rect(Vec2::default(), size, 0.0, SPACE);
    canvas.circle(middle, radius, palette::NIGHT.mix(palette::FLOOR, 0.45));
    let mut anywhere = || vec2(fraction(&mut rng), fraction(&mut rng)) * size.x;
    for gas in [0x5b_3a_a8, 0x24_5a_9c, 0x8a_2f_7a, 0x24_5a_9c, 0x5b_3a_a8] {
        canvas.glow(anywhere(), radius * 0.8, Color::hex(gas).faded(0.22));
    }
    for (count, side, light) in [(130, 0.05, 0.3), (50, 0.08, 0.45), (12, 0.12, 0.6)] {
        let stars: Vec<_> = (0..count).map(|_| anywhere()).collect();
        let color = palette::CREAM.faded(light);
        canvas.rects(&stars, vec2(side, side), side / 2.0, color);
    }
    let edge = palette::WALL.faded(0.55);
    canvas.arc(middle, radius - 0.05, 0.0..1.0, 0.07, edge);
    canvas.glow(middle, RADIUS * 2.6, SEA.faded(0.4));
}

/// Green when whole, and red when nearly lost.
pub(crate) fn health_color(planet: &Planet) -> Color {
    match planet.health {
        61.. => LAND,
        31.. => palette::GOLD,
        _ => palette::DANGER,
    }
}

pub(crate) fn planet(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    // A prediction may land a comet that a friend has in fact shot.
    let (planet, progress) = (&scene.confirmed.planet, &scene.confirmed.progress);
    if progress.phase == Phase::Lost {
        return debris(f32::from(progress.ticks) / f32::from(SECOND), canvas);
    }
    let (middle, health) = (Vec2::default(), planet.health_share());
    let sea = SEA.mix(SCORCHED, 0.6 - 0.6 * health);
    let land = LAND.mix(SCORCHED, 1.0 - health);
    canvas.circle(middle, RADIUS, sea);
    for (x, y, radius) in LANDS {
        canvas.circle(vec2(x, y) * RADIUS, radius * RADIUS, land);
    }
    canvas.arc(middle, RADIUS - 0.13, 0.22..0.58, 0.26, SPACE.faded(0.22));
    for direction in planet.crater_directions() {
        canvas.circle(direction * (RADIUS - 0.27), 0.25, SCORCHED.mix(SPACE, 0.5));
    }
    face(game, planet, progress.phase == Phase::Won, canvas);
    if planet.flash > 0 {
        let flash = planet.flash_share().powi(3);
        canvas.circle(middle, RADIUS, palette::DANGER.faded(0.7 * flash));
    }
    canvas.arc(middle, RADIUS + 0.2, 0.0..1.0, 0.16, SPACE.faded(0.7));
    let color = health_color(planet);
    canvas.arc(middle, RADIUS + 0.2, 0.0..health, 0.16, color);
}

/// It watches the nearest comet, and its smile goes with its health.
fn face(game: &Comets, planet: &Planet, has_won: bool, canvas: &mut dyn Canvas) {
    let nearest = cheapest(game.comets.iter().map(|it| (it.at.length(), it.at)));
    for eye in [vec2(-0.5, -0.2), vec2(0.5, -0.2)] {
        if planet.flash > 0 {
            paint::crossed_eye(canvas, eye, 0.18);
        } else if has_won {
            let centre = eye + vec2(0.0, 0.1);
            canvas.arc(centre, 0.24, -0.22..0.22, 0.13, palette::NIGHT);
        } else {
            let gaze = nearest.unwrap_or_default().with_length(1.0);
            paint::eye(canvas, eye, 0.32, gaze);
        }
    }
    if nearest.is_some_and(|at| at.length() < RADIUS + 1.8) {
        return canvas.circle(vec2(0.0, 0.55), 0.22, palette::NIGHT);
    }
    let smile = if has_won {
        0.3
    } else {
        0.45 * (planet.health_share() - 0.45)
    };
    let mouth = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|x| vec2(0.42 * x, 0.5 + smile * (0.6 - x * x)));
    canvas.line(&mouth, 0.13, palette::NIGHT);
}

/// The pieces of a planet that was lost `seconds` ago.
fn debris(seconds: f32, canvas: &mut dyn Canvas) {
    let spread = 1.0 - (-1.5 * seconds).exp();
    let heat = palette::DANGER.faded(1.0 - 0.5 * spread);
    canvas.glow(Vec2::default(), RADIUS * 2.5, heat);
    for piece in 0..PIECES {
        let way = Vec2::from_angle(f32::from(piece) * 0.382 * TAU);
        // The larger pieces stay near the middle.
        let out = f32::from(piece) / f32::from(PIECES);
        let rock = Shape {
            at: way * RADIUS * out.sqrt() * (0.8 + 1.1 * spread),
            radius: 0.75 - 0.5 * out,
            ahead: way,
            spin: f32::from(piece) + seconds * way.x,
            variant: piece,
        };
        let color = [SEA, LAND, SCORCHED][usize::from(piece % 3)].mix(SCORCHED, 0.35);
        rock.draw(Kind::Small, color, canvas);
    }
}
