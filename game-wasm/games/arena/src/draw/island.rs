//! Draws the lava, and the floor that sinks into it.

use std::f32::consts::TAU;

use parlor_sdk::{Canvas, Color, Game, Point, Rng, Vec2, paint, palette, vec2};

use crate::{Arena, UNIT};

const MELT: Color = Color::hex(0xb8_33_22);
const CRUST: Color = Color::hex(0x45_14_26);
const HOT_CRUST: Color = Color::hex(0x70_1c_26);
const EMBER: Color = Color::hex(0xff_8a_30);

/// The width of a plate of crust, and of a ring of paving.
const PLATE: f32 = 1.5;

const BUBBLES: u64 = 14;

/// A number from 0 to 1.
fn random_fraction(rng: &mut Rng) -> f32 {
    rng.below(1000) as f32 / 1000.0
}

/// Plates of crust on a distorted hexagonal grid, with the melt showing between them.
pub(crate) fn lava(round: &Arena, canvas: &mut dyn Canvas) {
    let size = round.size();
    canvas.rect(Vec2::default(), size, 0.0, MELT);
    // A corner is moved by its own position alone, so the three plates that share it agree.
    let corner = |column: i32, row: i32| {
        let mut rng = Rng::new(round.seed ^ (column * 1000 + row) as u64);
        let bend = vec2(
            random_fraction(&mut rng) - 0.5,
            random_fraction(&mut rng) - 0.5,
        ) * 0.42;
        (vec2(column as f32 * 0.5, row as f32 * 0.29) + bend) * PLATE
    };
    let (mut rng, count) = (Rng::new(round.seed), (size.x / PLATE / 0.87) as i32 + 2);
    for (column, row) in (0..count * count).map(|index| (index % count, index / count)) {
        let (x, y) = (2 * column + row % 2, 3 * row);
        let outline = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
            .map(|(dx, dy)| corner(x + dx, y + dy));
        let (middle, heat) = (outline[0].lerp(outline[3], 0.5), random_fraction(&mut rng));
        let plate = outline.map(|at| at.lerp(middle, 0.17 + 0.1 * heat));
        let color = CRUST.mix(HOT_CRUST, heat);
        canvas.polygon(&plate, color);
        canvas.line(&[&plate[..], &plate[..1]].concat(), 0.2, color);
    }
}

pub(crate) fn island(round: &Arena, seconds: f32, canvas: &mut dyn Canvas) {
    let middle = round.island.draw_position(Point::default());
    let radius = round.island.radius() as f32 / UNIT as f32;
    bubbles(round.size(), seconds, canvas);

    let swell = 0.12 * paint::pulse(seconds, 0.4);
    for (width, color) in [
        (0.85 + swell, EMBER.faded(0.22)),
        (0.45 + swell, EMBER.faded(0.55)),
        (0.2, palette::GOLD),
    ] {
        let width = width * radius.min(1.0);
        canvas.arc(middle, radius + width / 2.0 - 0.05, 0.0..1.0, width, color);
    }
    canvas.circle(middle, radius, palette::FLOOR);

    // The paving stays where it is, so that the edge is seen to eat into it.
    for ring in 0..(radius / PLATE).ceil() as u8 {
        let inner = f32::from(ring) * PLATE;
        let outer = (inner + PLATE).min(radius);
        if ring % 2 == 0 {
            let (centre_line, width) = ((inner + outer) / 2.0, outer - inner);
            canvas.arc(middle, centre_line, 0.0..1.0, width, palette::FLOOR_ALT);
        }
        for joint in 0..ring * 4 {
            let vector = Vec2::from_angle((f32::from(joint) + 0.5) / f32::from(ring * 4) * TAU);
            let ends = [middle + vector * inner, middle + vector * outer];
            canvas.line(&ends, 0.05, paint::SHADOW);
        }
        canvas.arc(middle, inner, 0.0..1.0, 0.05, paint::SHADOW);
    }
    canvas.arc(middle, radius - 0.09, 0.0..1.0, 0.18, palette::WALL);
}

/// Each swells and bursts, then comes up somewhere else.
fn bubbles(size: Vec2, seconds: f32, canvas: &mut dyn Canvas) {
    for bubble in 0..BUBBLES {
        let time = seconds * 0.5 + bubble as f32 / BUBBLES as f32;
        let mut rng = Rng::new((time as u64).wrapping_mul(BUBBLES) ^ bubble << 32);
        let age = time.fract();
        let at = vec2(
            size.x * random_fraction(&mut rng),
            size.y * random_fraction(&mut rng),
        );
        let heat = 4.0 * age * (1.0 - age);
        canvas.glow(at, 1.3, EMBER.faded(0.55 * heat));
        let color = palette::GOLD.faded(0.8 * heat);
        canvas.arc(at, 0.3 * age, 0.0..1.0, 0.06, color);
    }
}
