//! Draws Bomber's tiles, items and falling blocks.

mod bombs;
mod player;

use parlor_sdk::cells::{Cell, cell};
use parlor_sdk::{Canvas, Color, Scene, Vec2, paint, palette, vec2};

use crate::Bomber;
use crate::bomb::blast::FLAME_TICKS;
use crate::field::{
    BORDER, Cells, Field, centre, is_pillar,
    spiral::WARNING_TICKS,
    tile::{Item, Tile, WOOD},
};

/// A block is seen to fall for this long.
const FALL_TICKS: f32 = 12.0;

pub(crate) fn floor(field: &Field, canvas: &mut dyn Canvas) {
    let wall = palette::WALL.mix(palette::NIGHT, 0.5);
    paint::cell_floor(canvas, field.width, field.height, BORDER, wall);
    let around = Cell::all(field.width + 2, field.height + 2).map(|at| cell(at.x - 1, at.y - 1));
    let rim = paint::cell_corners(around.filter(|at| field.is_rim(*at)), BORDER);
    let stone = wall.mix(palette::WALL, 0.25);
    paint::fill_cells(canvas, &rim, [0.07, 0.07, 0.86, 0.86], 0.3, stone);
    let pillars = Cell::all(field.width, field.height).filter(|at| is_pillar(*at));
    paint::blocks(canvas, &paint::cell_corners(pillars, BORDER), palette::WALL);
}

pub(crate) fn frame(round: &Bomber, scene: &Scene<Bomber>, canvas: &mut dyn Canvas) {
    let lag = paint::lag(round, scene, |round| round.clock);
    let [mut whole, mut blocks, mut others] = [Cells::NONE; 3];
    round.field.iter().for_each(|(at, tile)| match tile {
        Tile::Floor | Tile::Pillar => {}
        Tile::Crate(_) => whole.add(at),
        Tile::Block => blocks.add(at),
        Tile::Item(_) | Tile::Burning(..) => others.add(at),
    });

    crates(&paint::cell_corners(whole.iter(), BORDER), canvas);
    for at in others.iter() {
        match round.field.get(at) {
            Tile::Item(kind) => item(kind, centre(at), scene.seconds, canvas),
            Tile::Burning(held, left) => {
                if let Some(kind) = held {
                    item(kind, centre(at), scene.seconds, canvas);
                }
                let size =
                    vec2(0.9, 0.9) * ((f32::from(left) + lag) / f32::from(FLAME_TICKS)).sqrt();
                let burning = WOOD.mix(palette::DANGER, 0.5);
                canvas.rect(centre(at) - size / 2.0, size, 0.15, burning);
            }
            _ => {}
        }
    }
    bombs::flames(round, lag, scene.seconds, canvas);
    let blocks = paint::cell_corners(blocks.iter(), BORDER);
    paint::blocks(canvas, &blocks, paint::closing_wall());
    let is_open = !round.ending.is_decided();
    let coming = round.spiral.coming(&round.field, WARNING_TICKS);
    let coming: Vec<_> = coming
        .filter(|_| is_open)
        .map(|(wave, ticks)| {
            let free = wave
                .into_iter()
                .filter(|at| round.field.get(*at) != Tile::Block);
            (paint::cell_corners(free, BORDER), f32::from(ticks) + lag)
        })
        .collect();
    for (wave, ticks) in &coming {
        let due = 1.0 - ticks / f32::from(WARNING_TICKS);
        let (side, inset) = (0.25 + 0.55 * due, 0.375 - 0.275 * due);
        let warning = palette::DANGER.faded(0.2 + 0.5 * due);
        paint::fill_cells(canvas, wave, [0.0, 0.0, 1.0, 1.0], 0.16, warning);
        let shadow = palette::NIGHT.faded(0.8);
        paint::fill_cells(canvas, wave, [inset, inset, side, side], 0.16, shadow);
    }

    let bomb_lag = if is_open { lag } else { 0.0 };
    bombs::bombs(round, true, bomb_lag, scene, canvas);
    player::players(round, scene, canvas);
    bombs::bombs(round, false, bomb_lag, scene, canvas);
    for (wave, ticks) in coming.iter().filter(|(_, ticks)| *ticks < FALL_TICKS) {
        let left = ticks / FALL_TICKS;
        let height = vec2(0.0, left * (2.0 - left));
        let aloft: Vec<_> = wave.iter().map(|at| *at - height).collect();
        let color = paint::closing_wall().faded(2.0 - 2.0 * left);
        paint::blocks(canvas, &aloft, color);
    }
}

fn crates(corners: &[Vec2], canvas: &mut dyn Canvas) {
    let dark = WOOD.mix(palette::NIGHT, 0.55);
    let plank = WOOD.mix(palette::NIGHT, 0.2);
    paint::fill_cells(canvas, corners, [0.06, 0.1, 0.88, 0.86], 0.1, dark);
    paint::fill_cells(canvas, corners, [0.06, 0.05, 0.88, 0.77], 0.1, WOOD);
    paint::fill_cells(canvas, corners, [0.18, 0.17, 0.64, 0.53], 0.0, plank);
    for left in [0.37, 0.59] {
        paint::fill_cells(canvas, corners, [left, 0.17, 0.04, 0.53], 0.0, dark);
    }
}

fn item(kind: Item, at: Vec2, seconds: f32, canvas: &mut dyn Canvas) {
    let at = at - vec2(0.0, 0.06 * paint::pulse(seconds + at.x * 0.2, 0.9) - 0.03);
    let color = match kind {
        Item::Bomb => Color::hex(0x9f_c6_ff),
        Item::Flame => Color::hex(0xff_b0_7a),
        Item::Speed => Color::hex(0xff_e6_80),
        Item::Kick => Color::hex(0xa8_ee_b0),
    };
    canvas.rect(at - vec2(0.39, 0.39), vec2(0.78, 0.78), 0.2, palette::CREAM);
    canvas.rect(at - vec2(0.34, 0.34), vec2(0.68, 0.68), 0.16, color);
    // Icons are in hundredths of a tile.
    let place = |&(x, y): &(i8, i8)| at + vec2(x.into(), y.into()) / 100.0;
    let icon: &[_] = match kind {
        Item::Bomb => {
            canvas.circle(at + vec2(-0.03, 0.05), 0.21, palette::NIGHT);
            &[(3, -15), (18, -27), (25, -19), (12, -4)]
        }
        Item::Flame => &[
            (3, -30),
            (9, -12),
            (17, -17),
            (23, 6),
            (18, 20),
            (7, 27),
            (9, 15),
            (0, 3),
            (-9, 15),
            (-7, 27),
            (-18, 20),
            (-23, 6),
            (-16, -10),
        ],
        Item::Speed => &[(10, -30), (4, -6), (21, -6), (-10, 30), (-4, 6), (-21, 6)],
        Item::Kick => &[
            (-21, -25),
            (3, -25),
            (3, -2),
            (21, 4),
            (27, 12),
            (27, 23),
            (-21, 23),
        ],
    };
    canvas.polygon(&Vec::from_iter(icon.iter().map(place)), palette::NIGHT);
}
