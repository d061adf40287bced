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

/// Draws one player's tag.
struct Tag<'a, 'p> {
    painter: &'a mut Painter<'p>,
    transform: &'a FieldTransform,
    appearance: &'a SeatAppearance<'a>,
    color: Color,
    /// Where the player is on the screen.
    at: Vec2,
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
            let camera = transform.camera;
            let at = position(seat).filter(|_| appearance.is_here == is_here);
            let Some(at) = at.filter(|&at| camera.shows(at, HEADROOM)) else {
                continue;
            };
            let mut tag = Tag {
                painter,
                transform,
                appearance,
                color: color_of(view, seat),
                at: camera.to_screen(at),
            };
            match seconds {
                Some(seconds) if is_here => tag.draw_you(is_alone, seconds),
                _ if appearances.len() > 1 => tag.draw_name(view.party.is_covered(seat)),
                _ => {}
            }
        }
    }
}

impl Tag<'_, '_> {
    /// Draws the player's name. It stays small in play, when it is the game that must be seen.
    fn draw_name(&mut self, is_covered: bool) {
        let name = short_name(self.appearance);
        let text = match is_covered {
            true => t!("BOT for {name}", name),
            false => name,
        };
        let pixel = self.transform.pixel();
        let height = 0.34_f32.max(10.0 * pixel).min(14.0 * pixel);
        let colors = match self.appearance.is_here {
            _ if is_covered => [palette::NIGHT, palette::CREAM.faded(0.85)],
            true => [palette::NIGHT, self.color.faded(0.9)],
            false => [self.color, palette::NIGHT.faded(0.6)],
        };
        self.draw_label(&text, height, colors, HEADROOM * self.transform.camera.zoom);
    }

    /// Draws rings that close in on one of this device's players, and an arrow that points at them.
    fn draw_you(&mut self, is_alone: bool, seconds: f32) {
        let (at, color, pixel) = (self.at, self.color, self.transform.pixel());
        self.painter.arc(at, 0.85, 0.0..1.0, 0.1, palette::CREAM);
        for lag in [0.0, 0.5] {
            let closed = (seconds + lag).fract();
            let (radius, faded) = (2.6 - 1.75 * closed, color.faded(closed));
            self.painter.arc(at, radius, 0.0..1.0, 0.12, faded);
        }
        let height = 0.62_f32.max(16.0 * pixel).min(26.0 * pixel);
        let text = match self.appearance.local {
            Some(local) if !is_alone => local_name(local),
            _ => t!("You"),
        };
        let tip = 1.0;
        let base = tip + height * 0.5;
        let side = self.draw_label(&text, height, [palette::NIGHT, color], base - pixel);
        let corners = [(0.0, tip), (-0.4, base), (0.4, base)];
        let corners = corners.map(|(x, y)| at + vec2(x * height, y * side));
        self.painter.polygon(&corners, color);
    }

    /// Draws a text on a rounded background, `gap` above the player, or below one at the screen's
    /// top. Returns -1 or 1 for which.
    fn draw_label(&mut self, text: &str, height: f32, colors: [Color; 2], gap: f32) -> f32 {
        let ([text_color, background], at) = (colors, self.at);
        let size = vec2(self.painter.text_width(text, height) + height, height * 1.4);
        let (half, screen) = (size / 2.0, self.transform.camera.screen);
        let side = if at.y < gap + size.y * 0.7 { 1.0 } else { -1.0 };
        let x = at.x.min(screen.x - half.x).max(half.x);
        let centre = vec2(x, (at.y + side * (gap + half.y)).max(half.y));
        self.painter.rect(centre - half, size, half.y, background);
        let text_centre = centre + vec2(0.0, height * 0.06);
        self.painter.text(text, text_centre, height, text_color);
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
