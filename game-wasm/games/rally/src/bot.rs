//! Bots point the stick at the road ahead. Better ones allow for their slide, drift through bends,
//! watch the surface and dare the short cut.

use parlor_sdk::{Input, Level, Rng, Tilt, Vec2};

use crate::car::{Car, FULL_CHARGE, SLIDE_RADIANS};
use crate::track::{Track, road::Road, surface::Surface};
use crate::{DRIFT, Rally, turn_between};

/// A bot makes up its mind afresh each time it has raced this far.
const STRETCH: f32 = 14.0;

/// A bend that turns this far is worth a drift.
const DRIFT_RADIANS: f32 = 0.75;

/// A bot steers round a car that is this near ahead, to leave this much between their middles.
const PASSING_REACH: f32 = 3.5;
const PASSING_ROOM: f32 = 1.7;

struct Skill {
    /// How far ahead it aims. Too near, and it turns late and runs wide.
    look_ahead: f32,
    /// How hard it steers against a slide.
    counter_steer: f32,
    /// How far from the middle of the road it wanders.
    wander: f32,
    /// The share of stretches in which it drifts through any bend.
    drift_percent: u32,
    /// The share of stretches in which it holds Drift for nothing, which slows it.
    dawdle_percent: u32,
    /// The share of laps in which it tries the short cut.
    short_cut_percent: u32,
    minds_patches: bool,
}

const fn skill(level: Level) -> Skill {
    // The values are for Easy, Normal and Hard.
    let index = level as usize;
    Skill {
        look_ahead: [3.6, 4.6, 5.6][index],
        counter_steer: [0.0, 0.4, 0.8][index],
        wander: [3.9, 2.3, 1.2][index],
        drift_percent: [0, 35, 100][index],
        dawdle_percent: [95, 30, 0][index],
        short_cut_percent: [0, 30, 85][index],
        minds_patches: [false, false, true][index],
    }
}

pub(crate) fn drive(race: &Rally, car: &Car, level: Level) -> Input {
    let (track, skill) = (race.track(), skill(level));
    let rng = |topic: i32| Rng::new(race.seed ^ (topic as u64) << 8 ^ u64::from(car.slot));
    let stretches = car.progress / STRETCH;
    let stretch = stretches.floor() as i32;

    let dares = rng(-100 - i32::from(car.laps.done)).chance(skill.short_cut_percent);
    let short_cut = place_on_short_cut(car, track, dares);
    let (road, along) = short_cut.map_or((&track.road, car.progress), |it| (&track.short_cut, it));

    let lane = |stretch| rng(stretch).below(201) as f32 / 100.0 - 1.0;
    let lane = lane(stretch) + (lane(stretch + 1) - lane(stretch)) * (stretches - stretch as f32);
    let wander = skill.wander * if short_cut.is_some() { 0.4 } else { 1.0 };
    let mut goal = road.node_at(along + skill.look_ahead).beside(lane * wander);
    if short_cut.is_none() {
        goal += way_past(car, &race.cars);
    }
    if skill.minds_patches {
        goal = mind_patches(goal, track);
    }
    let wanted = (goal - car.at).with_length(1.0);
    let slide = wanted - car.velocity.with_length(1.0);
    let tilt = Tilt::new((wanted + slide * skill.counter_steer).with_length(1.0));

    let mut whim = rng(stretch + 1000);
    let drifts = whim.chance(skill.drift_percent);
    let dawdles = whim.chance(skill.dawdle_percent);
    let is_held = match short_cut {
        Some(_) => false,
        None if dawdles => !is_bend_ahead(car, road, along) && car.slide() < SLIDE_RADIANS,
        None => drifts && should_drift(car, road, along),
    };
    Input::from(tilt).with_held(DRIFT, is_held)
}

/// How far along the short cut the car is, if it is on it, or near it and `dares`.
fn place_on_short_cut(car: &Car, track: &Track, dares: bool) -> Option<f32> {
    let [start, end] = track.short_cut_span;
    if !(start..end - 8.0).contains(&car.progress.rem_euclid(track.road.length)) {
        return None;
    }
    let spot = track.short_cut.locate(car.at);
    let is_committed = spot.outside < 1.0 && track.road.locate(car.at).outside > 1.0;
    (is_committed || dares && spot.outside < 2.0).then_some(spot.along)
}

/// How far to aim aside, so as to pass the nearest car in the way and not run into it.
fn way_past(car: &Car, cars: &[Car]) -> Vec2 {
    let forward = car.velocity.with_length(1.0);
    let across = forward.perpendicular();
    let others = cars.iter().map(|other| other.at - car.at);
    let in_the_way = others
        .map(|way| (way.dot(forward), way.dot(across)))
        .filter(|(ahead, aside)| {
            (0.1..PASSING_REACH).contains(ahead) && aside.abs() < PASSING_ROOM
        });
    let nearest = in_the_way.reduce(|a, b| if a < b { a } else { b });
    nearest.map_or(Vec2::default(), |(_, aside)| {
        across * (aside - PASSING_ROOM.copysign(aside))
    })
}

/// Moves a goal onto arrows that are near it, and out of mud.
fn mind_patches(goal: Vec2, track: &Track) -> Vec2 {
    let patches = track.layout.patches.iter();
    patches.fold(goal, |goal, patch| {
        match (patch.surface, patch.outside(goal)) {
            (Surface::Arrows, ..1.5) => goal.lerp(patch.centre(), 0.6),
            (Surface::Mud, outside @ ..0.8) => {
                let along = track.road.locate(patch.centre()).along;
                let middle = track.road.node_at(along).at;
                goal + (middle - patch.centre()).with_length(0.8 - outside)
            }
            _ => goal,
        }
    })
}

fn is_bend_ahead(car: &Car, road: &Road, along: f32) -> bool {
    turn_between(car.velocity, road.node_at(along + 7.0).forward).abs() > DRIFT_RADIANS
}

fn should_drift(car: &Car, road: &Road, along: f32) -> bool {
    let is_sliding = car.is_drifting && car.slide() > SLIDE_RADIANS;
    let has_grip = !car.surface.is_slow() && car.surface != Surface::Ice;
    has_grip && car.charge < FULL_CHARGE && (is_sliding || is_bend_ahead(car, road, along))
}
