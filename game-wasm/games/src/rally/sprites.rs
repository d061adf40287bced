//! The two sprite sheets, and what is where in them.

use parlor_kit::{Image, Look, MAX_SEATS, include_image};

/// A car for each look, facing right, and under each its shadow.
pub(super) const CARS: Image = include_image!("../../assets/rally-cars.png").in_frames(8, 2);

pub(super) const SCENERY: Image = include_image!("../../assets/rally-scenery.png").in_frames(4, 3);

pub(super) fn car(look: Look) -> Image {
    CARS.frame(look.number())
}

pub(super) fn car_shadow(look: Look) -> Image {
    CARS.frame(MAX_SEATS + look.number())
}

/// In the order of the sheet.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scenery {
    Oak,
    AppleTree,
    Bale,
    Cactus,
    Boulder,
    Barrel,
    Pine,
    Crystal,
    Snowman,
    Flag,
    ChequeredFlag,
    Balloon,
}

impl Scenery {
    /// Of the part that a car hits.
    pub(super) const RADIUS: f32 = 0.65;

    pub(super) fn image(self) -> Image {
        SCENERY.frame(self as usize)
    }
}
