//! Eight cars seen from above, each with an outline of its own and its player's emblem.

use parlor_kit::palette::{CREAM, DANGER, GOLD, NIGHT};
use parlor_kit::{Color, Look, MAX_SEATS, vec2};

use super::frame::{Frame, Point, circle, rect, shape, symmetric};

const TYRE: Color = Color::hex(0x2c_29_44);
const GLASS: Color = Color::hex(0x2a_35_6b);
const STEEL: Color = Color::hex(0xb9_bd_d6);

/// Each draws a body in a colour, and says how far forward the emblem goes.
const BODIES: [fn(&mut Frame, Color) -> f32; MAX_SEATS] =
    [bubble, wedge, hot_rod, van, formula, buggy, pickup, rocket];

pub(super) fn car(look: Look) -> Frame {
    Frame::of(|frame| {
        let x = BODIES[look.number()](frame, look.color());
        let emblem = look.emblem(vec2(x, 0.0), 10.5);
        let emblem: Vec<_> = emblem.iter().map(|it| (it.x, it.y)).collect();
        frame.fill(shape(&emblem, 0.6), NIGHT);
    })
}

fn dark(color: Color) -> Color {
    color.mix(NIGHT, 0.28)
}

fn light(color: Color) -> Color {
    color.mix(CREAM, 0.4)
}

fn wheels(frame: &mut Frame, (x, y): Point, size: Point) {
    frame.solid([y, -y].map(|y| rect((x, y), size, 3.0)), TYRE);
}

fn lamps(frame: &mut Frame, (x, y): Point, color: Color) {
    for y in [y, -y] {
        frame.fill(rect((x, y), (5.0, 8.0), 2.4), color);
    }
}

fn bubble(frame: &mut Frame, color: Color) -> f32 {
    let wings = [(19.0, 18.0), (19.0, -18.0), (-19.0, 18.0), (-19.0, -18.0)];
    frame.solid(wings.map(|at| rect(at, (24.0, 17.0), 8.0)), dark(color));
    frame.solid([shape(&[(-13.0, 0.0), (14.0, 0.0)], 22.0)], color);
    frame.fill(shape(&[(-8.0, 0.0), (4.0, 0.0)], 17.5), GLASS);
    frame.fill(circle(-4.0, 0.0, 15.5), light(color));
    lamps(frame, (29.0, 10.0), CREAM);
    -4.0
}

fn wedge(frame: &mut Frame, color: Color) -> f32 {
    wheels(frame, (19.0, 16.0), (14.0, 9.0));
    wheels(frame, (-20.0, 23.0), (17.0, 10.0));
    frame.solid(
        [symmetric(&[(39.0, 5.0), (-18.0, 20.0), (-32.0, 19.0)], 3.0)],
        color,
    );
    frame.fill(symmetric(&[(16.0, 7.0), (-2.0, 13.0)], 2.0), GLASS);
    frame.fill(symmetric(&[(2.0, 11.0), (-24.0, 14.0)], 2.0), light(color));
    frame.solid([rect((-35.0, 0.0), (8.0, 54.0), 2.0)], dark(color));
    lamps(frame, (36.0, 4.0), CREAM);
    -11.0
}

fn hot_rod(frame: &mut Frame, color: Color) -> f32 {
    wheels(frame, (29.0, 18.0), (15.0, 6.5));
    wheels(frame, (-22.0, 23.0), (26.0, 14.0));
    for x in [9.0, 16.0] {
        frame.solid(
            [9.0, -9.0].map(|y| shape(&[(x, y), (x - 5.0, y * 2.1)], 1.8)),
            STEEL,
        );
    }
    let bonnet = symmetric(&[(36.0, 7.0), (0.0, 10.0)], 4.0);
    frame.solid([bonnet, rect((-16.0, 0.0), (42.0, 38.0), 9.0)], color);
    frame.fill(rect((-11.0, 0.0), (26.0, 31.0), 5.0), GLASS);
    frame.fill(rect((-18.0, 0.0), (28.0, 31.0), 6.0), light(color));
    frame.solid([rect((20.0, 0.0), (15.0, 8.0), 2.0)], DANGER);
    -18.0
}

fn van(frame: &mut Frame, color: Color) -> f32 {
    wheels(frame, (22.0, 21.0), (15.0, 9.0));
    wheels(frame, (-22.0, 21.0), (15.0, 9.0));
    frame.solid([rect((0.0, 0.0), (76.0, 45.0), 6.0)], color);
    frame.fill(symmetric(&[(26.0, 17.0), (14.0, 15.0)], 2.0), GLASS);
    frame.fill(rect((-9.0, 0.0), (52.0, 37.0), 4.0), light(color));
    for x in [-28.0, 10.0] {
        frame.fill(rect((x, 0.0), (3.5, 37.0), 1.5), dark(color));
    }
    lamps(frame, (34.0, 14.0), CREAM);
    -9.0
}

fn formula(frame: &mut Frame, color: Color) -> f32 {
    frame.solid(
        [21.0, -24.0].map(|x| rect((x, 0.0), (2.0, 36.0), 0.0)),
        STEEL,
    );
    wheels(frame, (21.0, 21.0), (15.0, 10.0));
    wheels(frame, (-24.0, 22.0), (18.0, 13.0));
    let wings = [
        rect((37.0, 0.0), (7.0, 40.0), 2.0),
        rect((-38.0, 0.0), (9.0, 34.0), 2.0),
    ];
    frame.solid(wings, light(color));
    let half = [
        (40.0, 1.0),
        (10.0, 6.0),
        (3.0, 15.0),
        (-10.0, 15.0),
        (-32.0, 5.0),
    ];
    frame.solid([symmetric(&half, 3.0)], color);
    frame.solid([circle(11.0, 0.0, 4.5)], CREAM);
    -9.0
}

fn buggy(frame: &mut Frame, color: Color) -> f32 {
    wheels(frame, (22.0, 23.0), (22.0, 14.0));
    wheels(frame, (-21.0, 23.0), (22.0, 14.0));
    frame.solid([circle(-31.0, 0.0, 8.5)], TYRE);
    let half = [
        (32.0, 8.0),
        (12.0, 12.0),
        (0.0, 21.0),
        (-12.0, 13.0),
        (-24.0, 11.0),
    ];
    frame.solid([symmetric(&half, 4.0)], color);
    frame.fill(symmetric(&[(18.0, 8.0), (6.0, 12.0)], 2.0), GLASS);
    frame.fill(rect((-5.0, 0.0), (29.0, 28.0), 5.0), light(color));
    frame.solid([7.0, -7.0].map(|y| circle(34.0, y, 3.6)), CREAM);
    -5.0
}

fn pickup(frame: &mut Frame, color: Color) -> f32 {
    wheels(frame, (24.0, 20.0), (16.0, 10.0));
    wheels(frame, (-24.0, 22.0), (18.0, 12.0));
    frame.solid([rect((39.0, 0.0), (5.0, 32.0), 2.0)], STEEL);
    frame.solid([rect((-23.0, 0.0), (32.0, 42.0), 3.0)], color);
    frame.fill(
        rect((-24.0, 0.0), (24.0, 33.0), 2.0),
        color.mix(NIGHT, 0.55),
    );
    frame.solid([rect((-26.0, 4.0), (12.0, 14.0), 1.0)], GOLD);
    frame.solid([rect((14.0, 0.0), (46.0, 39.0), 8.0)], color);
    frame.fill(symmetric(&[(23.0, 14.0), (12.0, 13.0)], 2.0), GLASS);
    frame.fill(rect((4.0, 0.0), (25.0, 32.0), 4.0), light(color));
    lamps(frame, (33.0, 11.0), CREAM);
    4.0
}

fn rocket(frame: &mut Frame, color: Color) -> f32 {
    wheels(frame, (15.0, 15.0), (13.0, 8.0));
    let fins = symmetric(
        &[(-4.0, 12.0), (-28.0, 27.0), (-38.0, 27.0), (-28.0, 8.0)],
        1.5,
    );
    frame.solid([fins], DANGER);
    frame.solid([symmetric(&[(-28.0, 6.0), (-38.0, 8.0)], 1.0)], STEEL);
    let half = [
        (38.0, 0.0),
        (24.0, 7.0),
        (6.0, 11.0),
        (-12.0, 11.0),
        (-26.0, 7.0),
    ];
    frame.solid([symmetric(&half, 5.0)], color);
    frame.fill(symmetric(&[(38.0, 0.0), (33.0, 2.5)], 5.0), DANGER);
    frame.fill(shape(&[(11.0, 0.0), (15.0, 0.0)], 7.5), GLASS);
    -11.0
}
