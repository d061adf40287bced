//! The music, and the engines and tyres that each device hears.

use parlor_sdk::{Scene, Sound, SoundLoop, include_sound};

use crate::Rally;
use crate::car::{Car, Motion, TOP_SPEED};

pub(crate) const MUSIC: Sound = include_sound!("../assets/music.wav");
pub(crate) const ENGINE: Sound = include_sound!("../assets/engine.wav");
pub(crate) const SKID: Sound = include_sound!("../assets/skid.wav");
pub(crate) const CROWD: Sound = include_sound!("../assets/crowd.wav");

/// Each has two loops, of the eight that a game may play.
const MAX_CARS_HEARD: usize = 4;

/// An engine and tyres for each of this device's cars, or for the first in the race if it has none.
pub(crate) fn loops(race: &Rally, scene: &Scene<Rally>) -> Vec<SoundLoop> {
    if race.ticks >= race.end_tick {
        return Vec::new();
    }
    let cars = race.cars.iter().zip(scene.players);
    let locals = cars.filter(|it| it.1.is_here);
    let mut heard: Vec<_> = locals.map(|it| it.0).take(MAX_CARS_HEARD).collect();
    if heard.is_empty() {
        let by_progress = |a: &&Car, b: &&Car| a.progress.total_cmp(&b.progress);
        heard.extend(race.cars.iter().max_by(by_progress));
    }
    let volume = 1.0 / (heard.len() as f32).sqrt();
    let both = |car| [engine(car, volume), tyres(car, volume)];
    heard.into_iter().flat_map(both).collect()
}

fn engine(car: &Car, volume: f32) -> SoundLoop {
    let pace = car.velocity.length() / TOP_SPEED;
    let is_spinning = matches!(car.motion, Motion::Jumping(_)) || car.is_skidding();
    let pitch = 0.65 + 0.85 * pace + if is_spinning { 0.15 } else { 0.0 };
    SoundLoop::new(ENGINE, volume * (0.18 + 0.17 * pace), pitch)
}

fn tyres(car: &Car, volume: f32) -> SoundLoop {
    let loudness = if car.is_skidding() {
        car.slide().min(1.0)
    } else {
        0.0
    };
    // Loose ground rumbles where tarmac squeals.
    let pitch = if car.surface.is_slow() {
        0.4
    } else {
        0.5 + 3.5 * car.surface.grip()
    };
    SoundLoop::new(SKID, volume * 0.45 * loudness, pitch)
}
