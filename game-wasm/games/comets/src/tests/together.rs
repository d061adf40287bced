//! What takes two players, and what a lone one gets instead.

use super::*;

/// The ticks until the first ship, which is down, flies again.
fn ticks_to_revive(game: &mut Comets) -> u16 {
    game.ships[0].down = Some(0);
    while !game.ships[0].is_flying() {
        game.run(1, &[]);
        assert!(game.ticks <= 12 * SECOND);
    }
    game.ticks
}

#[test]
fn a_friend_who_stays_close_revives_a_ship_in_a_second() {
    let mut near = ships_at(&[(5.0, 0.0), (6.8, 0.0)]);
    let mut far = ships_at(&[(5.0, 0.0), (7.2, 0.0)]);

    assert_eq!(ticks_to_revive(&mut near), SECOND);
    assert_eq!(ticks_to_revive(&mut far), 12 * SECOND);
    assert_eq!([near.score(1), far.score(1)], [10, 0]);
}

#[test]
fn with_nobody_to_help_a_ship_is_down_for_three_seconds() {
    let mut both = ships_at(&[(5.0, 0.0), (-5.0, 0.0)]);
    both.ships[1].down = Some(0);

    assert_eq!(ticks_to_revive(&mut both), 3 * SECOND);
    assert_eq!(ticks_to_revive(&mut ships_at(&[(5.0, 0.0)])), 3 * SECOND);
}

#[test]
fn a_ship_that_is_down_creeps_and_cant_fire() {
    let mut game = ships_at(&[(5.0, 0.0), (-5.0, 0.0)]);
    game.ships[0].down = Some(0);

    game.run(SECOND, &[fly(0.0, 1.0).with_held(FIRE, true)]);

    assert!((1.0..1.3).contains(&game.ships[0].at.y) && game.shots.is_empty());
}

#[test]
fn a_shield_yields_only_to_two_at_once() {
    let mut game = ships_at(&[(7.0, 2.5), (7.0, -2.5)]);
    game.add(Kind::Shielded, 9.0, 0.0);

    game.run(SECOND / 2, &[fire()]);
    game.run(SECOND + 10, &[]);
    game.run(SECOND / 2, &[Input::default(), fire()]);
    assert!(game.comets[1].gunners() != 0 && !game.is_hurt(1));

    game.run(2 * SECOND, &[fire(), fire()]);
    assert_eq!(game.kinds(), []);
}

#[test]
fn a_lone_players_drone_is_the_second_gunner() {
    let mut game = ships_at(&[(7.0, 2.5)]);
    game.add(Kind::Shielded, 9.0, 0.0);

    game.run(2 * SECOND, &[fire()]);

    assert_eq!(game.kinds(), []);
}

#[test]
fn a_gun_prefers_a_shield_only_when_a_friend_can_reach_it_too() {
    for (friend_x, kind) in [(7.0, Kind::Shielded), (-7.0, Kind::Large)] {
        let mut game = ships_at(&[(6.0, 2.5), (friend_x, -2.5)]);
        game.add(Kind::Shielded, 7.0, 0.0);
        game.add(Kind::Large, 6.0, 5.5);

        assert_eq!(game.target(0).unwrap().kind, kind);
    }
}

#[test]
fn one_of_two_players_cant_take_the_giant_below_three_quarters() {
    let mut game = ships_at(&[(6.0, 3.0), (-5.0, 0.0)]);
    game.add(Kind::Giant, 8.0, 0.0);
    let three_quarters = game.comets[1].health * 3 / 4;
    game.comets[1].health = three_quarters + 3;

    game.run(2 * SECOND, &[fire()]);

    assert_eq!(game.comets[1].health, three_quarters);
}
