//! Draws what stays put on the screen: the lap, the order or the lap times, a map, and notices.

use parlor_sdk::{Align, Canvas, Color, Scene, Vec2, palette, vec2};

use super::notice::notice;
use crate::car::{Car, laps::time_text};
use crate::view::SCREEN;
use crate::{FIELD, Rally};

/// Twelve pixels on a phone.
const TEXT_HEIGHT: f32 = 0.75;

/// The height of a panel, and its distance from the edge of the screen.
const PANEL_HEIGHT: f32 = 1.3;
const INSET: f32 = 0.35;

/// More rows would hide the track.
const MAX_RANKS: usize = 4;

const MAP_SCALE: f32 = 0.056;

pub(crate) fn overlay(race: &Rally, scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    let ranking = race.ranking();
    let mut order: Vec<_> = (0..race.cars.len().min(scene.players.len())).collect();
    order.sort_by_key(|seat| ranking.rank(*seat));
    let mut locals = order.clone();
    locals.retain(|seat| scene.players[*seat].is_here);
    let Some(seat) = locals.first().or(order.first()) else {
        return;
    };
    let car = &race.cars[*seat];

    let lap = format!("Lap {}/{}", (car.laps.done + 1).min(race.laps), race.laps);
    label(&lap, vec2(INSET, INSET), 4.0, palette::CREAM, canvas);
    if order.len() == 1 {
        times(race, car, canvas);
    } else if race.ticks > 0 {
        standings(&order, scene, canvas);
        for (row, seat) in locals.iter().take(MAX_RANKS).enumerate() {
            rank(ranking.rank(*seat), *seat, row, scene, canvas);
        }
    }
    map(race, &order, scene, canvas);
    winner(scene.confirmed, scene, canvas);
    if let Some((text, color)) = notice(race, car, locals.len() == 1) {
        let width = 1.2 + 0.44 * text.len() as f32;
        let top = SCREEN.y - PANEL_HEIGHT - 2.0 * INSET;
        let corner = vec2((SCREEN.x - width) / 2.0, top);
        label(&text, corner, width, color, canvas);
    }
}

fn panel(corner: Vec2, size: Vec2, canvas: &mut dyn Canvas) {
    canvas.rect(corner, size, PANEL_HEIGHT / 2.0, palette::NIGHT.faded(0.8));
}

fn label(text: &str, corner: Vec2, width: f32, color: Color, canvas: &mut dyn Canvas) {
    let size = vec2(width, PANEL_HEIGHT);
    panel(corner, size, canvas);
    canvas.text(text, corner + size / 2.0, TEXT_HEIGHT, color);
}

/// This lap's time so far, and the best.
fn times(race: &Rally, car: &Car, canvas: &mut dyn Canvas) {
    if !car.has_finished() {
        let lap_ms = car.laps.running_ms(race.ticks);
        let text = format!("{}.{}", lap_ms / 1000, lap_ms / 100 % 10);
        let color = if car.laps.was_towed {
            palette::DANGER
        } else {
            palette::CREAM
        };
        label(&text, vec2(4.0 + 2.0 * INSET, INSET), 3.0, color, canvas);
    }
    if let Some(best_ms) = car.laps.best_ms {
        let text = format!("Best {}", time_text(best_ms));
        let corner = vec2(7.0 + 3.0 * INSET, INSET);
        label(&text, corner, 5.4, palette::GOLD, canvas);
    }
}

/// Everyone's emblem, the first on the left.
fn standings(order: &[usize], scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    let (corner, pitch) = (vec2(4.0 + 2.0 * INSET, INSET), 1.15);
    let width = PANEL_HEIGHT + pitch * (order.len() - 1) as f32;
    let size = vec2(width, PANEL_HEIGHT);
    panel(corner, size, canvas);
    for (place, seat) in order.iter().enumerate() {
        let player = scene.players[*seat];
        let middle = PANEL_HEIGHT / 2.0;
        let at = corner + vec2(middle + pitch * place as f32, middle);
        if player.is_here {
            canvas.arc(at, 0.53, 0.0..1.0, 0.08, palette::CREAM);
        }
        player.look.draw_emblem(canvas, at, 0.38, player.color());
    }
}

/// The rank of one of this device's players, in a row under the lap.
fn rank(rank: usize, seat: usize, row: usize, scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    let (player, size) = (scene.players[seat], vec2(4.0, 1.6));
    let top = PANEL_HEIGHT + INSET + 0.2 + (size.y + 0.2) * row as f32;
    let corner = vec2(INSET, top);
    let places = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];
    panel(corner, size, canvas);
    let (look, color) = (player.look, player.color());
    look.draw_emblem(canvas, corner + vec2(0.8, 0.8), 0.42, color);
    canvas.text(places[rank - 1], corner + vec2(2.55, 0.84), 1.1, color);
}

fn map(race: &Rally, order: &[usize], scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    let (track, size) = (race.track(), FIELD * MAP_SCALE);
    let corner = vec2(SCREEN.x - INSET - size.x, INSET);
    let place = |at: Vec2| corner + at * MAP_SCALE;
    panel(corner, size, canvas);
    let road_color = palette::WALL.mix(palette::CREAM, 0.35);
    for (corners, width, color) in [
        (track.layout.short_cut, 0.08, palette::GOLD.faded(0.7)),
        (track.layout.road, 0.24, road_color),
    ] {
        let line: Vec<_> = corners.iter().map(|corner| place(corner.at)).collect();
        canvas.line(&line, width, color);
    }
    let start = track.road.node_at(0.0);
    let line = [-3.5, 3.5].map(|it| place(start.beside(it)));
    canvas.line(&line, 0.1, palette::CREAM);
    for seat in order.iter().rev() {
        let player = scene.players[*seat];
        let radius = if player.is_here { 0.22 } else { 0.14 };
        canvas.circle(place(race.cars[*seat].at), radius, player.color());
    }
}

/// Names whoever has won for certain, in a race with rivals.
fn winner(confirmed: &Rally, scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    if !confirmed.has_winner || confirmed.cars.len() == 1 || confirmed.ticks >= confirmed.end_tick {
        return;
    }
    let ranking = confirmed.ranking();
    let mut players = scene.players.iter().enumerate();
    if let Some((seat, player)) = players.find(|(seat, _)| ranking.rank(*seat) == 1) {
        let (centre, size) = (vec2(SCREEN.x / 2.0, 4.6), vec2(10.0, 3.0));
        panel(centre - size / 2.0, size, canvas);
        let above = centre - vec2(0.0, 0.75);
        canvas.text("Winner", above, TEXT_HEIGHT, palette::GOLD);
        let below = centre + vec2(0.0, 0.5);
        canvas.name(seat, below, Align::Centre, 1.1, player.color());
    }
}
