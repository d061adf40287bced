//! Draws the name tags: a name over each player, a mark where a bot stands in, and "You" before a
//! round. They are in screen units, so a camera's zoom moves them and leaves their size.

use parlor_kit::{Canvas, Color, Vec2, palette, vec2};
use parlor_party::{Phase, View};

use super::painter::Painter;
use super::{FieldTransform, SeatAppearance, color_of};
use crate::platform::{Limit, isolated, t};
use crate::profile::local_name;

/// A longer name would hide the game. The scoreboard has the rest.
const MAX_LETTERS: usize = 12;

/// From a player's centre to just above their head, in field units.
const HEADROOM: f32 = 0.72;

/// A label with a rounded background.
struct Tag<'a> {
    text: &'a str,
    height: f32,
    text_color: Color,
    background: Color,
}

/// Labels everyone who has a `position`. Those who play here come last, so that nothing covers them.
/// Without `seconds` for its animation there is no "You", which a big screen can't say to anyone.
pub(super) fn draw(
    painter: &mut Painter,
    transform: &FieldTransform,
    view: &View,
    appearances: &[SeatAppearance],
    position: &dyn Fn(usize) -> Option<Vec2>,
    seconds: Option<f32>,
) {
    let is_alone = appearances.iter().filter_map(|it| it.local).count() == 1;
    let seconds = seconds.filter(|_| matches!(view.phase, Phase::Countdown(_)));
    for is_here in [false, true] {
        for (seat, appearance) in appearances.iter().enumerate() {
            let (camera, color) = (transform.camera(), color_of(view, seat));
            let at = position(seat).filter(|_| appearance.is_here == is_here);
            let at = at.filter(|&at| camera.shows(at, HEADROOM));
            let (player, is_covered) = ((appearance, color), view.party.is_covered(seat));
            match at.map(|at| camera.to_screen(at)) {
                Some(at) if is_here && let Some(seconds) = seconds => {
                    draw_you(painter, transform, player, at, is_alone, seconds)
                }
                Some(at) if appearances.len() > 1 => {
                    draw_name(painter, transform, player, at, is_covered)
                }
                _ => {}
            }
        }
    }
}

/// Draws a player's name. It stays small in play, when it is the game that must be seen.
fn draw_name(
    painter: &mut Painter,
    transform: &FieldTransform,
    (appearance, color): (&SeatAppearance, Color),
    at: Vec2,
    is_covered: bool,
) {
    let name = short_name(appearance);
    let text = if is_covered {
        t!("BOT for {name}", name)
    } else {
        name
    };
    let height = 0.34_f32
        .max(10.0 * transform.pixel())
        .min(14.0 * transform.pixel());
    let (text_color, background) = match appearance.is_here {
        _ if is_covered => (palette::NIGHT, palette::CREAM.faded(0.85)),
        true => (palette::NIGHT, color.faded(0.9)),
        false => (color, palette::NIGHT.faded(0.6)),
    };
    Tag {
        text: &text,
        height,
        text_color,
        background,
    }
    .draw(painter, transform, at, HEADROOM * transform.camera().zoom);
}

/// Draws rings that close in on one of this device's players, and an arrow that points at them.
fn draw_you(
    painter: &mut Painter,
    transform: &FieldTransform,
    (appearance, color): (&SeatAppearance, Color),
    at: Vec2,
    is_alone: bool,
    seconds: f32,
) {
    painter.arc(at, 0.85, 0.0..1.0, 0.1, palette::CREAM);
    for lag in [0.0, 0.5] {
        let closed = (seconds + lag).fract();
        painter.arc(at, 2.6 - 1.75 * closed, 0.0..1.0, 0.12, color.faded(closed));
    }
    let height = 0.62_f32
        .max(16.0 * transform.pixel())
        .min(26.0 * transform.pixel());
    let text = match appearance.local {
        Some(local) if !is_alone => local_name(local),
        _ => t!("You"),
    };
    let tip = 1.0;
    let base = tip + height * 0.5;
    let tag = Tag {
        text: &text,
        height,
        text_color: palette::NIGHT,
        background: color,
    };
    let side = tag.draw(painter, transform, at, base - transform.pixel());
    let corners = [(0.0, tip), (-0.4, base), (0.4, base)];
    painter.polygon(
        &corners.map(|(x, y)| at + vec2(x * height, y * side)),
        color,
    );
}

impl Tag<'_> {
    /// Draws the tag `gap` above a player, or below one at the screen's top, and returns -1 or 1 for which.
    fn draw(
        &self,
        painter: &mut Painter,
        transform: &FieldTransform,
        player: Vec2,
        gap: f32,
    ) -> f32 {
        let size = vec2(
            painter.text_width(self.text, self.height) + self.height,
            self.height * 1.4,
        );
        let side = if player.y < gap + size.y * 0.7 {
            1.0
        } else {
            -1.0
        };
        let x = player
            .x
            .min(transform.camera().screen.x - size.x / 2.0)
            .max(size.x / 2.0);
        let centre = vec2(
            x,
            (player.y + side * (gap + size.y / 2.0)).max(size.y / 2.0),
        );
        painter.rect(centre - size / 2.0, size, size.y / 2.0, self.background);
        painter.text(
            self.text,
            centre + vec2(0.0, self.height * 0.06),
            self.height,
            self.text_color,
        );
        side
    }
}

/// A player's name as the field shows it.
pub(super) fn short_name(appearance: &SeatAppearance) -> String {
    isolated(&shortened(appearance.name))
}

fn shortened(name: &str) -> String {
    let limit = |characters| Limit {
        characters,
        ..Limit::NAME
    };
    // Few names are long, and counting code points spares the others a call to the browser.
    match name.chars().count() > MAX_LETTERS && limit(MAX_LETTERS).cut(name) != name {
        true => format!("{}…", limit(MAX_LETTERS - 1).cut(name)),
        false => name.into(),
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn a_long_name_is_cut_between_letters_in_any_script() {
        assert_eq!(shortened("Twelve chars"), "Twelve chars");
        assert_eq!(shortened(&"猫".repeat(13)), "猫".repeat(11) + "…");
        assert_eq!(
            shortened(&"e\u{308}".repeat(13)),
            "e\u{308}".repeat(11) + "…"
        );
    }
}
