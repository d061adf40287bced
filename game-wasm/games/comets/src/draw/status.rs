//! Draws what is to be read: advice, the wave, the planet's health and the result.

use parlor_sdk::{Align, Canvas, Game, Vec2, palette, vec2};

use super::{
    comets::{self, Shape},
    planet::health_color,
};
use crate::comet::kind::Kind;
use crate::planet::{self, Planet};
use crate::wave::{WAVES, progress::Phase};
use crate::{Comets, SECOND};

/// The only two heights of text. The smaller is 12 pixels on a phone, on the largest field.
pub(crate) const SMALL: f32 = 0.72;
pub(crate) const HEADING: f32 = 1.05;

/// The first wave has no break before it, so it is announced over its start.
const OPENING_TICKS: f32 = 3.0 * SECOND as f32;

/// An announcement fades in or out over this time.
const FADE_TICKS: f32 = 15.0;

/// Below what is in the corners.
const PANEL_TOP: f32 = 2.5;
const PANEL_WIDTH: f32 = 17.6;
const LINE_HEIGHT: f32 = 1.0;

/// Half the width of the longest label.
const LABEL_MARGIN: f32 = 2.4;

/// A defeat is put down to slow revivals too if this percentage of the damage came with a ship down.
const DOWN_PERCENTAGE: u32 = 40;

/// What to do next. It lies under the comets and the ships, so that it never hides one.
pub(crate) fn advice(game: &Comets, canvas: &mut dyn Canvas) {
    let (progress, ticks) = (&game.progress, f32::from(game.progress.ticks));
    if progress.phase == Phase::Break {
        let kind = progress.wave().feature;
        let lines = [kind.advice(game.ships.len() == 1)];
        Panel::new(game, Some(kind), ticks).draw(kind.announcement(), &lines, canvas);
    } else if progress.phase == Phase::Wave && progress.wave == 0 && ticks < OPENING_TICKS {
        // With a picture, it would seem to be one more comet.
        let lines = ["Fly close to a comet and hold Fire"];
        Panel::new(game, None, OPENING_TICKS - ticks).draw("Defend the planet", &lines, canvas);
    }
}

/// How the game stands, or how it ended.
pub(crate) fn status(game: &Comets, canvas: &mut dyn Canvas) {
    corners(game, canvas);
    canvas.translate(game.middle());
    let ticks = f32::from(game.progress.ticks);
    match game.progress.phase {
        Phase::Wave | Phase::Break => recent_damage(&game.planet, canvas),
        Phase::Won => {
            let health = format!("with {}% of its health", game.planet.health);
            Panel::new(game, None, ticks).draw("The planet is safe!", &[&health], canvas);
        }
        Phase::Lost => {
            let (kind, lines) = defeat_report(game);
            let lines: Vec<_> = lines.iter().map(String::as_str).collect();
            Panel::new(game, Some(kind), ticks).draw("The planet is lost", &lines, canvas);
        }
    }
}

/// What the last comets took, rising from the newest crater.
fn recent_damage(planet: &Planet, canvas: &mut dyn Canvas) {
    let newest = planet.crater_directions().last();
    if let Some(way) = newest.filter(|_| planet.flash > 0) {
        let left = planet.flash_share();
        let at = way * (planet::RADIUS + 2.6 - 0.8 * left);
        let text = format!("-{}%", planet.recent_damage);
        canvas.text(&text, at, HEADING, palette::DANGER.faded(4.0 * left));
    }
}

/// Writes `text` beside whatever is `at`, on the side where the field has room for it.
pub(crate) fn label(game: &Comets, text: &str, at: Vec2, gap: f32, canvas: &mut dyn Canvas) {
    let room = game.challenge.field_radius() - LABEL_MARGIN;
    let y = match at.y + gap > room + 1.0 {
        // A name tag is above a ship.
        true => at.y - gap - 0.5,
        false => at.y + gap,
    };
    let at = vec2(at.x.clamp(-room, room), y);
    canvas.text(text, at, SMALL, palette::CREAM);
}

/// The kind that did the most damage, and lines that say so and what to do about it.
pub(crate) fn defeat_report(game: &Comets) -> (Kind, Vec<String>) {
    let ((kind, percentage), is_alone) = (game.planet.worst_enemy(), game.ships.len() == 1);
    let mut lines = vec![kind.damage_report(percentage), kind.advice(is_alone).into()];
    let while_down = game.planet.percentage_while_down();
    if while_down >= DOWN_PERCENTAGE {
        lines.push(format!("{while_down}% came while a ship was down"));
    }
    (kind, lines)
}

/// The corners are outside the ships' circle, so nothing there hides the play.
fn corners(game: &Comets, canvas: &mut dyn Canvas) {
    let (progress, right) = (&game.progress, game.size().x - 0.4);
    let wave = match progress.is_finale() {
        true => "Finale".into(),
        false => format!("Wave {}", progress.wave + 1),
    };
    canvas.aligned_text(&wave, vec2(0.4, 0.75), Align::Left, SMALL, palette::CREAM);
    let pips: [Vec2; WAVES.len()] =
        std::array::from_fn(|wave| vec2(0.42 + 0.48 * wave as f32, 1.35));
    let (reached, ahead) = pips.split_at(usize::from(progress.wave) + 1);
    canvas.rects(reached, vec2(0.34, 0.2), 0.1, palette::GOLD);
    canvas.rects(ahead, vec2(0.34, 0.2), 0.1, palette::WALL);
    let at = vec2(right, 0.75);
    canvas.aligned_text("Planet", at, Align::Right, SMALL, palette::CREAM);
    let health = format!("{}%", game.planet.health);
    let color = health_color(&game.planet);
    canvas.aligned_text(&health, vec2(right, 1.7), Align::Right, HEADING, color);
}

/// An announcement above the planet, with the picture of a kind of comet.
struct Panel {
    top: Vec2,
    kind: Option<Kind>,
    opacity: f32,
}

impl Panel {
    /// One that is `ticks` from being invisible.
    fn new(game: &Comets, kind: Option<Kind>, ticks: f32) -> Self {
        Self {
            top: vec2(0.0, PANEL_TOP - game.challenge.field_radius()),
            kind,
            opacity: ticks / FADE_TICKS,
        }
    }

    fn draw(&self, heading: &str, lines: &[&str], canvas: &mut dyn Canvas) {
        let size = vec2(PANEL_WIDTH, 2.2 + LINE_HEIGHT * lines.len() as f32);
        let (corner, opacity) = (self.top - vec2(size.x / 2.0, 0.0), self.opacity);
        let back = palette::FLOOR.mix(palette::WALL, 0.25).faded(0.9);
        canvas.rect(corner, size, 0.5, back.faded(opacity));
        let top = self.top + vec2(0.0, 1.1);
        canvas.text(heading, top, HEADING, palette::GOLD.faded(opacity));
        for (number, line) in lines.iter().enumerate() {
            let at = top + vec2(0.0, 0.35 + LINE_HEIGHT * (number + 1) as f32);
            canvas.text(line, at, SMALL, palette::CREAM.faded(opacity));
        }
        if let Some(kind) = self.kind.filter(|_| opacity > 0.5) {
            let shape = Shape {
                at: corner + vec2(1.3, 1.15),
                radius: if kind == Kind::Shielded { 0.5 } else { 0.6 },
                ahead: vec2(0.9, 0.4),
                spin: 0.0,
                variant: 0,
            };
            shape.draw(kind, kind.color(), canvas);
            if kind == Kind::Shielded {
                comets::shield(shape.at, shape.radius, 0, canvas);
            }
        }
    }
}
