//! The surface that games draw on.

use crate::{Image, Vec2};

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
        let alpha = f32::from(alpha) * share.max(0.0).min(1.0);
        Self([red, green, blue, alpha as u8])
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share.max(0.0).min(1.0)) as u8
        }))
    }

    /// Red, green, blue and opacity.
    pub fn rgba(self) -> [u8; 4] {
        self.0
    }
}

/// Which part of a line of text is at the position that is given for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Align {
    Left,
    Centre,
    Right,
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

    /// Writes one line of bold text that starts, is centred or ends `at` a position.
    fn aligned_text(&mut self, text: &str, at: Vec2, _align: Align, height: f32, color: Color) {
        self.text(text, at, height, color);
    }

    /// Writes the name of the player in `seat`, cut to 12 letters.
    fn name(&mut self, _seat: usize, _at: Vec2, _align: Align, _height: f32, _color: Color) {}

    /// Draws an image at `size`, turned clockwise around its centre.
    fn image(&mut self, _image: Image, _centre: Vec2, _size: Vec2, _radians: f32) {}

    /// Remembers the transform and the clip, up to 32 deep. Each of a game's drawing methods starts
    /// with neither.
    fn save(&mut self) {}

    /// Goes back to the transform and the clip of the last [`save`](Self::save).
    fn restore(&mut self) {}

    /// Moves the origin of what is drawn from now on.
    fn translate(&mut self, _by: Vec2) {}

    /// Turns what is drawn from now on clockwise around the origin.
    fn rotate(&mut self, _radians: f32) {}

    /// Stretches what is drawn from now on away from the origin. A negative factor mirrors it.
    fn scale(&mut self, _by: Vec2) {}

    /// Leaves out whatever is drawn outside this polygon from now on.
    fn clip(&mut self, _points: &[Vec2]) {}
}
