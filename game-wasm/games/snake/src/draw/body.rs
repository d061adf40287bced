//! Draws one snake, gliding between cells.

use std::ops::RangeInclusive;

use parlor_sdk::last_standing::END_DELAY_TICKS;
use parlor_sdk::{Canvas, Color, Look, Scene, Vec2, paint, palette, vec2};

use crate::Snake;
use crate::body::{Body, Piece};
use crate::field::Field;

const WIDTH: f32 = 0.78;
/// The tail narrows over this many cells, in this many strokes.
const TAPER: (f32, u8) = (1.8, 6);
/// The living share this many emblems, and are plain beyond them, which keeps a frame cheap.
const MAX_EMBLEMS: usize = 240;

pub(crate) fn snake(
    round: &Snake,
    seat: usize,
    glide: f32,
    scene: &Scene<Snake>,
    canvas: &mut dyn Canvas,
) {
    let (body, Some(player)) = (&round.snakes[seat], scene.players.get(seat)) else {
        return;
    };
    let dead_for = scene.confirmed.snakes.get(seat).unwrap_or(body).dead_for;
    let decay = dead_for.map_or(0.0, |ticks| f32::from(ticks) / f32::from(END_DELAY_TICKS));
    // The crash that ends a round stays in the picture, so that everyone sees what happened.
    let died_no_later = |other: &Body| other.dead_for.is_none_or(|ticks| Some(ticks) >= dead_for);
    let lingers =
        scene.confirmed.ending.is_decided() && scene.confirmed.snakes.iter().all(died_no_later);
    let thickness = if lingers { 1.0 } else { 1.0 - decay * decay };
    if thickness <= 0.0 {
        return;
    }
    let front = if body.is_alive() { 1.0 - glide } else { 0.0 };
    let last = (body.cells.len() - 1) as f32;
    let is_growing = body.cells.back() == Some(&body.previous_tail);
    // A correction across an edge is as long as the field, and is better not shown.
    let is_at_open_edge = round.field.wraps && !round.field.inside(2).has(body.head());
    let drift = if is_at_open_edge {
        Vec2::default()
    } else {
        player.drift
    };
    for piece in body.pieces(&round.field) {
        let pose = Pose {
            body,
            field: &round.field,
            piece,
            look: player.look,
            drift,
            front,
            back: if is_growing { last } else { last + front },
            thickness,
            color: player.color().mix(palette::WALL, (decay * 2.0).min(0.6)),
        };
        pose.trunk(canvas);
        pose.markings(MAX_EMBLEMS / round.living().count().max(1), canvas);
        if pose.shown().contains(&front) {
            let seconds = scene.seconds + seat as f32 * 0.77;
            pose.head(dead_for.is_some(), seconds, canvas);
        }
    }
}

/// One piece of a snake.
struct Pose<'a> {
    body: &'a Body,
    field: &'a Field,
    piece: Piece,
    look: Look,
    drift: Vec2,
    /// How far behind the middle of the head's cell the snake starts and ends, in cells.
    front: f32,
    back: f32,
    /// 1, until a dead snake shrinks.
    thickness: f32,
    color: Color,
}

impl Pose<'_> {
    /// A correction moves the head, and less and less of what follows.
    fn point(&self, behind: f32) -> Vec2 {
        self.body.point(behind, self.piece, self.field)
            + self.drift * (1.0 - (behind - self.front) / 3.0).max(0.0)
    }

    /// How far behind the head the piece starts and ends, with a cell more that the edge cuts off.
    fn shown(&self) -> RangeInclusive<f32> {
        self.piece.0 as f32 - 1.0..=self.piece.1 as f32 + 1.0
    }

    fn path(&self, from: f32, to: f32) -> Vec<Vec2> {
        let (from, to) = (from.max(*self.shown().start()), to.min(*self.shown().end()));
        if from > to {
            return Vec::new();
        }
        let bends = (from as usize + 1..to.ceil() as usize).map(|index| index as f32);
        let stops = [from].into_iter().chain(bends).chain([to]);
        stops.map(|behind| self.point(behind)).collect()
    }

    fn trunk(&self, canvas: &mut dyn Canvas) {
        let (waist, length) = (self.back - TAPER.0, TAPER.0 / f32::from(TAPER.1));
        let side = self.color.mix(palette::NIGHT, 0.5);
        let tail = (0..TAPER.1).map(f32::from).map(|index| {
            let (from, share) = (waist + length * index, (index + 1.0) / f32::from(TAPER.1));
            let width = WIDTH * (1.0 - 0.3 * share * (1.0 + share));
            (self.path(from, from + length), width)
        });
        let strokes = [(self.path(self.front, waist), WIDTH)]
            .into_iter()
            .chain(tail);
        let strokes: Vec<_> = strokes.filter(|(path, _)| !path.is_empty()).collect();
        let mut lowered = Vec::new();
        for (path, width) in &strokes {
            lowered.clear();
            lowered.extend(path.iter().map(|point| *point + vec2(0.0, 0.1)));
            canvas.line(&lowered, width * self.thickness, side);
        }
        for (path, width) in &strokes {
            canvas.line(path, width * self.thickness, self.color);
        }
    }

    /// Every snake wears its emblem, and every other one a stripe beneath it.
    fn markings(&self, emblems: usize, canvas: &mut dyn Canvas) {
        if self.look.number() % 2 == 1 {
            let stripe = self.path(self.front, self.back - 0.3);
            let shade = self.color.mix(palette::NIGHT, 0.3);
            canvas.line(&stripe, 0.13 * self.thickness, shade);
        }
        let ink = self.color.mix(palette::NIGHT, 0.68);
        for index in 0..emblems {
            let behind = self.front + 1.1 + 1.25 * index as f32;
            let size = ((self.back - behind) / 1.2).min(1.0);
            if size <= 0.2 {
                break;
            }
            if self.shown().contains(&behind) {
                let radius = 0.28 * size * self.thickness;
                self.look
                    .draw_emblem(canvas, self.point(behind), radius, ink);
            }
        }
    }

    fn head(&self, is_out: bool, seconds: f32, canvas: &mut dyn Canvas) {
        let (body, heading) = (self.body, Vec2::from(self.body.heading));
        let mut middle = self.point(self.front);
        // Looking from the neck makes the head swing round a corner.
        let mut ahead = middle - self.point(self.front + 0.6);
        if !body.is_alive() {
            (middle, ahead) = (middle + heading * 0.15, heading);
        }
        let ahead = ahead / ahead.length().max(0.01);
        let across = ahead.perpendicular();
        let gulp = body
            .just_ate
            .map_or(0.0, |_| 0.9 * self.front * (1.0 - self.front));
        let size = self.thickness * (1.0 + gulp);
        let spot = |forward: f32, aside: f32| middle + (ahead * forward + across * aside) * size;

        let flick = if is_out {
            0.7
        } else {
            paint::pulse(seconds, 0.55) * 8.0 - 7.0
        };
        if flick > 0.0 {
            let (fork, tip) = (0.45 + 0.3 * flick, 0.5 + 0.45 * flick);
            let tongue = [
                (0.3, 0.0),
                (fork, 0.0),
                (tip, 0.12),
                (fork, 0.0),
                (tip, -0.12),
            ];
            let tongue = tongue.map(|(x, y)| spot(x, y));
            canvas.line(&tongue, 0.09 * size, palette::DANGER);
        }
        let skull = [spot(-0.08, 0.0), spot(0.08, 0.0)];
        let side = self.color.mix(palette::NIGHT, 0.5);
        canvas.line(&skull.map(|at| at + vec2(0.0, 0.1)), 0.94 * size, side);
        canvas.line(&[spot(-0.5, 0.0), middle], 0.5 * size, self.color);
        canvas.line(&skull, 0.94 * size, self.color);

        // The eyes answer a key at once, though the turn waits for the next cell.
        let gaze = body.turns.front().map_or(ahead, |turn| (*turn).into());
        for aside in [-0.25, 0.25] {
            let at = spot(0.1, aside);
            if is_out {
                paint::crossed_eye(canvas, at, 0.11 * size);
            } else {
                canvas.circle(at, 0.25 * size, side);
                paint::eye(canvas, at, 0.21 * size, gaze);
            }
        }
    }
}
