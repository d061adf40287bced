//! The two sprite sheets, and what is where in them.

use parlor_sdk::{Image, Look, MAX_SEATS, include_image};

use crate::track::scenery::Scenery;

/// A car for each look, facing right, and under each its shadow.
pub(crate) const CARS: Image = include_image!("../../assets/cars.png").in_frames(8, 2);

pub(crate) const SCENERY: Image = include_image!("../../assets/scenery.png").in_frames(4, 3);

pub(crate) fn car(look: Look) -> Image {
    CARS.frame(look.number())
}

pub(crate) fn car_shadow(look: Look) -> Image {
    CARS.frame(MAX_SEATS + look.number())
}

pub(crate) fn scenery(kind: Scenery) -> Image {
    SCENERY.frame(kind as usize)
}
