//! The part of a large field that is on the screen.

use crate::Vec2;

/// The part of the field that is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The position in the middle of the screen.
    pub centre: Vec2,
    /// The screen's width and height, constant through a round. These are the units of
    /// [`Game::draw_overlay`](crate::Game::draw_overlay).
    pub screen: Vec2,
    /// Screen units to the field unit: at 0.5, twice as much of the field's width shows.
    pub zoom: f32,
}

impl Camera {
    /// A camera that looks at `centre`.
    pub const fn new(centre: Vec2, screen: Vec2, zoom: f32) -> Self {
        Self {
            centre,
            screen,
            zoom,
        }
    }

    /// Where a position on the field is on the screen.
    pub fn to_screen(&self, position: Vec2) -> Vec2 {
        (position - self.centre) * self.zoom + self.screen / 2.0
    }

    /// Whether any of a circle on the field could be on the screen. What isn't needn't be drawn.
    pub fn shows(&self, centre: Vec2, radius: f32) -> bool {
        let (way, reach) = (centre - self.centre, self.screen / (2.0 * self.zoom));
        way.x.abs() <= reach.x + radius && way.y.abs() <= reach.y + radius
    }
}
