//! Draws the pick-ups of a break, and who has taken which.

use parlor_sdk::{Canvas, Color, Scene, Vec2, palette, vec2};

use super::status::{HEADING, SMALL};
use crate::Comets;
use crate::ship::pickup::{self, Pickup};
use crate::wave::progress::BREAK_TICKS;

/// From one emblem to the next, in the row of those who have taken a pick-up.
const EMBLEM_STEP: f32 = 0.62;

/// A pick-up is dimmed when nobody on this device can take it.
pub(crate) fn pickups(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    let ships = || game.ships.iter().zip(scene.players);
    let is_offered = ships().any(|(ship, player)| player.is_here && ship.picked.is_none());
    let ticks = f32::from(game.progress.ticks);
    let grown = (ticks / f32::from(pickup::APPEAR_TICKS)).min(1.0);
    let (radius, time_left) = (pickup::RADIUS * grown, 1.0 - ticks / f32::from(BREAK_TICKS));
    for pickup in Pickup::ALL {
        let is_lit = is_offered && pickup.is_of_use(&game.planet);
        let (at, opacity) = (pickup.at(), grown * if is_lit { 1.0 } else { 0.3 });
        let gold = palette::GOLD.faded(opacity);
        canvas.circle(at, radius, palette::WALL.faded(0.7 * opacity));
        canvas.arc(at, radius, 0.0..time_left, 0.12, gold);
        icon(pickup, at, grown, gold, canvas);
        let below = at + vec2(0.0, pickup::RADIUS + 0.6);
        canvas.text(pickup.label(), below, SMALL, palette::CREAM.faded(opacity));
        let takers = || ships().filter(|(ship, _)| ship.picked == Some(pickup));
        let first = (1.0 - takers().count() as f32) / 2.0;
        for (number, (_, player)) in takers().enumerate() {
            let at = below + vec2((first + number as f32) * EMBLEM_STEP, 0.8);
            player.look.draw_emblem(canvas, at, 0.27, player.color());
        }
    }
    let prompt = match is_offered {
        true => "Fly to one pick-up",
        false => "Get ready",
    };
    canvas.text(prompt, vec2(0.0, 7.5), HEADING, palette::GOLD.faded(grown));
}

fn icon(pickup: Pickup, at: Vec2, scale: f32, color: Color, canvas: &mut dyn Canvas) {
    // In tenths of a unit.
    #[rustfmt::skip]
    let outline: &[(i8, i8)] = match pickup {
        Pickup::Rapid => &[(2, -5), (-3, 1), (0, 1), (-2, 5), (3, -1), (0, -1)],
        Pickup::Range => &[(0, -5), (4, 0), (1, 0), (1, 5), (-1, 5), (-1, 0), (-4, 0)],
        Pickup::Armour => &[(0, -4), (4, -3), (3, 2), (0, 5), (-3, 2), (-4, -3)],
        Pickup::Repair => &[
            (-1, -4), (1, -4), (1, -1), (4, -1), (4, 1), (1, 1),
            (1, 4), (-1, 4), (-1, 1), (-4, 1), (-4, -1), (-1, -1),
        ],
    };
    let place = |&(x, y): &(i8, i8)| at + vec2(x.into(), y.into()) * 0.1 * scale;
    canvas.polygon(&outline.iter().map(place).collect::<Vec<_>>(), color);
}
