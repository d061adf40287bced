//! Draws Snake's field and food.

mod body;

use parlor_sdk::cells::cell;
use parlor_sdk::{Canvas, Color, Dir, Scene, Vec2, paint, palette, vec2};

use crate::Snake;
use crate::field::{BORDER, WARNING_STEPS, centre};
use crate::food::{FoodKind, STAR_STEPS};

const APPLE: Color = Color::hex(0xf2_4a_5c);
const LEAF: Color = Color::hex(0x7b_d8_6b);

pub(crate) fn floor(round: &Snake, canvas: &mut dyn Canvas) {
    let (side, cells) = (round.field.side, round.field.obstacles().iter());
    if round.field.wraps {
        paint::cell_floor(canvas, side, side, BORDER, palette::NIGHT);
        open_edges(side, canvas);
    } else {
        paint::cell_floor(canvas, side, side, BORDER, palette::WALL);
    }
    paint::blocks(canvas, &paint::cell_corners(cells, BORDER), palette::WALL);
}

/// In place of the wall, an arrow points out at each end of every other row and column.
fn open_edges(side: i8, canvas: &mut dyn Canvas) {
    let (middle, half) = (centre(cell(side / 2, side / 2)), f32::from(side) / 2.0);
    for dir in Dir::ALL {
        let (out, along) = (Vec2::from(dir), Vec2::from(dir.turned(1)));
        for row in (1..side).step_by(2) {
            let base = middle + out * (half + 0.1) + along * f32::from(row - side / 2);
            let arrow = [base - along * 0.24, base + out * 0.2, base + along * 0.24];
            canvas.line(&arrow, 0.12, palette::WALL.mix(palette::CREAM, 0.3));
        }
    }
}

pub(crate) fn frame(round: &Snake, scene: &Scene<Snake>, canvas: &mut dyn Canvas) {
    let lag = paint::lag(round, scene, |round| round.phase);
    let glide = (f32::from(round.phase) - lag) / f32::from(round.field.step_ticks);

    walls(round, glide, canvas);
    for food in &round.food_supply.food {
        let age = f32::from(food.age) + glide;
        let size = if round.steps == 0 || round.ending.is_decided() {
            1.0
        } else {
            (age / 2.0).min(1.0)
        };
        let at = centre(food.at);
        if food.kind == FoodKind::Star {
            let left = 1.0 - age / f32::from(STAR_STEPS);
            canvas.glow(at, 1.5 * size, palette::GOLD.faded(0.4));
            canvas.arc(at, 0.72, 0.0..left.max(0.0), 0.1, palette::GOLD);
        }
        let swell = 0.94 + 0.1 * paint::pulse(scene.seconds + at.x * 0.13, 1.2);
        food_item(food.kind, at, size * swell, scene, canvas);
    }
    for (_, snake) in round.living() {
        if let Some(kind) = snake.just_ate {
            let size = 1.0 - glide * glide;
            food_item(kind, centre(snake.head()), size, scene, canvas);
        }
    }
    if round.field.wraps {
        let (near, far) = (BORDER, BORDER + f32::from(round.field.side));
        let corners = [(near, near), (far, near), (far, far), (near, far)];
        canvas.clip(&corners.map(|(x, y)| vec2(x, y)));
    }
    // The living go on top, since they pass through the dead.
    for alive in [false, true] {
        for (seat, snake) in round.snakes.iter().enumerate() {
            if snake.is_alive() == alive {
                body::snake(round, seat, glide, scene, canvas);
            }
        }
    }
}

fn walls(round: &Snake, glide: f32, canvas: &mut dyn Canvas) {
    let field = &round.field;
    let (side, closed) = (f32::from(field.side), f32::from(field.closed));
    let mut frame = |inset: f32, width: f32, color| {
        let (near, length) = (BORDER + inset, side - 2.0 * inset);
        let width = width.min(length / 2.0);
        let far = near + length - width;
        let across = [vec2(near, near), vec2(near, far)];
        canvas.rects(&across, vec2(length, width), 0.0, color);
        let down = [vec2(near, near + width), vec2(far, near + width)];
        canvas.rects(&down, vec2(width, length - 2.0 * width), 0.0, color);
    };
    if field.closed > 0 {
        // This covers the arrows of edges that no longer wrap.
        let overlap = if field.wraps { BORDER } else { 0.05 };
        let color = palette::WALL.mix(palette::NIGHT, 0.55);
        frame(-overlap, closed + overlap, color);
    }
    if let Some(steps) = field.warning().filter(|_| !round.ending.is_decided()) {
        let due = 1.0 - (f32::from(steps) - glide) / f32::from(WARNING_STEPS);
        let strength = 0.12 + 0.25 * due + 0.15 * paint::pulse(due, 4.0);
        frame(closed, 1.0, palette::DANGER.faded(strength));
    }
    if field.closed > 0 {
        let edge = field.inside(field.closed - 1) - field.inside(field.closed);
        let corners = paint::cell_corners(edge.iter(), BORDER);
        paint::blocks(canvas, &corners, paint::closing_wall());
    }
}

fn food_item(kind: FoodKind, at: Vec2, size: f32, scene: &Scene<Snake>, canvas: &mut dyn Canvas) {
    let spot = |x, y| at + vec2(x, y) * size;
    match kind {
        FoodKind::Apple => {
            canvas.circle(spot(0.0, 0.14), 0.38 * size, paint::SHADOW);
            canvas.line(&[spot(-0.06, 0.04), spot(0.06, 0.04)], 0.7 * size, APPLE);
            canvas.line(&[spot(0.04, -0.32), spot(0.22, -0.42)], 0.17 * size, LEAF);
            canvas.circle(spot(-0.17, -0.08), 0.08 * size, palette::CREAM.faded(0.7));
        }
        FoodKind::Star => {
            paint::star(canvas, at, 0.6 * size);
            canvas.circle(at, 0.14 * size, palette::CREAM);
        }
        FoodKind::Remains(seat) => {
            let player = scene.players.get(usize::from(seat));
            let color = player.map_or(APPLE, |player| player.color());
            canvas.circle(at, 0.27 * size, color);
            canvas.circle(spot(-0.08, -0.08), 0.08 * size, palette::CREAM);
        }
    }
}
