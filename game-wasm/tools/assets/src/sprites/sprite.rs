//! One square sprite. Its units run from -50 to 50 each way, with y downwards.

use parlor_kit::{Color, palette};
use tiny_skia::{
    BlendMode, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

/// About what a car takes on a large display.
pub(super) const SIDE_PIXELS: u32 = 128;

/// The dark line around a solid shape.
const OUTLINE: f32 = 2.6;

pub(super) const SHADOW_OPACITY: f32 = 0.35;

pub(super) type Point = (f32, f32);

/// A polygon, grown by a radius. So one point is a circle, and two are a line with round ends.
pub(super) struct Shape {
    points: Vec<Point>,
    radius: f32,
}

pub(super) fn shape(points: &[Point], radius: f32) -> Shape {
    let points = points.to_vec();
    Shape { points, radius }
}

pub(super) fn circle(x: f32, y: f32, radius: f32) -> Shape {
    shape(&[(x, y)], radius)
}

/// The same above the middle line as below it, given by the points below.
pub(super) fn symmetric(half: &[Point], radius: f32) -> Shape {
    let mirrored = half.iter().rev().map(|(x, y)| (*x, -y));
    let points = Vec::from_iter(half.iter().copied().chain(mirrored));
    shape(&points, radius)
}

/// A rectangle around a centre, with rounded corners.
pub(super) fn rect((x, y): Point, (width, height): Point, radius: f32) -> Shape {
    let (across, down) = (width / 2.0 - radius, height / 2.0 - radius);
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let points = corners.map(|(right, below)| (x + right * across, y + below * down));
    shape(&points, radius)
}

impl Shape {
    fn path(&self) -> Path {
        let (mut path, (x, y)) = (PathBuilder::new(), self.points[0]);
        path.move_to(x, y);
        for (x, y) in self.points.iter().chain(&self.points[..1]) {
            path.line_to(*x, *y);
        }
        if self.points.len() > 2 {
            path.close();
        }
        path.finish().expect("a shape's points are finite")
    }
}

pub(super) struct Sprite {
    pub(super) pixmap: Pixmap,
}

impl Sprite {
    pub(super) fn of(draw: impl FnOnce(&mut Self)) -> Self {
        let pixmap = Pixmap::new(SIDE_PIXELS, SIDE_PIXELS).expect("the side is not zero");
        let mut sprite = Self { pixmap };
        draw(&mut sprite);
        sprite
    }

    pub(super) fn fill(&mut self, shape: Shape, color: Color) {
        self.paint(&shape, 0.0, color);
    }

    /// Fills shapes as one, with an outline around them all.
    pub(super) fn solid<const N: usize>(&mut self, shapes: [Shape; N], color: Color) {
        for (grown, color) in [(OUTLINE, palette::NIGHT), (0.0, color)] {
            shapes.iter().for_each(|it| self.paint(it, grown, color));
        }
    }

    /// The same outline, filled with shade.
    pub(super) fn shadow(mut self) -> Self {
        let mut shade = paint(palette::NIGHT.faded(SHADOW_OPACITY));
        shade.blend_mode = BlendMode::SourceIn;
        let all = rect((0.0, 0.0), (100.0, 100.0), 0.0).path();
        self.pixmap
            .fill_path(&all, &shade, FillRule::Winding, transform(), None);
        self
    }

    fn paint(&mut self, shape: &Shape, grown: f32, color: Color) {
        let (path, paint) = (shape.path(), paint(color));
        let stroke = Stroke {
            width: 2.0 * (shape.radius + grown),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if shape.points.len() > 2 {
            self.pixmap
                .fill_path(&path, &paint, FillRule::Winding, transform(), None);
        }
        if stroke.width > 0.0 {
            self.pixmap
                .stroke_path(&path, &paint, &stroke, transform(), None);
        }
    }
}

fn paint(color: Color) -> Paint<'static> {
    let ([red, green, blue, alpha], mut paint) = (color.rgba(), Paint::default());
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn transform() -> Transform {
    let scale = SIDE_PIXELS as f32 / 100.0;
    Transform::from_scale(scale, scale).pre_translate(50.0, 50.0)
}
