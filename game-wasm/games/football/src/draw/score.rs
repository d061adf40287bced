//! Draws the scoreboard and the announcements. They show the confirmed state, so no goal is shown
//! and then taken back, and in a cup the clock is in step with the page's. Sizes are in heights of the stands.

use parlor_sdk::{Align, Canvas, Color, Scene, Vec2, paint, palette, vec2};

use crate::phase::{GOAL_TICKS, GOLDEN_TICKS, WARNING_TICKS, goal::Goal};
use crate::pitch::{MARGIN, Side};
use crate::{Football, Phase, SECOND};

pub(crate) const BOARD_WIDTH: f32 = 4.6;

/// A banner takes this long to fade in, and to fade out.
const FADE_TICKS: f32 = 8.0;

/// The golden goal is announced for this long, between the stands and the pitch.
const GOLDEN_NOTICE_TICKS: u16 = 3 * SECOND;

pub(crate) fn scoreboard(game: &Football, canvas: &mut dyn Canvas) {
    let unit = game.pitch.stand_height();
    let centre = vec2(game.pitch.field_size().x, unit) / 2.0;
    let board = vec2(BOARD_WIDTH, 0.86) * unit;
    panel(centre, board, palette::NIGHT, canvas);
    for side in Side::BOTH {
        let at = centre - vec2(1.7 * unit * side.forward(), 0.0);
        let goals = game.goals[side as usize].to_string();
        panel(at, vec2(1.06, 0.72) * unit, side.team().color(), canvas);
        let lowered = at + vec2(0.0, 0.04 * unit);
        canvas.text(&goals, lowered, 0.62 * unit, palette::NIGHT);
    }
    let first_to = format!("First to {}", game.goal_limit);
    let (ticks, color, note) = match game.clock {
        0 if game.pitch.golden_ticks > 0 => {
            let left = GOLDEN_TICKS.saturating_sub(game.pitch.golden_ticks);
            (left, palette::GOLD, "Golden goal")
        }
        ticks @ ..=WARNING_TICKS => (ticks, palette::DANGER, first_to.as_str()),
        ticks => (ticks, palette::CREAM, first_to.as_str()),
    };
    let seconds = ticks.div_ceil(SECOND);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    canvas.text(&time, centre - vec2(0.0, 0.14 * unit), 0.5 * unit, color);
    let below = centre + vec2(0.0, 0.26 * unit);
    canvas.text(note, below, 0.28 * unit, color.faded(0.8));
}

pub(crate) fn announcement(scene: &Scene<Football>, canvas: &mut dyn Canvas) {
    let game = scene.confirmed;
    let (unit, golden_ticks) = (game.pitch.stand_height(), game.pitch.golden_ticks);
    match game.phase {
        Phase::Goal(goal) => celebration(game, goal, scene.seconds, canvas),
        Phase::Play if (1..GOLDEN_NOTICE_TICKS).contains(&golden_ticks) => {
            let at = vec2(game.pitch.field_size().x / 2.0, unit + MARGIN * 0.45);
            let shown = opacity(golden_ticks, GOLDEN_NOTICE_TICKS);
            let [gold, dark] = [palette::GOLD, palette::NIGHT].map(|it| it.faded(shown));
            panel(at, vec2(BOARD_WIDTH, 0.7) * unit, gold, canvas);
            canvas.text("Next goal wins!", at, 0.46 * unit, dark);
        }
        _ => {}
    }
}

/// A banner across the pitch that names the scorer and the passer.
fn celebration(game: &Football, goal: Goal, seconds: f32, canvas: &mut dyn Canvas) {
    let unit = game.pitch.stand_height();
    let shown = opacity(game.phase_ticks, GOAL_TICKS);
    let centre = game.pitch.draw_position(Vec2::default());
    let place = |x: f32, y: f32| centre + vec2(x, y) * unit;
    let (color, cream) = (goal.side.team().color(), palette::CREAM.faded(shown));
    let height = if goal.passer.is_some() { 3.6 } else { 3.0 };
    let (middle, size) = (place(0.0, height / 2.0 - 1.8), vec2(6.2, height) * unit);
    panel(middle, size, palette::NIGHT.faded(shown * 0.88), canvas);

    let is_own_goal = goal.is_own_goal(&game.players);
    let (title, size) = if is_own_goal {
        ("Own goal", 0.85)
    } else {
        ("GOAL!", 1.05)
    };
    let light = color.mix(palette::CREAM, 0.35 * (1.0 - paint::pulse(seconds, 1.5)));
    canvas.text(title, place(0.0, -0.45), size * unit, light.faded(shown));
    if let Some(seat) = goal.scorer.map(usize::from) {
        canvas.picture(seat, place(0.0, -1.8), 0.65 * unit * shown);
        canvas.name(seat, place(0.0, 0.55), Align::Centre, 0.6 * unit, cream);
    }
    if let Some(seat) = goal.passer.map(usize::from) {
        let (height, faint) = (0.42 * unit, cream.faded(0.7));
        canvas.aligned_text("Assist:", place(-0.5, 1.3), Align::Right, height, faint);
        canvas.name(seat, place(-0.3, 1.3), Align::Left, height, cream);
    }
}

/// From 0 to 1 and back, for something that is shown for `length` ticks.
fn opacity(ticks: u16, length: u16) -> f32 {
    (f32::from(ticks.min(length.saturating_sub(ticks))) / FADE_TICKS).min(1.0)
}

fn panel(centre: Vec2, size: Vec2, color: Color, canvas: &mut dyn Canvas) {
    canvas.rect(centre - size / 2.0, size, 0.3, color);
}
