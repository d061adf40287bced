//! Where the field lies on the stage.

use parlor_kit::{Vec2, vec2};

use crate::local_players::MAX_LOCALS;

/// Browsers refuse a larger canvas or are slow with it, and it looks no sharper.
const MAX_CANVAS_SIDE: f32 = 4096.0;

/// Converts between field units and CSS pixels from the stage's corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FieldTransform {
    corner: Vec2,
    /// CSS pixels to the field unit.
    scale: f32,
    field: Vec2,
    /// Where each of this device's players is, in field units.
    pub(crate) locals: [Option<Vec2>; MAX_LOCALS],
}

impl Default for FieldTransform {
    fn default() -> Self {
        Self::new(Vec2::default(), Vec2::default(), Vec2::default())
    }
}

impl FieldTransform {
    /// Makes `field` as large as it can be, centred in the `area` whose corner is at `corner`.
    pub(crate) fn new(field: Vec2, corner: Vec2, area: Vec2) -> Self {
        // A hidden stage has a size of zero, which must not be divided by.
        let at_least_one = |size: Vec2| vec2(size.x.max(1.0), size.y.max(1.0));
        let (field, area) = (at_least_one(field), at_least_one(area));
        let scale = (area.x / field.x).min(area.y / field.y);
        Self {
            corner: corner + (area - field * scale) / 2.0,
            scale,
            field,
            locals: [None; MAX_LOCALS],
        }
    }

    pub(crate) fn to_field(self, at: Vec2) -> Vec2 {
        (at - self.corner) / self.scale
    }

    pub(crate) fn to_stage(self, position: Vec2) -> Vec2 {
        self.corner + position * self.scale
    }

    /// The position in the middle of what shows.
    pub(crate) fn middle(&self) -> Vec2 {
        self.to_field(self.corner + self.css_size() / 2.0)
    }

    /// Whether a point of the stage is on the field.
    pub(crate) fn covers(&self, at: Vec2) -> bool {
        let position = self.to_field(at);
        (0.0..self.field.x).contains(&position.x) && (0.0..self.field.y).contains(&position.y)
    }

    /// The field's size in its own units.
    pub(super) fn field(&self) -> Vec2 {
        self.field
    }

    /// One CSS pixel in field units.
    pub(super) fn pixel(&self) -> f32 {
        1.0 / self.scale
    }

    /// The field's size in whole CSS pixels.
    pub(super) fn css_size(&self) -> Vec2 {
        let size = self.field * self.scale;
        vec2(size.x.round().max(1.0), size.y.round().max(1.0))
    }

    /// The size of a canvas that has a pixel for each of the display's.
    pub(super) fn canvas_size(&self, density: f32) -> (u32, u32) {
        let size = self.css_size();
        let size = size * density.min(MAX_CANVAS_SIDE / size.x.max(size.y));
        (size.x.round() as u32, size.y.round() as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_field_on_an_upright_phone_fills_its_width_at_the_displays_density() {
        let transform = FieldTransform::new(vec2(18.0, 12.0), vec2(0.0, 10.0), vec2(360.0, 500.0));
        assert_eq!(transform.canvas_size(3.0), (1080, 720));
        assert_eq!(transform.to_field(vec2(180.0, 260.0)), vec2(9.0, 6.0));
        assert!(transform.covers(vec2(5.0, 145.0)) && !transform.covers(vec2(5.0, 135.0)));
    }

    #[test]
    fn a_hidden_stage_and_a_wall_sized_one_both_get_a_canvas_that_browsers_accept() {
        let transform = |area| FieldTransform::new(vec2(20.0, 10.0), Vec2::default(), area);
        assert_eq!(transform(Vec2::default()).canvas_size(1.0), (1, 1));
        assert_eq!(
            transform(vec2(7680.0, 4320.0)).canvas_size(2.0),
            (4096, 2048)
        );
    }
}
