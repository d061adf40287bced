//! Draws a frame, from the planet at the back to the ships at the front.

mod comets;
mod pickups;
pub(crate) mod planet;
mod ships;
pub(crate) mod status;

use parlor_sdk::{Canvas, Scene, paint};

use crate::{Comets, TICK_SECONDS, wave::progress::Phase};

pub(crate) fn frame(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    canvas.translate(game.middle());
    planet::planet(game, scene, canvas);
    status::advice(scene.confirmed, canvas);
    if game.progress.phase == Phase::Break {
        pickups::pickups(game, scene, canvas);
    }
    comets::comets(game, scene, canvas);
    ships::shots(game, scene, canvas);
    ships::ships(game, scene, canvas);
}

/// How far this frame is behind `game`.
fn lag_seconds(game: &Comets, scene: &Scene<Comets>) -> f32 {
    paint::lag(game, scene, |game| game.ticks) * TICK_SECONDS
}
