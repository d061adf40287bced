//! Draws the comets and their warnings. Each kind has a shape of its own as well as a colour.

use std::f32::consts::TAU;

use parlor_sdk::{Canvas, Color, Scene, Vec2, paint, palette, vec2};

use super::status::{HEADING, label};
use crate::comet::{Comet, kind::Kind};
use crate::ship::gun::FLASH_TICKS;
use crate::wave::SWIFT_WARNING_TICKS;
use crate::{Comets, is_within, planet};

/// A comet this near the planet's surface is ringed in red.
const ALERT_DISTANCE: f32 = 1.8;

/// How far out each corner of a rock lies. A comet's variant says where in the list it starts.
const ROUGHNESS: [f32; 11] = [
    1.08, 0.9, 1.02, 1.1, 0.86, 1.04, 0.95, 1.1, 0.98, 0.88, 1.05,
];

pub(crate) fn comets(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    let (seconds, lag_seconds) = (scene.seconds, super::lag_seconds(game, scene));
    let (challenge, edge) = (game.challenge, game.challenge.field_radius());
    let placed = game.comets.iter().map(|comet| {
        let motion = comet.motion(challenge);
        (comet, comet.at - motion * lag_seconds, motion)
    });
    let is_in_view = |comet: &Comet| comet.at.x.abs().max(comet.at.y.abs()) < edge + comet.radius();
    for (comet, at, motion) in placed.clone() {
        if !is_within(at, edge) {
            warning(comet, edge, seconds, canvas);
        }
        if is_in_view(comet) {
            tail(comet, at, motion, canvas);
        }
    }
    for (comet, at, motion) in placed.filter(|(comet, ..)| is_in_view(comet)) {
        let flash = f32::from(comet.flash) / f32::from(FLASH_TICKS);
        // The giant is hit all the time, and would never show its colour.
        let strength = if comet.kind == Kind::Giant { 0.15 } else { 0.7 };
        let paint = comet.kind.color().mix(palette::CREAM, strength * flash);
        let spin = f32::from(comet.variant) + seconds * 0.5 / comet.radius();
        let shape = Shape {
            at,
            radius: comet.radius(),
            ahead: motion.with_length(1.0),
            spin,
            variant: comet.variant,
        };
        shape.draw(comet.kind, paint, canvas);
        health(comet, comet.health_share(challenge), at, canvas);
        if comet.has_shield(challenge) {
            let gunners = comet.gunners().count_ones();
            shield(at, comet.radius(), gunners, canvas);
            if gunners == 1 && game.ships.len() > 1 {
                label(game, "Needs two!", at, comet.radius() + 1.1, canvas);
            }
        } else if comet.is_near(Vec2::default(), planet::RADIUS + ALERT_DISTANCE) {
            let alert = palette::DANGER.faded(0.4 + 0.6 * paint::pulse(seconds, 2.5));
            canvas.arc(at, comet.radius() + 0.32, 0.0..1.0, 0.09, alert);
        }
    }
}

/// A ring of what a hurt comet has left. The giant's shows the quarters in which it has a shield.
fn health(comet: &Comet, share: f32, at: Vec2, canvas: &mut dyn Canvas) {
    let ring = comet.radius() * 1.1 + 0.08;
    if comet.kind == Kind::Giant {
        let colors = [Kind::Shielded.color(), palette::CREAM];
        for (quarter, from) in [0.0, 0.25, 0.5, 0.75].into_iter().enumerate() {
            if share > from {
                let turns = from..share.min(from + 0.25);
                canvas.arc(at, ring, turns, 0.18, colors[quarter % 2]);
            }
        }
    } else if share < 1.0 && comet.radius() > 0.5 {
        canvas.arc(at, ring, 0.0..share, 0.09, palette::CREAM);
    }
}

/// An arrow at the edge where a comet will come in, and the path of a swift one.
fn warning(comet: &Comet, edge: f32, seconds: f32, canvas: &mut dyn Canvas) {
    let (out, size) = (comet.at.with_length(1.0), 0.25 + 0.3 * comet.radius());
    let (base, color) = (out * (edge - 0.15), comet.kind.color());
    let arrow = [
        base + out.perpendicular() * size,
        base - out * size * 1.5,
        base - out.perpendicular() * size,
    ];
    canvas.polygon(&arrow, color.faded(0.5 + 0.5 * paint::pulse(seconds, 2.5)));
    if comet.kind == Kind::Swift {
        let nearness = 1.0 - f32::from(comet.wait) / f32::from(SWIFT_WARNING_TICKS);
        let path = [base, out * (planet::RADIUS + 0.4)];
        canvas.line(&path, 0.1, color.faded(0.25 + 0.4 * nearness));
    }
}

fn tail(comet: &Comet, at: Vec2, motion: Vec2, canvas: &mut dyn Canvas) {
    let back = -motion.with_length(comet.radius() * 2.2 + motion.length().min(4.0) * 0.6);
    let side = back.perpendicular().with_length(comet.radius() * 0.95);
    // A long point between two short ones, like a flame.
    let outline = [
        (1.0, 0.0),
        (0.75, 0.68),
        (0.38, 0.5),
        (0.0, 1.1),
        (-0.38, 0.5),
        (-0.75, 0.68),
        (-1.0, 0.0),
    ];
    let points = outline.map(|(aside, behind)| at + side * aside + back * behind);
    canvas.polygon(&points, comet.kind.color().faded(0.24));
}

/// Two halves of a ring, of which each gunner lights one.
pub(crate) fn shield(at: Vec2, radius: f32, gunners: u32, canvas: &mut dyn Canvas) {
    let (ring, color) = (radius * 1.1 + 0.36, Kind::Shielded.color());
    if gunners < 2 {
        canvas.circle(at, ring, color.faded(0.22));
    }
    for (half, turns) in [(0, 0.53..0.97), (1, 0.03..0.47)] {
        let color = if gunners > half { palette::GOLD } else { color };
        let width = if gunners < 2 { 0.17 } else { 0.07 };
        canvas.arc(at, ring, turns, width, color);
    }
    // On the giant it is below the face.
    let below = 0.05 + (radius - 0.7).max(0.0) * 1.1;
    canvas.text("2", at + vec2(0.0, below), HEADING, palette::NIGHT);
}

/// Where and how to draw a comet's body.
pub(crate) struct Shape {
    pub(crate) at: Vec2,
    pub(crate) radius: f32,
    pub(crate) ahead: Vec2,
    pub(crate) spin: f32,
    pub(crate) variant: u8,
}

impl Shape {
    pub(crate) fn draw(&self, kind: Kind, color: Color, canvas: &mut dyn Canvas) {
        let Self { at, radius, .. } = *self;
        let shade = color.mix(palette::NIGHT, 0.3);
        match kind {
            Kind::Swift => {
                let (ahead, side) = (self.ahead * radius, self.ahead.perpendicular() * radius);
                let dart = [at + ahead * 1.4, at + side, at - ahead * 2.0, at - side];
                canvas.polygon(&dart, color);
                canvas.circle(at, radius * 0.5, palette::CREAM);
            }
            Kind::Hunter => {
                canvas.polygon(&self.outline::<14>(|corner| [1.4, 0.85][corner % 2]), color);
                paint::eye(canvas, at, radius * 0.62, self.ahead);
            }
            Kind::Spiral => {
                let blades = self.outline::<9>(|corner| [0.55, 1.0, 1.4][corner % 3]);
                canvas.polygon(&blades, color);
                canvas.circle(at, radius * 0.3, palette::NIGHT);
            }
            Kind::Shielded => canvas.polygon(&self.outline::<6>(|_| 1.08), color),
            Kind::Small | Kind::Medium | Kind::Large | Kind::Giant => {
                let rough =
                    |corner| ROUGHNESS[(corner + usize::from(self.variant)) % ROUGHNESS.len()];
                canvas.polygon(&self.outline::<9>(rough), color);
                if kind == Kind::Giant {
                    return self.scowl(canvas);
                }
                let craters = [(0.0, 0.42, 0.28), (2.3, 0.55, 0.18), (4.1, 0.58, 0.13)];
                for (angle, out, size) in craters.into_iter().take((radius * 3.4) as usize) {
                    let way = Vec2::from_angle(self.spin + angle) * out;
                    canvas.circle(at + way * radius, size * radius, shade);
                }
            }
        }
    }

    /// The giant's face, which looks where it is going.
    fn scowl(&self, canvas: &mut dyn Canvas) {
        let spot = |x: f32, y: f32| self.at + vec2(x, y) * self.radius;
        for side in [-1.0, 1.0] {
            let eye = spot(0.35 * side, -0.2);
            paint::eye(canvas, eye, 0.23 * self.radius, self.ahead);
            let brow = [spot(0.6 * side, -0.52), spot(0.12 * side, -0.33)];
            canvas.line(&brow, 0.13 * self.radius, palette::NIGHT);
        }
        let teeth =
            [-2.0, -1.0, 0.0, 1.0, 2.0_f32].map(|x| spot(0.18 * x, 0.3 - 0.13 * (x % 2.0).abs()));
        canvas.line(&teeth, 0.09 * self.radius, palette::NIGHT);
    }

    /// Corners evenly round it, each `reach` radii out.
    fn outline<const CORNERS: usize>(&self, reach: impl Fn(usize) -> f32) -> [Vec2; CORNERS] {
        std::array::from_fn(|corner| {
            let angle = self.spin + corner as f32 / CORNERS as f32 * TAU;
            self.at + Vec2::from_angle(angle) * self.radius * reach(corner)
        })
    }
}
