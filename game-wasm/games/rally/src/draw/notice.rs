//! Chooses the one line that a player most needs to read.

use parlor_sdk::{Color, TICKS_PER_SECOND, palette};

use crate::Rally;
use crate::car::{Car, Motion, laps::time_text};

/// How long a new lap is announced.
const LAP_NOTICE_MS: u32 = 2200;

/// How long the start explains drifting.
const HINT_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// How long before its end a race starts to count down. In a cup the page does that.
const COUNTDOWN_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// A car that goes against the road this fast has turned round, and not just bounced.
const WRONG_WAY_SPEED: f32 = 4.0;

/// What to tell the player of `car`. Its troubles show only if it `is_alone` on this device.
pub(crate) fn notice(race: &Rally, car: &Car, is_alone: bool) -> Option<(String, Color)> {
    let ticks_left = race.end_tick.saturating_sub(race.ticks);
    let is_new_lap = car.laps.done > 0 && car.laps.running_ms(race.ticks) < LAP_NOTICE_MS;
    let road = race.track().road.node_at(car.progress);
    let (text, color) = match car.motion {
        _ if ticks_left == 0 => return None,
        _ if is_new_lap && race.cars.len() == 1 => match car.laps.last_ms.map(time_text) {
            Some(time) if car.laps.was_best() => (format!("Best lap: {time}"), palette::GOLD),
            Some(time) => (format!("Lap: {time}"), palette::CREAM),
            None => ("A towed lap sets no time".into(), palette::CREAM),
        },
        _ if car.has_finished() => return None,
        _ if ticks_left <= COUNTDOWN_TICKS && !race.has_cup_clock => {
            let seconds = ticks_left.div_ceil(TICKS_PER_SECOND);
            (format!("The race ends in {seconds}"), palette::GOLD)
        }
        Motion::Towed(_) if is_alone => {
            ("Towed. A dent slows you for a lap".into(), palette::CREAM)
        }
        _ if is_alone && car.velocity.dot(road.forward) < -WRONG_WAY_SPEED => {
            ("Wrong way".into(), palette::DANGER)
        }
        _ if race.ticks < HINT_TICKS => (
            "Hold Drift in a bend. Let go to boost".into(),
            palette::CREAM,
        ),
        _ if is_new_lap && car.laps.done + 1 == race.laps => ("Last lap".into(), palette::GOLD),
        _ => return None,
    };
    Some((text, color))
}
