//! What a bot must get right. The tournament test checks who beats whom.

use super::*;

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

#[test]
fn a_bot_that_nobody_pushes_stays_off_the_lava_while_there_is_room() {
    for (seed, level) in (0..30).zip(LEVELS.into_iter().cycle()) {
        let mut round = Arena::new(&Setup::new(2, seed));
        while round.island.radius() > 2 * UNIT {
            // It has fireballs to dodge, but none lands.
            round.step(&[round.bot(0, level).steer.into(), round.bot(1, Level::Hard)]);
            round
                .discs
                .iter_mut()
                .for_each(|disc| (disc.slide, disc.health) = (Point::default(), FULL_HEALTH));
            assert!(
                round.island.has_floor_at(round.discs[0].at),
                "seed {seed}, tick {}",
                round.ticks
            );
        }
    }
}

#[test]
fn a_bot_in_the_lava_comes_back() {
    for level in LEVELS {
        let mut round = standing_at(&[(7.5, 7.5), (-4.0, 0.0)]);
        (0..2 * SECOND).for_each(|_| round.step(&[round.bot(0, level)]));
        assert!(round.island.has_floor_at(round.discs[0].at), "{level:?}");
    }
}

#[test]
fn a_hard_bot_hits_a_rival_who_walks_across_its_line() {
    let mut round = standing_at(&[(-3.0, 0.0), (3.0, -3.0)]);
    round.ticks = SECOND;
    for _ in 0..SECOND {
        let shot = Input::new(Steer::Idle, round.bot(0, Level::Hard).press);
        round.step(&[shot, Steer::Toward(toward(Dir::Down)).into()]);
    }
    assert_eq!(round.percent(1), 91);
}

/// The health of the shooter and of a hard bot, after a shot at it from `distance`.
fn shot_at_a_hard_bot(distance: f32, seed: u64) -> [u16; 2] {
    let mut round = standing_at(&[(3.0 - distance, 0.0), (3.0, 0.0)]);
    round.seed = seed;
    round.step(&[fire(Dir::Right)]);
    // It stands in the path until it can have seen the shot.
    round.wait(8);
    for _ in 0..SECOND * 3 / 5 {
        round.step(&[Input::default(), round.bot(1, Level::Hard)]);
    }
    [round.percent(0), round.percent(1)]
}

#[test]
fn a_hard_bot_always_steps_aside_from_a_long_shot() {
    for seed in 0..50 {
        assert_eq!(shot_at_a_hard_bot(8.0, seed), [100, 100], "seed {seed}");
    }
}

#[test]
fn a_hard_bot_sends_back_most_shots_that_are_too_near_to_dodge() {
    let returned = (0..100)
        .filter(|seed| shot_at_a_hard_bot(3.5, *seed) == [91, 100])
        .count();
    assert!((80..100).contains(&returned), "{returned} of 100");
}
