//! The surface that games draw on.

use crate::Vec2;

/// A colour with opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// This colour with its opacity multiplied by `share`, from 0 to 1.
    pub fn faded(self, share: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([
            red,
            green,
            blue,
            (f32::from(alpha) * share.clamp(0.0, 1.0)) as u8,
        ])
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share.clamp(0.0, 1.0)) as u8
        }))
    }

    /// Red, green, blue and opacity.
    pub fn rgba(self) -> [u8; 4] {
        self.0
    }
}

/// Shapes in field units, painted in the order of the calls. A negative size draws nothing.
///
/// Each call costs the browser a few microseconds, so a frame should stay under about 600.
pub trait Canvas {
    /// Fills a rectangle, given by its top left corner, with corners rounded by `radius`.
    fn rect(&mut self, corner: Vec2, size: Vec2, radius: f32, color: Color) {
        self.rects(&[corner], size, radius, color);
    }

    /// Fills many equal rectangles, for little more than the cost of one.
    fn rects(&mut self, corners: &[Vec2], size: Vec2, radius: f32, color: Color);

    /// Fills a circle.
    fn circle(&mut self, centre: Vec2, radius: f32, color: Color);

    /// Strokes part of a circle, clockwise from the top: `turns` of `0.0..1.0` is a whole ring.
    fn arc(
        &mut self,
        centre: Vec2,
        radius: f32,
        turns: std::ops::Range<f32>,
        width: f32,
        color: Color,
    );

    /// Strokes a line through `points`, with round ends and joints.
    fn line(&mut self, points: &[Vec2], width: f32, color: Color);

    /// Fills a polygon.
    fn polygon(&mut self, points: &[Vec2], color: Color);

    /// Paints a soft light that fades to nothing at `radius`.
    fn glow(&mut self, centre: Vec2, radius: f32, color: Color);

    /// Writes one centred line of bold text.
    fn text(&mut self, text: &str, centre: Vec2, height: f32, color: Color);

    /// Fills a circle with the picture of the player in `seat`.
    fn picture(&mut self, seat: usize, centre: Vec2, radius: f32);
}
