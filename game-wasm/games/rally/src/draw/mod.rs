//! Draws the cars, and the marks, dust and flames that they leave.

mod fence;
pub(crate) mod notice;
pub(crate) mod overlay;
pub(crate) mod sprites;
pub(crate) mod track;

use std::f32::consts::PI;

use parlor_sdk::{Canvas, Color, Game, Player, Scene, Vec2, paint, palette, vec2};

use self::track::surface_color;
use crate::Rally;
use crate::car::{Car, FULL_CHARGE, Motion, SKID_MARK_TICKS, TOP_SPEED, tow::TOW_TICKS};
use crate::effects::CHARGE_COLORS;
use crate::rules::{FALL_TICKS, JUMP_TICKS};
use crate::track::scenery::Scenery;

/// The side of a car's sprite.
const CAR_SIZE: Vec2 = vec2(1.95, 1.95);

const FLAME: Color = Color::hex(0xff_8a_30);

/// A car as it is in this frame.
struct Pose<'a> {
    car: &'a Car,
    player: &'a Player,
    at: Vec2,
    forward: Vec2,
    /// From 1 at the top of a jump to -1 at the bottom of a pit.
    height: f32,
}

fn poses<'a>(race: &'a Rally, scene: &Scene<'a, Rally>, lag: f32) -> Vec<Pose<'a>> {
    let pose = |(seat, at): (usize, Vec2)| {
        let (car, before) = (race.cars.get(seat)?, scene.previous.cars.get(seat)?);
        Some(Pose {
            car,
            player: scene.players.get(seat)?,
            at,
            forward: before.forward.lerp(car.forward, scene.blend),
            height: height(car.motion, lag),
        })
    };
    scene.positions(race).filter_map(pose).collect()
}

pub(crate) fn cars(race: &Rally, scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    let lag = paint::lag(race, scene, |race| race.ticks);
    let (mut poses, camera) = (poses(race, scene, lag), race.camera(scene));
    poses.retain(|pose| camera.is_none_or(|camera| camera.shows(pose.at, 6.0)));
    // Cars in the air go on top, and then one's own.
    poses.sort_by_key(|pose| (pose.height > 0.0, pose.player.is_here));

    let mark_age = ((race.ticks % SKID_MARK_TICKS) as f32 + 1.0 - lag) / SKID_MARK_TICKS as f32;
    for pose in &poses {
        skid_marks(pose, mark_age, canvas);
    }
    for pose in &poses {
        if pose.car.is_racing() && pose.car.surface.is_slow() {
            let dust = surface_color(pose.car.surface, race.track()).mix(palette::CREAM, 0.4);
            puffs(pose, 3, scene.seconds * 3.0, dust, canvas);
        } else if pose.height == 0.0 {
            let clock = scene.seconds * 1.6;
            puffs(pose, pose.car.dents, clock, palette::NIGHT, canvas);
        }
        boost(pose, scene.seconds, canvas);
    }
    if let (Some((at, forward)), [pose]) = (race.ghost.replay(lag), &poses[..])
        && !pose.car.has_finished()
    {
        let ghost = sprites::car(pose.player.look).faded(0.35);
        canvas.image(ghost, at, CAR_SIZE, forward.angle());
    }
    for pose in &poses {
        body(pose, canvas);
    }
}

/// Draws this device's cars again, in screen units, so that no name tag or panel hides them.
pub(crate) fn own_cars_on_top(race: &Rally, scene: &Scene<Rally>, canvas: &mut dyn Canvas) {
    let Some(camera) = race.camera(scene) else {
        return;
    };
    for pose in poses(race, scene, 0.0) {
        if pose.player.is_here && pose.car.motion == Motion::Driving {
            let (at, size) = (camera.to_screen(pose.at), CAR_SIZE * camera.zoom);
            let sprite = sprites::car(pose.player.look);
            canvas.image(sprite, at, size, pose.forward.angle());
        }
    }
}

fn height(motion: Motion, lag: f32) -> f32 {
    let left = |ticks: u8, of: u8| ((f32::from(ticks) + lag) / f32::from(of)).min(1.0);
    match motion {
        Motion::Driving => 0.0,
        Motion::Jumping(ticks) => (left(ticks, JUMP_TICKS) * PI).sin(),
        Motion::Falling(ticks) => left(ticks, FALL_TICKS) - 1.0,
        Motion::Towed(ticks) => (2.0 * (left(ticks, TOW_TICKS) * PI).sin()).min(1.0),
    }
}

fn charge_color(car: &Car) -> Option<Color> {
    CHARGE_COLORS[..car.boosts_earned()].last().copied()
}

/// Two lines, which glow once the drift has earned a boost. `age` is the share of the wait for the
/// next mark that is over.
fn skid_marks(pose: &Pose, age: f32, canvas: &mut dyn Canvas) {
    let mut path = pose.car.skid_marks.clone();
    if pose.car.is_skidding() {
        path.push(pose.at);
    }
    let [oldest, next, ..] = path[..] else { return };
    path[0] = oldest.lerp(next, age.min(0.99));
    let color = charge_color(pose.car).map_or(palette::NIGHT.faded(0.4), |it| it.faded(0.7));
    for side in [-0.33, 0.33] {
        let tyre = |index: usize| {
            let way = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
            path[index] + way.perpendicular().with_length(side)
        };
        canvas.line(&Vec::from_iter((0..path.len()).map(tyre)), 0.17, color);
    }
}

/// Dust or smoke, which swells and fades behind the car.
fn puffs(pose: &Pose, count: u8, clock: f32, color: Color, canvas: &mut dyn Canvas) {
    let trail = pose.car.velocity * (1.8 / TOP_SPEED);
    for puff in (0..count).map(f32::from) {
        let age = (clock + puff / f32::from(count)).fract();
        let aside = pose.forward.perpendicular() * (puff - f32::from(count - 1) / 2.0) * 0.35 * age;
        let at = pose.at - pose.forward * 0.7 - trail * age + aside;
        canvas.circle(at, 0.16 + 0.3 * age, color.faded(0.6 * (1.0 - age)));
    }
}

/// The flame of a boost, and on this device's cars the glow of one that is ready.
fn boost(pose: &Pose, seconds: f32, canvas: &mut dyn Canvas) {
    let (tail, across) = (pose.at - pose.forward * 0.65, pose.forward.perpendicular());
    if let Some(color) = charge_color(pose.car).filter(|_| pose.player.is_here) {
        canvas.glow(tail, 1.3, color.faded(0.8));
    }
    if pose.car.boost_ticks > 0 && pose.height == 0.0 {
        let strength = (f32::from(pose.car.boost_ticks) / 14.0).min(1.0);
        let length = strength * (1.5 + 0.4 * paint::pulse(seconds, 11.0));
        for (share, color) in [(1.0, FLAME), (0.55, palette::CREAM)] {
            let (side, bulge) = (across * 0.32 * share, tail - pose.forward * 0.35 * strength);
            let tip = tail - pose.forward * length * share;
            canvas.polygon(&[tail, bulge + side, tip, bulge - side], color);
        }
    }
}

fn body(pose: &Pose, canvas: &mut dyn Canvas) {
    let look = pose.player.look;
    let lift = pose.height.max(0.0);
    let depth = (-pose.height).max(0.0);
    let radians = pose.forward.angle() + depth * 3.0;
    if depth == 0.0 {
        let at = pose.at + vec2(0.06, 0.13) + vec2(0.3, 0.8) * lift;
        canvas.image(sprites::car_shadow(look), at, CAR_SIZE, radians);
    }
    let size = CAR_SIZE * (1.0 + 0.3 * lift - 0.75 * depth);
    let sprite = sprites::car(look).faded(1.0 - depth * depth);
    canvas.image(sprite, pose.at, size, radians);
    if matches!(pose.car.motion, Motion::Towed(_)) {
        let size = vec2(3.2, 3.2) * lift;
        let above = pose.at - vec2(0.0, size.y * 0.47);
        canvas.image(sprites::scenery(Scenery::Balloon), above, size, 0.0);
    }
    if pose.player.is_here && pose.car.is_drifting && depth == 0.0 {
        let charge = f32::from(pose.car.charge) / f32::from(FULL_CHARGE);
        let color = charge_color(pose.car).unwrap_or(palette::CREAM);
        canvas.arc(pose.at, 1.1, 0.0..1.0, 0.12, palette::CREAM.faded(0.2));
        canvas.arc(pose.at, 1.1, 0.0..charge, 0.14, color);
    }
}
