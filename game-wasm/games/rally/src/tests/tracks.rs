//! What every track must offer: a short cut that pays and punishes, and no other.

use super::*;

/// A lone car's way past the short cut: the ticks that it takes, and whether it fell.
fn pass_short_cut(layout: u8, steer: impl Fn(&Track, &Car) -> Vec2) -> (u32, bool) {
    let track = Track::get(layout);
    let (mut race, mut has_fallen) = (racing_at(layout, &[track.short_cut_span[0]]), false);
    while race.cars[0].progress < track.short_cut_span[1] - 2.0 && !race.is_towed(0) {
        let car = &race.cars[0];
        race.step(&[toward(steer(track, car) - car.at - car.velocity * 0.2)]);
        has_fallen |= matches!(race.cars[0].motion, Motion::Falling(_));
    }
    (race.ticks, has_fallen)
}

fn on_short_cut(offset: f32) -> impl Fn(&Track, &Car) -> Vec2 {
    move |track, car| {
        let node = track
            .short_cut
            .node_at(track.short_cut.locate(car.at).along + 2.0);
        node.beside(offset) + node.forward * 3.0
    }
}

#[test]
fn a_short_cut_saves_about_a_second() {
    for layout in ALL_LAYOUTS {
        let (long, _) = pass_short_cut(layout, |track, car| {
            track.road.node_at(car.progress + 5.0).at
        });
        let (short, has_fallen) = pass_short_cut(layout, on_short_cut(0.0));
        assert!(
            !has_fallen && (30..90).contains(&(long - short)),
            "{layout}: {short}, {long}"
        );
    }
}

#[test]
fn a_car_that_is_two_units_off_a_short_cut_falls() {
    for (layout, offset) in ALL_LAYOUTS
        .into_iter()
        .flat_map(|it| [(it, -2.0), (it, 2.0)])
    {
        assert!(
            pass_short_cut(layout, on_short_cut(offset)).1,
            "{layout}, {offset}"
        );
    }
}

#[test]
fn driving_straight_from_checkpoint_to_checkpoint_is_slower_than_the_road() {
    for layout in ALL_LAYOUTS {
        let (mut cutter, mut honest) = (race(layout, 1, 0), race(layout, 1, 0));
        while honest.cars[0].laps.done == 0 {
            let (car, track) = (&cutter.cars[0], cutter.track());
            let goal = track
                .road
                .node_at(track.checkpoint_after(car.progress) + 1.0)
                .at;
            cutter.step(&[toward(goal - car.at)]);
            let car = &honest.cars[0];
            honest.step(&[toward(track.road.node_at(car.progress + 5.0).at - car.at)]);
        }
        assert!(
            cutter.cars[0].progress < honest.cars[0].progress - 10.0,
            "{layout}"
        );
    }
}

#[test]
fn a_car_that_skips_a_checkpoint_is_towed_back_before_it() {
    let track = Track::get(ORCHARD);
    let checkpoint = track.checkpoints[4];
    let mut race = racing_at(ORCHARD, &[checkpoint + 15.0]);
    race.cars[0].progress = checkpoint - 10.0;
    race.step(&[Input::default()]);
    assert!(race.is_towed(0));
    while race.is_towed(0) {
        race.step(&[Input::default()]);
    }
    assert!((track.locate(race.cars[0].at).along - (checkpoint - 10.0)).abs() < 1.0);
}

#[test]
fn crossing_the_line_backwards_and_forwards_is_no_lap() {
    let mut race = race(ORCHARD, 1, 0);
    for _ in 0..20 * SECOND {
        let car = &race.cars[0];
        race.step(&[toward(race.track().road.node_at(0.0).at - car.at)]);
    }
    assert_eq!(race.cars[0].laps.done, 0);
}

#[test]
fn every_road_is_clear_and_no_checkpoint_is_bypassed() {
    for track in ALL_LAYOUTS.map(Track::get) {
        let [start, end] = track.short_cut_span;
        assert!(track.checkpoints.is_sorted() && track.checkpoint_after(start) > end);
        for (index, node) in track.road.nodes.iter().enumerate() {
            let spot = track.locate(node.beside(2.0));
            assert!(
                spot.outside < 0.0 && spot.surface != Surface::Pit,
                "node {index}"
            );
        }
    }
}
