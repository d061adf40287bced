//! Paints a whole track, once for the race.

use parlor_sdk::{Canvas, Color, Point, Rng, Vec2, palette, vec2};

use super::{fence, sprites};
use crate::track::{
    Track,
    layouts::Patch,
    road::{Node, Road},
    scenery::Scenery,
    surface::Surface,
};
use crate::{FIELD, turn_between};

/// The side of a frame of scenery.
const SCENERY_SIZE: Vec2 = vec2(2.7, 2.7);

/// The road turns at least this much from node to node where it has kerbs.
const KERB_RADIANS: f32 = 0.045;

pub(crate) fn surface_color(surface: Surface, track: &Track) -> Color {
    match surface {
        Surface::Tarmac => Color::hex(0x39_35_5e),
        Surface::Planks | Surface::Ramp => Color::hex(0xb5_7a_46),
        Surface::Dirt => Color::hex(0x66_43_3c),
        Surface::Snow => Color::hex(0x55_60_9e),
        Surface::Ice => Color::hex(0x4f_9f_cc),
        Surface::Mud => Color::hex(0x6b_48_2a),
        Surface::Arrows => palette::GOLD,
        Surface::Rough => track.layout.rough_color,
        Surface::Pit => track.layout.pit_color,
    }
}

pub(crate) fn track(track: &Track, canvas: &mut dyn Canvas) {
    let patches = || track.layout.patches.iter();
    let pits = || patches().filter(|it| it.surface == Surface::Pit);
    rough(track, canvas);
    if track.has_jump() {
        short_cut(track, canvas);
        pits().for_each(|it| pit(it, track, canvas));
    } else {
        pits().for_each(|it| pit(it, track, canvas));
        short_cut(track, canvas);
    }
    edges(&track.road, canvas);
    pave(&track.road, track, canvas);
    grain(track, canvas);
    markings(track, canvas);
    patches().for_each(|it| road_patch(it, track, canvas));
    for (index, along) in track.checkpoints.iter().enumerate() {
        let node = track.road.node_at(*along);
        checkpoint(node, index == 0, track.road.half_width, canvas);
    }
    fence::fence(track, canvas);
    for (kind, at) in &track.scenery {
        canvas.image(sprites::scenery(*kind), *at, SCENERY_SIZE, 0.0);
    }
}

fn rough(track: &Track, canvas: &mut dyn Canvas) {
    let (color, mut rng) = (track.layout.rough_color, Rng::new(1));
    canvas.rect(Vec2::default(), FIELD, 0.0, color);
    for (shade, size) in [
        (palette::NIGHT, vec2(7.0, 2.6)),
        (palette::CREAM, vec2(4.5, 1.8)),
    ] {
        let corner = |_| Vec2::from(rng.point(Point::from(FIELD))) - size / 2.0;
        let corners: Vec<_> = (0..70).map(corner).collect();
        canvas.rects(&corners, size, size.y / 2.0, color.mix(shade, 0.05));
    }
}

/// Flecks on every surface, by which the eye feels speed.
fn grain(track: &Track, canvas: &mut dyn Canvas) {
    let mut rng = Rng::new(2);
    for (color, size) in [
        (palette::CREAM.faded(0.13), vec2(0.16, 0.16)),
        (palette::NIGHT.faded(0.16), vec2(0.3, 0.14)),
    ] {
        let places = (0..900).map(|_| Vec2::from(rng.point(Point::from(FIELD))));
        let places: Vec<_> = places
            .filter(|at| track.locate(*at).surface != Surface::Pit)
            .collect();
        canvas.rects(&places, size, 0.07, color);
    }
}

fn pit(patch: &Patch, track: &Track, canvas: &mut dyn Canvas) {
    let (rough, deep) = (track.layout.rough_color, track.layout.pit_color);
    let rim = rough.mix(palette::CREAM, 0.35);
    for (grown, color) in [
        (0.3, rim),
        (0.0, deep.mix(rough, 0.45)),
        (-0.45, deep.mix(rough, 0.18)),
        (-1.0, deep),
    ] {
        canvas.line(&patch.ends, 2.0 * (patch.radius + grown), color);
    }
    let (mut rng, is_water) = (Rng::new(3), !track.has_jump());
    let places = (0..1200).map(|_| Vec2::from(rng.point(Point::from(FIELD))));
    let ripples: Vec<_> = places
        .filter(|at| is_water && patch.outside(*at) < -1.2)
        .collect();
    canvas.rects(&ripples, vec2(0.8, 0.12), 0.06, palette::CREAM.faded(0.25));
}

fn short_cut(track: &Track, canvas: &mut dyn Canvas) {
    let road = &track.short_cut;
    let width = 2.0 * road.half_width + 0.3;
    canvas.line(&middle(&road.nodes), width, palette::NIGHT.faded(0.45));
    pave(road, track, canvas);
    if road.nodes[0].surface == Surface::Planks {
        for gap in 0..(road.length * 2.0) as u16 {
            let node = road.node_at(f32::from(gap) / 2.0);
            let ends = [-road.half_width, road.half_width].map(|it| node.beside(it));
            canvas.line(&ends, 0.06, palette::NIGHT.faded(0.4));
        }
    }
    for along in [12.0, 13.0, 14.0] {
        chevron(road.node_at(along), 0.5, palette::CREAM.faded(0.8), canvas);
    }
}

fn middle(nodes: &[Node]) -> Vec<Vec2> {
    nodes.iter().map(|node| node.at).collect()
}

/// The outline of a stretch of road, between two offsets from its middle.
fn strip(nodes: &[Node], left: f32, right: f32) -> Vec<Vec2> {
    let back = nodes.iter().rev().map(|node| node.beside(right));
    let out = nodes.iter().map(|node| node.beside(left));
    out.chain(back).collect()
}

/// A line along each side, and kerbs in the bends.
fn edges(road: &Road, canvas: &mut dyn Canvas) {
    let (line, width) = (middle(&road.nodes), 2.0 * road.half_width);
    canvas.line(&line, width + 1.3, palette::NIGHT.faded(0.2));
    canvas.line(&line, width + 0.3, palette::CREAM.faded(0.6));
    for (index, pair) in road.nodes.windows(2).enumerate() {
        if turn_between(pair[0].forward, pair[1].forward).abs() > KERB_RADIANS {
            let color = [palette::DANGER, palette::CREAM][index % 2];
            let reach = road.half_width + 0.42;
            canvas.polygon(&strip(pair, -reach, reach), color);
        }
    }
}

fn pave(road: &Road, track: &Track, canvas: &mut dyn Canvas) {
    let (reach, base) = (road.half_width, road.nodes[0].surface);
    let color = surface_color(base, track);
    canvas.line(&middle(&road.nodes), 2.0 * reach, color);
    for nodes in road.nodes.chunk_by(|a, b| a.surface == b.surface) {
        let surface = nodes[0].surface;
        if surface != base {
            canvas.polygon(&strip(nodes, -reach, reach), surface_color(surface, track));
        }
        match surface {
            Surface::Dirt | Surface::Snow => {
                for rut in [-0.55, -0.25, 0.25, 0.55] {
                    let line: Vec<_> = nodes.iter().map(|it| it.beside(rut * reach)).collect();
                    canvas.line(&line, 0.1 * reach, palette::NIGHT.faded(0.1));
                }
            }
            Surface::Ice => {
                for (index, node) in nodes.iter().enumerate().skip(1) {
                    let at = node.beside(reach * ((index * 3 % 7) as f32 / 4.5 - 0.67));
                    let glint = vec2(0.3, -0.3);
                    canvas.line(&[at - glint, at + glint], 0.1, palette::CREAM.faded(0.35));
                }
            }
            _ => {}
        }
    }
}

/// Chevrons that show the way round.
fn markings(track: &Track, canvas: &mut dyn Canvas) {
    for node in track.road.nodes.iter().step_by(6).skip(1) {
        chevron(*node, 0.6, palette::CREAM.faded(0.22), canvas);
    }
}

fn chevron(node: Node, size: f32, color: Color, canvas: &mut dyn Canvas) {
    let tip = node.at + node.forward * size * 0.8;
    let points = [node.beside(-size), tip, node.beside(size)];
    canvas.line(&points, size * 0.42, color);
}

fn road_patch(patch: &Patch, track: &Track, canvas: &mut dyn Canvas) {
    let (color, radius, [from, to]) = (
        surface_color(patch.surface, track),
        patch.radius,
        patch.ends,
    );
    let forward = (to - from).with_length(1.0);
    let node = |along: f32| Node {
        at: patch.centre() + forward * along,
        forward,
        surface: patch.surface,
    };
    match patch.surface {
        Surface::Mud => {
            canvas.line(&patch.ends, 2.0 * radius, color);
            for (along, offset, size) in [
                (-1.5, 0.6, 0.7),
                (0.3, -0.8, 0.7),
                (1.4, 0.5, 0.8),
                (2.6, -0.6, 0.2),
                (-2.5, -0.5, 0.25),
            ] {
                canvas.circle(node(along).beside(offset), size, color);
            }
            canvas.line(&patch.ends, 1.2 * radius, color.mix(palette::NIGHT, 0.25));
            let shine = forward.perpendicular() * 0.3;
            let streak = [from + shine, patch.centre() + shine];
            canvas.line(&streak, 0.14, palette::CREAM.faded(0.25));
        }
        Surface::Arrows => {
            canvas.glow(patch.centre(), 2.6, color.faded(0.45));
            canvas.line(&patch.ends, 2.0 * radius, palette::NIGHT.faded(0.7));
            for along in [-0.9, -0.2, 0.5] {
                chevron(node(along), 0.55, color, canvas);
            }
        }
        Surface::Ramp => {
            let board = |from, to, reach: f32| strip(&[node(from), node(to)], -reach, reach);
            canvas.polygon(&board(-1.2, 1.6, radius + 0.15), palette::NIGHT.faded(0.6));
            canvas.polygon(&board(-1.2, 1.2, radius), color);
            canvas.polygon(&board(0.9, 1.2, radius), palette::DANGER);
            for along in [-0.8, -0.05] {
                chevron(node(along), 0.55, palette::CREAM, canvas);
            }
        }
        _ => {}
    }
}

/// A mark across the road between two flags. The starting line is chequered.
fn checkpoint(node: Node, is_line: bool, reach: f32, canvas: &mut dyn Canvas) {
    const SQUARES: u8 = 8;
    let side = 2.0 * reach / f32::from(SQUARES);
    for square in 0..SQUARES {
        let left = f32::from(square) * side - reach;
        if is_line {
            for row in 0..2 {
                let edge = |row: u8| Node {
                    at: node.at + node.forward * side * f32::from(row),
                    ..node
                };
                let color = [palette::CREAM, palette::NIGHT][usize::from((square + row) % 2)];
                let outline = strip(&[edge(row), edge(row + 1)], left, left + side);
                canvas.polygon(&outline, color);
            }
        } else {
            let at = node.beside(left + side / 2.0);
            canvas.circle(at, 0.12, palette::GOLD.faded(0.6));
        }
    }
    let flag = if is_line {
        Scenery::ChequeredFlag
    } else {
        Scenery::Flag
    };
    for offset in [-reach - 0.9, reach + 0.9] {
        let at = node.beside(offset);
        canvas.image(sprites::scenery(flag), at, SCENERY_SIZE, 0.0);
    }
}
