//! No seat and no side of the field is better than another.

use super::*;

#[test]
fn everyone_starts_as_far_from_the_lava_and_from_their_neighbour() {
    for seats in 2..=MAX_SEATS {
        let round = Arena::new(&Setup::new(seats, 1));
        let lengths = |seat: usize| {
            let at = round.discs[seat].at;
            [
                at.length(),
                (round.nearest_rival(seat).unwrap().at - at).length(),
            ]
        };
        for seat in 1..seats {
            let mut pairs = lengths(0).into_iter().zip(lengths(seat));
            assert!(
                pairs.all(|(a, b)| a.abs_diff(b) < 40),
                "seat {seat} of {seats}"
            );
        }
    }
}

#[test]
fn the_same_play_from_reversed_seats_is_the_same_round() {
    for seats in 2..=MAX_SEATS {
        let mut round = Arena::new(&Setup::new(seats, 7));
        let mut reversed = round.clone();
        reversed.discs.reverse();
        while round.outcome().is_none() {
            let mut inputs = mixed_inputs(&round);
            round.step(&inputs);
            inputs.reverse();
            reversed.step(&inputs);
            for (disc, twin) in round.discs.iter().zip(reversed.discs.iter().rev()) {
                assert_eq!(
                    (disc.at, disc.health, disc.kills),
                    (twin.at, twin.health, twin.kills)
                );
            }
        }
    }
}

#[test]
fn two_who_mirror_each_other_to_the_end_draw() {
    for seed in 0..10 {
        let mut round = Arena::new(&Setup::new(2, seed));
        let middle = round.island.middle();
        let mirror = |aim: Aim| match aim.place() {
            Some(place) => Aim::at(middle * 2 - place),
            None => Aim::along(-aim.seen_from(middle)),
        };
        while round.outcome().is_none() {
            // Rounding an aim a second time may change it, so both sides get a rounded one.
            let Input {
                steer: Steer::Toward(vector),
                press,
                ..
            } = mixed_inputs(&round)[0]
            else {
                round.step(&[]);
                continue;
            };
            let input = |turn: &dyn Fn(Aim) -> Aim| {
                Input::new(
                    Steer::Toward(turn(vector)),
                    press.map(|press| match press {
                        Press::Button(button, aim) => Press::Button(button, aim.map(turn)),
                        _ => press,
                    }),
                )
            };
            let straight = |aim: Aim| {
                aim.place()
                    .map_or(Aim::along(aim.seen_from(middle)), Aim::at)
            };
            round.step(&[input(&straight), input(&mirror)]);
            assert_eq!(round.discs[0].at, -round.discs[1].at, "seed {seed}");
        }
        assert_eq!(round.outcome(), Some(Outcome::Draw));
    }
}
