//! Where the field lies on the stage. The screen is the part of the stage that shows it: all of
//! it, unless the game has a camera.

use parlor_kit::{Camera, Vec2, vec2};

use crate::profile::MAX_LOCALS;

/// Browsers refuse a larger canvas or are slow with it, and it looks no sharper.
const MAX_CANVAS_SIDE: f32 = 4096.0;

/// Converts between field units and CSS pixels from the stage's corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FieldTransform {
    corner: Vec2,
    /// CSS pixels to the screen unit.
    scale: f32,
    pub(crate) camera: Camera,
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
            camera: Camera::new(field / 2.0, field, 1.0),
            locals: [None; MAX_LOCALS],
        }
    }

    /// Makes what was given as the field the screen of this camera.
    pub(super) fn look_through(&mut self, camera: Camera) {
        (self.camera.centre, self.camera.zoom) = (camera.centre, camera.zoom);
    }

    pub(crate) fn to_field(self, at: Vec2) -> Vec2 {
        let on_screen = (at - self.corner) / self.scale;
        (on_screen - self.camera.screen / 2.0) / self.camera.zoom + self.camera.centre
    }

    pub(crate) fn to_stage(self, position: Vec2) -> Vec2 {
        self.corner + self.camera.to_screen(position) * self.scale
    }

    /// Whether a point of the stage is on the screen.
    pub(crate) fn covers(&self, at: Vec2) -> bool {
        let (at, screen) = ((at - self.corner) / self.scale, self.camera.screen);
        (0.0..screen.x).contains(&at.x) && (0.0..screen.y).contains(&at.y)
    }

    /// For whatever is sized in [`pixel`](Self::pixel)s, and must be read from further away.
    pub(super) fn with_pixels_magnified(self, times: f32) -> Self {
        let scale = self.scale / times;
        Self { scale, ..self }
    }

    /// One CSS pixel in screen units.
    pub(super) fn pixel(&self) -> f32 {
        1.0 / self.scale
    }

    /// A size in screen units, in whole CSS pixels.
    pub(super) fn css_size(&self, size: Vec2) -> Vec2 {
        let size = size * self.scale;
        vec2(size.x.round().max(1.0), size.y.round().max(1.0))
    }

    /// For so many screen units, the size of a canvas that has a pixel for each of the display's.
    pub(super) fn canvas_size(&self, size: Vec2, density: f32) -> (u32, u32) {
        let size = self.css_size(size);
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
        assert_eq!(transform.canvas_size(vec2(18.0, 12.0), 3.0), (1080, 720));
        assert_eq!(transform.to_field(vec2(180.0, 260.0)), vec2(9.0, 6.0));
        assert!(transform.covers(vec2(5.0, 145.0)) && !transform.covers(vec2(5.0, 135.0)));
    }

    #[test]
    fn a_pointer_and_a_position_follow_the_camera() {
        let screen = vec2(20.0, 10.0);
        let mut transform = FieldTransform::new(screen, Vec2::default(), vec2(200.0, 100.0));

        transform.look_through(Camera::new(vec2(70.0, 40.0), screen, 0.5));

        assert_eq!(transform.to_field(vec2(150.0, 50.0)), vec2(80.0, 40.0));
        assert_eq!(transform.to_stage(vec2(80.0, 40.0)), vec2(150.0, 50.0));
        assert!(transform.covers(vec2(199.0, 99.0)) && !transform.covers(vec2(201.0, 50.0)));
    }

    #[test]
    fn a_hidden_stage_and_a_wall_sized_one_both_get_a_canvas_that_browsers_accept() {
        let transform = |area| FieldTransform::new(vec2(20.0, 10.0), Vec2::default(), area);
        assert_eq!(
            transform(Vec2::default()).canvas_size(vec2(20.0, 10.0), 1.0),
            (1, 1)
        );
        assert_eq!(
            transform(vec2(7680.0, 4320.0)).canvas_size(vec2(20.0, 10.0), 2.0),
            (4096, 2048)
        );
    }
}
