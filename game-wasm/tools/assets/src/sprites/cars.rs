//! Eight cars seen from above, each with an outline of its own and its player's emblem.

use parlor_kit::palette::{CREAM, DANGER, GOLD, NIGHT};
use parlor_kit::{Color, Look, MAX_SEATS, vec2};

use super::sprite::{Point, Sprite, circle, rect, shape, symmetric};

const TYRE: Color = Color::hex(0x2c_29_44);
const GLASS: Color = Color::hex(0x2a_35_6b);
const STEEL: Color = Color::hex(0xb9_bd_d6);

/// Each draws a body in a colour, and says how far forward the emblem goes.
const BODIES: [fn(&mut Sprite, Color) -> f32; MAX_SEATS] =
    [bubble, wedge, hot_rod, van, formula, buggy, pickup, rocket];

pub(super) fn car(look: Look) -> Sprite {
    Sprite::of(|sprite| {
        let x = BODIES[look.number()](sprite, look.color());
        let emblem = look.emblem(vec2(x, 0.0), 10.5);
        let emblem: Vec<_> = emblem.iter().map(|it| (it.x, it.y)).collect();
        sprite.fill(shape(&emblem, 0.6), NIGHT);
    })
}

fn dark(color: Color) -> Color {
    color.mix(NIGHT, 0.28)
}

fn light(color: Color) -> Color {
    color.mix(CREAM, 0.4)
}

fn wheels(sprite: &mut Sprite, (x, y): Point, size: Point) {
    sprite.solid([y, -y].map(|y| rect((x, y), size, 3.0)), TYRE);
}

fn lamps(sprite: &mut Sprite, (x, y): Point, color: Color) {
    for y in [y, -y] {
        sprite.fill(rect((x, y), (5.0, 8.0), 2.4), color);
    }
}

fn bubble(sprite: &mut Sprite, color: Color) -> f32 {
    let wings = [(19.0, 18.0), (19.0, -18.0), (-19.0, 18.0), (-19.0, -18.0)];
    sprite.solid(wings.map(|at| rect(at, (24.0, 17.0), 8.0)), dark(color));
    sprite.solid([shape(&[(-13.0, 0.0), (14.0, 0.0)], 22.0)], color);
    sprite.fill(shape(&[(-8.0, 0.0), (4.0, 0.0)], 17.5), GLASS);
    sprite.fill(circle(-4.0, 0.0, 15.5), light(color));
    lamps(sprite, (29.0, 10.0), CREAM);
    -4.0
}

fn wedge(sprite: &mut Sprite, color: Color) -> f32 {
    wheels(sprite, (19.0, 16.0), (14.0, 9.0));
    wheels(sprite, (-20.0, 23.0), (17.0, 10.0));
    let body = symmetric(&[(39.0, 5.0), (-18.0, 20.0), (-32.0, 19.0)], 3.0);
    sprite.solid([body], color);
    sprite.fill(symmetric(&[(16.0, 7.0), (-2.0, 13.0)], 2.0), GLASS);
    sprite.fill(symmetric(&[(2.0, 11.0), (-24.0, 14.0)], 2.0), light(color));
    sprite.solid([rect((-35.0, 0.0), (8.0, 54.0), 2.0)], dark(color));
    lamps(sprite, (36.0, 4.0), CREAM);
    -11.0
}

fn hot_rod(sprite: &mut Sprite, color: Color) -> f32 {
    wheels(sprite, (29.0, 18.0), (15.0, 6.5));
    wheels(sprite, (-22.0, 23.0), (26.0, 14.0));
    for x in [9.0, 16.0] {
        let pipes = [9.0, -9.0].map(|y| shape(&[(x, y), (x - 5.0, y * 2.1)], 1.8));
        sprite.solid(pipes, STEEL);
    }
    let bonnet = symmetric(&[(36.0, 7.0), (0.0, 10.0)], 4.0);
    sprite.solid([bonnet, rect((-16.0, 0.0), (42.0, 38.0), 9.0)], color);
    sprite.fill(rect((-11.0, 0.0), (26.0, 31.0), 5.0), GLASS);
    sprite.fill(rect((-18.0, 0.0), (28.0, 31.0), 6.0), light(color));
    sprite.solid([rect((20.0, 0.0), (15.0, 8.0), 2.0)], DANGER);
    -18.0
}

fn van(sprite: &mut Sprite, color: Color) -> f32 {
    wheels(sprite, (22.0, 21.0), (15.0, 9.0));
    wheels(sprite, (-22.0, 21.0), (15.0, 9.0));
    sprite.solid([rect((0.0, 0.0), (76.0, 45.0), 6.0)], color);
    sprite.fill(symmetric(&[(26.0, 17.0), (14.0, 15.0)], 2.0), GLASS);
    sprite.fill(rect((-9.0, 0.0), (52.0, 37.0), 4.0), light(color));
    for x in [-28.0, 10.0] {
        sprite.fill(rect((x, 0.0), (3.5, 37.0), 1.5), dark(color));
    }
    lamps(sprite, (34.0, 14.0), CREAM);
    -9.0
}

fn formula(sprite: &mut Sprite, color: Color) -> f32 {
    let axles = [21.0, -24.0].map(|x| rect((x, 0.0), (2.0, 36.0), 0.0));
    sprite.solid(axles, STEEL);
    wheels(sprite, (21.0, 21.0), (15.0, 10.0));
    wheels(sprite, (-24.0, 22.0), (18.0, 13.0));
    let wings = [
        rect((37.0, 0.0), (7.0, 40.0), 2.0),
        rect((-38.0, 0.0), (9.0, 34.0), 2.0),
    ];
    sprite.solid(wings, light(color));
    let half = [
        (40.0, 1.0),
        (10.0, 6.0),
        (3.0, 15.0),
        (-10.0, 15.0),
        (-32.0, 5.0),
    ];
    sprite.solid([symmetric(&half, 3.0)], color);
    sprite.solid([circle(11.0, 0.0, 4.5)], CREAM);
    -9.0
}

fn buggy(sprite: &mut Sprite, color: Color) -> f32 {
    wheels(sprite, (22.0, 23.0), (22.0, 14.0));
    wheels(sprite, (-21.0, 23.0), (22.0, 14.0));
    sprite.solid([circle(-31.0, 0.0, 8.5)], TYRE);
    let half = [
        (32.0, 8.0),
        (12.0, 12.0),
        (0.0, 21.0),
        (-12.0, 13.0),
        (-24.0, 11.0),
    ];
    sprite.solid([symmetric(&half, 4.0)], color);
    sprite.fill(symmetric(&[(18.0, 8.0), (6.0, 12.0)], 2.0), GLASS);
    sprite.fill(rect((-5.0, 0.0), (29.0, 28.0), 5.0), light(color));
    sprite.solid([7.0, -7.0].map(|y| circle(34.0, y, 3.6)), CREAM);
    -5.0
}

fn pickup(sprite: &mut Sprite, color: Color) -> f32 {
    wheels(sprite, (24.0, 20.0), (16.0, 10.0));
    wheels(sprite, (-24.0, 22.0), (18.0, 12.0));
    sprite.solid([rect((39.0, 0.0), (5.0, 32.0), 2.0)], STEEL);
    sprite.solid([rect((-23.0, 0.0), (32.0, 42.0), 3.0)], color);
    let bed = rect((-24.0, 0.0), (24.0, 33.0), 2.0);
    sprite.fill(bed, color.mix(NIGHT, 0.55));
    sprite.solid([rect((-26.0, 4.0), (12.0, 14.0), 1.0)], GOLD);
    sprite.solid([rect((14.0, 0.0), (46.0, 39.0), 8.0)], color);
    sprite.fill(symmetric(&[(23.0, 14.0), (12.0, 13.0)], 2.0), GLASS);
    sprite.fill(rect((4.0, 0.0), (25.0, 32.0), 4.0), light(color));
    lamps(sprite, (33.0, 11.0), CREAM);
    4.0
}

fn rocket(sprite: &mut Sprite, color: Color) -> f32 {
    wheels(sprite, (15.0, 15.0), (13.0, 8.0));
    let fin = [(-4.0, 12.0), (-28.0, 27.0), (-38.0, 27.0), (-28.0, 8.0)];
    sprite.solid([symmetric(&fin, 1.5)], DANGER);
    sprite.solid([symmetric(&[(-28.0, 6.0), (-38.0, 8.0)], 1.0)], STEEL);
    let half = [
        (38.0, 0.0),
        (24.0, 7.0),
        (6.0, 11.0),
        (-12.0, 11.0),
        (-26.0, 7.0),
    ];
    sprite.solid([symmetric(&half, 5.0)], color);
    sprite.fill(symmetric(&[(38.0, 0.0), (33.0, 2.5)], 5.0), DANGER);
    sprite.fill(shape(&[(11.0, 0.0), (15.0, 0.0)], 7.5), GLASS);
    -11.0
}
