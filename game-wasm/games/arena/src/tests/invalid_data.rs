//! Inputs and states that only a modified client would send.

use super::*;

#[test]
fn a_click_far_off_the_field_walks_to_its_edge_and_unknown_inputs_do_nothing() {
    let mut round = standing_at(&[(4.0, 4.0), (-4.0, 0.0)]);
    let far = Aim::at(Point::new(i32::MAX, i32::MAX));
    let odd = Input::new(
        Steer::Held(Dir::Up, None),
        Some(Press::Button(200, Some(far))),
    );
    round.step(&[Steer::Toward(far).into(), odd]);
    round.wait(3 * SECOND);
    round.assert_at(0, 7.9, 7.9);
    assert_eq!(round.discs[1], Disc::new(point(-4.0, 0.0)));
}

#[test]
fn a_state_that_would_break_the_rules_is_refused() {
    let damages: [fn(&mut Arena); 10] = [
        |round| round.discs[0].at.x = i32::MIN,
        |round| round.discs[0].goal = Some(Point::new(0, i32::MAX)),
        |round| round.discs[0].slide.y = i32::MAX,
        |round| round.discs[0].health = u16::MAX,
        |round| round.discs.clear(),
        |round| round.knock_back_percent = u8::MAX,
        |round| round.island.age = u16::MAX,
        |round| round.fireballs[0].owner = 8,
        |round| round.fireballs[0].flown = u8::MAX,
        |round| round.fireballs = round.fireballs.repeat(5),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut round = standing_at(&[(-3.0, 0.0), (3.0, 0.0)]);
        round.step(&[fire(Dir::Up)]);
        damage(&mut round);
        assert!(!round.is_valid(2), "damage {index}");
    }
}

#[test]
fn any_state_that_is_accepted_plays_on_and_stays_acceptable() {
    for seed in 0..300 {
        let (mut round, mut rng) = (Arena::new(&Setup::new(MAX_SEATS, seed)), Rng::new(seed));
        let mut extreme = |limit: i32| {
            let mut part = || *rng.pick(&[-limit, -1, 0, 1, limit]).unwrap();
            Point::new(part(), part())
        };
        let half_width = round.island.half_width();
        (round.ticks, round.island.age) = (
            u32::MAX - 9,
            [0, round.island.last_age()][seed as usize % 2],
        );
        for (seat, disc) in round.discs.iter_mut().enumerate() {
            (disc.at, disc.goal) = (extreme(half_width), Some(extreme(half_width)));
            (disc.facing, disc.slide) = (extreme(UNIT), extreme(UNIT / 2));
            (disc.hit_by, disc.flash, disc.kills) = (u8::MAX, u8::MAX, u8::MAX);
            round
                .fireballs
                .extend([Fireball::new(seat, disc); fireball::MAX_PER_SEAT]);
        }
        assert!(round.is_valid(MAX_SEATS), "seed {seed}");
        (0..SECOND).for_each(|_| round.step(&mixed_inputs(&round)));
    }
}
