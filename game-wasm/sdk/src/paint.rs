//! Shapes and timing that give a game the look of the built-in ones.
//!
//! Where a function takes a `border`, that is the margin around a grid, as in [`Cell::centre`].

use std::f32::consts::TAU;

use parlor_kit::{Canvas, Color, Scene, Vec2, palette, vec2};

use crate::cells::Cell;

/// The colour of the shadow under whatever stands on the floor.
pub const SHADOW: Color = Color::hex(0x19_16_30);

/// A chequered floor of `width` by `height` cells, with a wall around it.
pub fn cell_floor(canvas: &mut dyn Canvas, width: i8, height: i8, border: f32, wall: Color) {
    let (corner, size) = (vec2(border, border), vec2(width.into(), height.into()));
    canvas.rect(Vec2::default(), size + corner * 2.0, 0.5, wall);
    canvas.rect(corner, size, 0.12, palette::FLOOR);
    let odd = Cell::all(width, height).filter(|at| (at.x + at.y) % 2 == 1);
    let corners = cell_corners(odd, border);
    canvas.rects(&corners, vec2(1.0, 1.0), 0.0, palette::FLOOR_ALT);
}

/// The top left corners of `cells`, for [`fill_cells`] and [`blocks`].
pub fn cell_corners(cells: impl Iterator<Item = Cell>, border: f32) -> Vec<Vec2> {
    cells.map(|at| at.centre(border) - vec2(0.5, 0.5)).collect()
}

/// Fills the same rounded rectangle in many cells. `part` is its left, top, width and height, from
/// each cell's corner.
pub fn fill_cells(
    canvas: &mut dyn Canvas,
    corners: &[Vec2],
    part: [f32; 4],
    radius: f32,
    color: Color,
) {
    let [left, top, width, height] = part;
    let moved: Vec<_> = corners.iter().map(|at| *at + vec2(left, top)).collect();
    if !moved.is_empty() {
        canvas.rects(&moved, vec2(width, height), radius, color);
    }
}

/// A solid block in each cell, lit from above.
pub fn blocks(canvas: &mut dyn Canvas, corners: &[Vec2], color: Color) {
    let side = color.mix(palette::NIGHT, 0.45);
    let shine = color.mix(palette::CREAM, 0.18);
    fill_cells(canvas, corners, [0.03, 0.05, 0.94, 0.93], 0.16, side);
    fill_cells(canvas, corners, [0.03, 0.02, 0.94, 0.78], 0.16, color);
    fill_cells(canvas, corners, [0.18, 0.13, 0.64, 0.1], 0.05, shine);
}

/// An open eye whose pupil looks along `gaze`, which has a length of up to 1.
pub fn eye(canvas: &mut dyn Canvas, centre: Vec2, radius: f32, gaze: Vec2) {
    canvas.circle(centre, radius, palette::CREAM);
    canvas.circle(centre + gaze * radius * 0.38, radius * 0.58, palette::NIGHT);
}

/// The eye of someone who is out.
pub fn crossed_eye(canvas: &mut dyn Canvas, centre: Vec2, radius: f32) {
    for arm in [vec2(radius, radius), vec2(radius, -radius)] {
        canvas.line(&[centre - arm, centre + arm], radius * 0.8, palette::NIGHT);
    }
}

/// How far this frame is behind `round`, from 0 to 1 tick. To move something smoothly, draw it at
/// its position less its speed times this.
///
/// `clock` reads a part of the state that changes on every tick. While that stands still, as in the
/// countdown, the lag is 0.
pub fn lag<G, T: PartialEq>(round: &G, scene: &Scene<G>, clock: fn(&G) -> T) -> f32 {
    if clock(scene.previous) == clock(round) {
        0.0
    } else {
        1.0 - scene.blend
    }
}

/// A value that swings between 1 and 0, `hertz` times a second. Give it [`Scene::seconds`].
/// It is 1 at 0 seconds.
pub fn pulse(seconds: f32, hertz: f32) -> f32 {
    0.5 + 0.5 * (seconds * hertz * TAU).cos()
}

/// A golden star.
pub fn star(canvas: &mut dyn Canvas, centre: Vec2, radius: f32) {
    let point = |index: usize| {
        let reach = [radius, radius * 0.48][index % 2];
        centre + Vec2::from_angle((index as f32 / 10.0 - 0.25) * TAU) * reach
    };
    canvas.polygon(&std::array::from_fn::<_, 10, _>(point), palette::GOLD);
}

/// The colour of the [`blocks`] that close in on the players late in a round.
pub fn closing_wall() -> Color {
    palette::WALL.mix(palette::DANGER, 0.3)
}
