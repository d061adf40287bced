//! Draws a frame, from the planet at the back to the ships at the front.

mod comets;
mod pickups;
pub(crate) mod planet;
mod ships;
pub(crate) mod status;

use parlor_sdk::{Canvas, Scene, paint};

use crate::{Comets, TICK_SECONDS, wave::progress::Phase};

pub(crate) fn frame(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    let lag_seconds = paint::lag(game, scene, |game| game.ticks) * TICK_SECONDS;
    canvas.translate(game.middle());
    planet::planet(game, scene, canvas);
    status::advice(scene.confirmed, canvas);
    if game.progress.phase == Phase::Break {
        pickups::pickups(game, scene, canvas);
    }
    comets::comets(game, scene.seconds, lag_seconds, canvas);
    ships::shots(game, scene, lag_seconds, canvas);
    ships::ships(game, scene, lag_seconds, canvas);
}
