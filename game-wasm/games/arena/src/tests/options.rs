//! Knock-back, how fast the floor shrinks, and quick spells.

use super::*;
use crate::options::{KNOCK_BACK, QUICK_SPELLS, SHRINKING};

#[test]
fn a_hit_slides_a_disc_as_far_as_the_knock_back_says() {
    for (knock_back, distance) in [(0, 1.5), (1, 2.5), (2, 4.0)] {
        let setup = Setup::new(2, 0).with_option(KNOCK_BACK, knock_back);
        let mut round = standing_with(setup, &[(-3.0, 0.0), (0.0, 0.0)]);
        round.step(&[fire(Dir::Right)]);
        round.wait(3 * SECOND);
        // Each tick of a slide rounds down.
        round.assert_at(1, distance - 0.15, 0.0);
    }
}

#[test]
fn the_floor_is_gone_at_the_chosen_time_and_soon_in_a_hurry() {
    for (shrinking, seconds) in [(0, 120), (1, 75), (2, 35)] {
        let ticks_to_vanish = |is_hurried| {
            let mut island = Island::new(&Setup::new(8, 0).with_option(SHRINKING, shrinking));
            (1..).find(|_| {
                island.tick();
                if is_hurried {
                    island.hurry();
                }
                island.radius() == 0
            })
        };
        assert_eq!(ticks_to_vanish(false), Some(seconds * SECOND));
        assert!(ticks_to_vanish(true) < Some(18 * SECOND));
    }
}

#[test]
fn quick_spells_fire_twice_as_often_and_shield_for_as_long() {
    for (quick, shots) in [(0, 3), (1, 6)] {
        let setup = Setup::new(2, 0).with_option(QUICK_SPELLS, quick);
        let mut round = standing_with(setup, &[(-3.0, 0.0), (3.0, 0.0)]);
        let (mut fired, mut shielded) = (0, 0);
        for tick in 0..5 * SECOND {
            let shield = if tick == 0 {
                cast(Spell::Shield, None)
            } else {
                Input::default()
            };
            round.step(&[fire(Dir::Up), shield]);
            fired += round.fireballs.iter().filter(|ball| ball.age == 1).count();
            shielded += u16::from(round.discs[1].is_shielded());
        }
        assert_eq!((fired, shielded), (shots, SHIELD_TICKS));
    }
}
