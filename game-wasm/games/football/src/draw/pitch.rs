//! Draws the pitch, the goals and the crowd.

use std::f32::consts::{FRAC_PI_2, TAU};

use parlor_sdk::{Canvas, Color, Rng, Scene, Vec2, palette, vec2};

use super::score::BOARD_WIDTH;
use crate::pitch::{CIRCLE_RADIUS, CORNER_RADIUS, GOAL_DEPTH, POST_RADIUS, Pitch, Side};
use crate::{Football, Phase};

const RUN_OFF: Color = Color::hex(0x16_30_38);
const GRASS: Color = Color::hex(0x1c_4a_45);
const GRASS_ALT: Color = Color::hex(0x20_53_4b);
const CHALK: Color = Color::hex(0x5f_91_83);
const CHALK_WIDTH: f32 = 0.08;

/// The mown stripes along the pitch.
const STRIPES: u8 = 12;

/// The width of a hole in a net.
const MESH: f32 = 0.29;

/// The fans in each row of a side's stand.
const FANS: u8 = 11;

/// All that never changes.
pub(crate) fn ground(pitch: Pitch, canvas: &mut dyn Canvas) {
    let (size, stand) = (pitch.field_size(), vec2(0.0, pitch.stand_height()));
    canvas.rect(Vec2::default(), size, 0.5, palette::FLOOR);
    canvas.rect(stand, size - stand, 0.5, RUN_OFF);
    for side in Side::BOTH {
        fans(pitch, side, None, canvas);
    }
    grass(pitch, canvas);
    markings(pitch, canvas);
    for side in Side::BOTH {
        let wall = wall(pitch, side);
        canvas.line(&wall, 0.16, side.team().color().mix(palette::CREAM, 0.35));
    }
}

/// The wall round one side's half, from one end of the halfway line to the other.
fn wall(pitch: Pitch, side: Side) -> Vec<Vec2> {
    let half = pitch.half();
    let centre = half - vec2(CORNER_RADIUS, CORNER_RADIUS);
    let bend = |step: u8| Vec2::from_angle(FRAC_PI_2 * (1.0 - f32::from(step) / 10.0));
    let corner = (0..=10).map(|step| centre + bend(step) * CORNER_RADIUS);
    let lower: Vec<_> = [vec2(0.0, half.y)].into_iter().chain(corner).collect();
    let upper = lower.iter().rev().map(|at| vec2(at.x, -at.y));
    let points = lower.iter().copied().chain(upper);
    (points.map(|at| pitch.draw_position(at * -side.forward()))).collect()
}

fn grass(pitch: Pitch, canvas: &mut dyn Canvas) {
    let (corner, size) = (pitch.draw_position(-pitch.half()), pitch.half() * 2.0);
    canvas.rect(corner, size, CORNER_RADIUS, GRASS);
    let stripe = vec2(size.x / f32::from(STRIPES), size.y);
    let odd = (1..STRIPES).step_by(2);
    let corners: Vec<_> = (odd.map(|it| corner + vec2(stripe.x * f32::from(it), 0.0))).collect();
    canvas.save();
    canvas.clip(&Side::BOTH.map(|side| wall(pitch, side)).concat());
    canvas.rects(&corners, stripe, 0.0, GRASS_ALT);
    canvas.restore();
}

fn markings(pitch: Pitch, canvas: &mut dyn Canvas) {
    let (centre, half) = (pitch.draw_position(Vec2::default()), pitch.half());
    let across = vec2(0.0, half.y);
    canvas.line(&[centre - across, centre + across], CHALK_WIDTH, CHALK);
    canvas.arc(centre, CIRCLE_RADIUS, 0.0..1.0, CHALK_WIDTH, CHALK);
    canvas.circle(centre, 0.16, CHALK);
    for side in Side::BOTH {
        let goal = pitch.draw_position(pitch.goal(side));
        let (out, across) = (vec2(half.x * 0.27 * side.forward(), 0.0), across * 0.56);
        let area = [-across, out - across, out + across, across].map(|at| goal + at);
        canvas.polygon(&area, side.team().color().faded(0.12));
        canvas.line(&area, CHALK_WIDTH, CHALK);
        canvas.circle(goal + out * 0.7, 0.1, CHALK);
    }
}

/// Each goal, in the colour of the side that defends it.
pub(crate) fn goals(pitch: Pitch, canvas: &mut dyn Canvas) {
    let (mouth, is_golden) = (pitch.mouth(), pitch.golden_ticks > 0);
    for side in Side::BOTH {
        let (line, color) = (pitch.draw_position(pitch.goal(side)), side.team().color());
        let (back, across) = (vec2(-GOAL_DEPTH * side.forward(), 0.0), vec2(0.0, mouth));
        let corner = vec2(line.x.min(line.x + back.x), line.y - mouth);
        let net = color.mix(palette::NIGHT, 0.7);
        canvas.rect(corner, vec2(GOAL_DEPTH, 2.0 * mouth), 0.0, net);

        let rows = (mouth / MESH) as i8;
        let row = |it: i8| vec2(corner.x, line.y + f32::from(it) * MESH);
        let column = |it: u8| corner + vec2(f32::from(it) * MESH, 0.0);
        let (rows, string): (Vec<_>, _) = ((-rows..=rows).map(row).collect(), color.faded(0.4));
        canvas.rects(&rows, vec2(GOAL_DEPTH, 0.03), 0.0, string);
        canvas.rects(&[1, 2, 3].map(column), vec2(0.03, 2.0 * mouth), 0.0, string);

        // This covers the wall, which is drawn once and so can't follow a goal that widens.
        let posts = [line - across, line + across];
        canvas.line(&posts, 0.2, net);
        canvas.line(&posts, 0.05, CHALK);
        let frame = [posts[0], posts[0] + back, posts[1] + back, posts[1]];
        canvas.line(&frame, 0.2, color);
        for post in posts {
            if is_golden {
                canvas.glow(post, 1.0, palette::GOLD.faded(0.7));
            }
            canvas.circle(post, POST_RADIUS + 0.07, palette::NIGHT);
            canvas.circle(post, POST_RADIUS + 0.02, palette::CREAM);
        }
    }
}

/// The fans of a side that has scored or won jump up and down.
pub(crate) fn cheering(scene: &Scene<Football>, canvas: &mut dyn Canvas) {
    let side = match scene.confirmed.phase {
        Phase::Goal(goal) => Some(goal.side),
        Phase::FullTime => scene.confirmed.leader(),
        _ => None,
    };
    if let Some(side) = side {
        fans(scene.confirmed.pitch, side, Some(scene.seconds), canvas);
    }
}

/// A side's stand, over its own half. The fans sit, unless there is a time for them to jump to.
fn fans(pitch: Pitch, side: Side, seconds: Option<f32>, canvas: &mut dyn Canvas) {
    let (width, height) = (pitch.field_size().x, pitch.stand_height());
    let length = (width - BOARD_WIDTH * height) / 2.0 - 0.6;
    let left = [0.4, width - 0.4 - length][side as usize];
    canvas.rect(vec2(left, 0.0), vec2(length, height), 0.0, palette::FLOOR);

    let dimness = if seconds.is_some() { 0.0 } else { 0.45 };
    let (gap, mut rng) = (length / (f32::from(FANS) + 0.5), Rng::new(side as u64));
    for (row, dimness) in [(0.0, dimness + 0.2), (1.0, dimness)] {
        let fan = |index: u8| {
            let beat = rng.below(100) as f32 / 100.0;
            let jump = seconds.map_or(beat * 0.3, |it| ((it * 1.5 + beat) * TAU).sin().abs());
            let x = left + (f32::from(index) + row * 0.5) * gap;
            vec2(x, height * (0.38 + row * 0.32 - jump * 0.15))
        };
        let shirts: Vec<_> = (0..FANS).map(fan).collect();
        let neck = vec2(0.14, -0.56) * gap;
        let heads: Vec<_> = shirts.iter().map(|at| *at + neck).collect();
        let dimmed = |color: Color| color.mix(palette::FLOOR, dimness);
        let (shirt, head) = (vec2(gap * 0.88, height * 0.29), vec2(0.6, 0.6) * gap);
        canvas.rects(&shirts, shirt, gap * 0.3, dimmed(side.team().color()));
        canvas.rects(&heads, head, gap * 0.3, dimmed(palette::CREAM));
    }
}
