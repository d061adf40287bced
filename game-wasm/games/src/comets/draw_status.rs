//! Draws what is to be read: the wave, the planet's health, the pick-ups and the result.

use parlor_kit::{Align, Canvas, Color, Game, Scene, Vec2, palette, vec2};

use super::draw_comets::{self, Shape};
use super::pickup::{self, Pickup};
use super::progress::{BREAK_TICKS, Phase};
use super::{Comets, SECOND, draw_planet::health_color, kind::Kind, wave::WAVES};

/// The only two heights of text. The smaller is 12 pixels on a phone, on the largest field.
pub(super) const SMALL: f32 = 0.72;
pub(super) const HEADING: f32 = 1.05;

/// The first wave has no break before it, so it is announced over its start.
const OPENING_TICKS: u16 = 4 * SECOND;

/// An announcement fades in or out over this time.
const FADE_TICKS: f32 = 15.0;

/// Below what is in the corners.
const PANEL_TOP: f32 = 2.4;
const PANEL_WIDTH: f32 = 17.6;
const LINE_HEIGHT: f32 = 1.0;

/// A defeat is put down to slow revivals too if this percentage of the damage came with a ship down.
const DOWN_PERCENTAGE: u32 = 40;

pub(super) fn status(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    // All of this would flicker if it followed a prediction.
    let (shown, is_alone) = (scene.confirmed, game.ships.len() == 1);
    let (progress, ticks) = (&shown.progress, f32::from(shown.progress.ticks));
    corners(shown, canvas);
    let feature = progress.wave().feature;
    let panel = |kind, opacity| Panel {
        top: vec2(game.middle().x, PANEL_TOP),
        kind,
        opacity,
    };
    match progress.phase {
        Phase::Wave if progress.wave == 0 && progress.ticks < OPENING_TICKS => {
            let panel = panel(
                Some(feature),
                (f32::from(OPENING_TICKS) - ticks) / FADE_TICKS,
            );
            panel.draw(
                "Defend the planet",
                &["Fly close to a comet and hold Fire"],
                canvas,
            );
        }
        Phase::Wave => {}
        Phase::Break => {
            let heading = format!("Next: {}", feature.name().to_lowercase());
            panel(Some(feature), ticks / FADE_TICKS).draw(
                &heading,
                &[feature.advice(is_alone)],
                canvas,
            );
        }
        Phase::Won => {
            let health = format!("with {}% of its health", shown.planet.health);
            panel(None, ticks / FADE_TICKS).draw("The planet is safe!", &[&health], canvas);
        }
        Phase::Lost => {
            let (kind, lines) = defeat_report(shown);
            let lines: Vec<_> = lines.iter().map(String::as_str).collect();
            panel(Some(kind), ticks / FADE_TICKS).draw("The planet is lost", &lines, canvas);
        }
    }
}

/// The kind that did the most damage, and lines that say so and what to do about it.
pub(super) fn defeat_report(game: &Comets) -> (Kind, Vec<String>) {
    let ((kind, percentage), is_alone) = (game.planet.worst_enemy(), game.ships.len() == 1);
    let mut lines = vec![
        format!("{}: {percentage}% of the damage", kind.name()),
        kind.advice(is_alone).into(),
    ];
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
    canvas.aligned_text(
        "Planet",
        vec2(right, 0.75),
        Align::Right,
        SMALL,
        palette::CREAM,
    );
    let (health, color) = (
        format!("{}%", game.planet.health),
        health_color(&game.planet),
    );
    canvas.aligned_text(&health, vec2(right, 1.7), Align::Right, HEADING, color);
}

/// An announcement above the planet, with the picture of a kind of comet.
struct Panel {
    top: Vec2,
    kind: Option<Kind>,
    opacity: f32,
}

impl Panel {
    fn draw(&self, heading: &str, lines: &[&str], canvas: &mut dyn Canvas) {
        let size = vec2(PANEL_WIDTH, 2.2 + LINE_HEIGHT * lines.len() as f32);
        let (corner, opacity) = (self.top - vec2(size.x / 2.0, 0.0), self.opacity);
        canvas.rect(corner, size, 0.5, palette::NIGHT.faded(0.78).faded(opacity));
        let top = self.top + vec2(0.0, 1.1);
        canvas.text(heading, top, HEADING, palette::GOLD.faded(opacity));
        for (number, line) in lines.iter().enumerate() {
            let at = top + vec2(0.0, 0.35 + LINE_HEIGHT * (number + 1) as f32);
            canvas.text(line, at, SMALL, palette::CREAM.faded(opacity));
        }
        if let Some(kind) = self.kind.filter(|_| opacity > 0.5) {
            let shape = Shape {
                at: corner + vec2(1.15, 1.1),
                radius: if kind == Kind::Shielded { 0.5 } else { 0.6 },
                ahead: vec2(0.7, 0.7),
                spin: 0.0,
                variant: 0,
            };
            shape.draw(kind, draw_comets::color(kind), canvas);
            if kind == Kind::Shielded {
                draw_comets::shield(shape.at, shape.radius, 0, canvas);
            }
        }
    }
}

/// The pick-ups of a break, dimmed once everyone on this device has had theirs.
pub(super) fn pickups(game: &Comets, scene: &Scene<Comets>, canvas: &mut dyn Canvas) {
    let mut ships = game.ships.iter().zip(scene.players);
    let is_offered = ships.any(|(ship, player)| player.is_local && !ship.has_picked);
    let ticks = f32::from(game.progress.ticks);
    let grown = (ticks / f32::from(pickup::APPEAR_TICKS)).min(1.0);
    let opacity = grown * if is_offered { 1.0 } else { 0.35 };
    let (radius, gold) = (pickup::RADIUS * grown, palette::GOLD.faded(opacity));
    for pickup in Pickup::ALL {
        let at = pickup.at();
        canvas.circle(at, radius, palette::WALL.faded(0.7 * opacity));
        canvas.arc(
            at,
            radius,
            0.0..1.0 - ticks / f32::from(BREAK_TICKS),
            0.12,
            gold,
        );
        icon(pickup, at, grown, gold, canvas);
        let below = at + vec2(0.0, pickup::RADIUS + 0.6);
        canvas.text(pickup.label(), below, SMALL, palette::CREAM.faded(opacity));
    }
    if is_offered {
        canvas.text("Take one each", vec2(0.0, 7.2), HEADING, gold);
    }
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
