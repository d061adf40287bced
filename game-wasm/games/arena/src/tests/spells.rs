//! Fireball, blink and shield.

use super::*;

#[test]
fn a_fireball_flies_at_the_cursor_at_four_times_walking_speed_for_just_over_a_second() {
    let mut round = standing_at(&[(-4.0, -4.0), (5.0, 0.0)]);
    round.step(&[cast(Spell::Fire, Some(round.aim_at(-1.0, 0.0)))]);
    let start = round.fireballs[0].at;
    round.wait(SECOND);
    let flight = Vec2::from(round.fireballs[0].at - start);
    assert!((flight - vec2(7.2, 9.6)).length() < 0.1, "{flight:?}");

    round.wait(SECOND / 10);
    assert!(round.fireballs.is_empty());
}

#[test]
fn a_hit_takes_9_percent_and_pushes_the_hurt_farther() {
    for (percent, distance) in [(100, 2.35), (50, 4.85)] {
        let mut round = standing_at(&[(-4.0, 0.0), (-1.0, 0.0)]);
        round.discs[1].health = FULL_HEALTH / 100 * percent;
        round.step(&[fire(Dir::Right)]);
        round.wait(3 * SECOND);
        assert_eq!([round.percent(0), round.percent(1)], [100, percent - 9]);
        round.assert_at(1, distance - 1.0, 0.0);
    }
}

#[test]
fn a_fireball_recharges_in_100_ticks_and_only_a_slightly_early_press_is_kept() {
    for (pressed_at, is_kept) in [(80, false), (92, true)] {
        let mut round = standing_at(&[(0.0, 0.0), (4.0, 0.0)]);
        round.step(&[fire(Dir::Up)]);
        assert_eq!(round.recharge(0, 0), 1.0);
        round.wait(pressed_at - 1);
        round.step(&[fire(Dir::Up)]);
        round.wait(99 - pressed_at);
        assert!(round.fireballs.is_empty());

        round.wait(1);
        assert_eq!(round.fireballs.len(), usize::from(is_kept));
        assert_eq!(round.recharge(0, 0), f32::from(is_kept));
    }
}

#[test]
fn a_shot_with_no_aim_goes_at_the_nearest_rival_who_is_still_in() {
    let mut round = standing_at(&[(0.0, 1.0), (5.0, 0.0), (-1.0, -2.0), (0.0, 3.0)]);
    round.discs[3].health = 0;
    round.step(&[cast(Spell::Fire, None)]);
    round.wait(SECOND);
    assert_eq!([round.percent(1), round.percent(2)], [100, 91]);
}

#[test]
fn fireballs_that_meet_put_each_other_out() {
    let mut round = standing_at(&[(-4.0, 0.0), (4.0, 0.0)]);
    round.step(&[fire(Dir::Right), fire(Dir::Left)]);
    round.wait(SECOND);
    assert_eq!([round.percent(0), round.percent(1)], [100, 100]);
}

#[test]
fn a_fireball_that_reaches_two_discs_at_once_hits_both() {
    let mut round = standing_at(&[(-4.0, 0.0), (0.0, 0.65), (0.0, -0.65)]);
    round.step(&[fire(Dir::Right)]);
    round.wait(SECOND);
    assert_eq!([round.percent(1), round.percent(2)], [91, 91]);
}

#[test]
fn a_blink_goes_to_the_cursor_or_as_far_as_it_can_and_cancels_a_slide() {
    for (cursor, landing) in [(2.0, 2.0), (20.0, 4.5)] {
        let mut round = standing_at(&[(0.0, 0.0), (-4.0, 0.0)]);
        round.discs[0].slide = point(0.3, 0.0);
        round.step(&[cast(Spell::Blink, Some(round.aim_at(0.0, cursor)))]);
        round.wait(SECOND);
        round.assert_at(0, 0.0, landing);
    }
}

#[test]
fn a_blink_with_no_aim_follows_the_walk_unless_that_ends_in_lava() {
    for (dir, landing) in [(Dir::Left, -1.5), (Dir::Right, 0.0)] {
        let mut round = standing_at(&[(3.0, 0.0), (0.0, 4.0)]);
        round.step(&[Input::new(
            Steer::Toward(toward(dir)),
            cast(Spell::Blink, None).press,
        )]);
        round.assert_at(0, landing, 0.0);
    }
}

#[test]
fn two_who_blink_to_one_spot_part_again() {
    let mut round = standing_at(&[(-3.0, 0.0), (3.0, 0.0)]);
    round.step(&[cast(Spell::Blink, None); 2]);
    round.assert_at(0, -0.6, 0.0);
    round.assert_at(1, 0.6, 0.0);
}

#[test]
fn a_shield_sends_a_fireball_back_and_takes_the_kill() {
    let mut round = standing_at(&[(-3.0, 0.0), (3.0, 0.0)]);
    round.discs[0].health = 1;
    round.step(&[fire(Dir::Right), cast(Spell::Shield, None)]);
    round.wait(2 * SECOND);
    assert_eq!(
        (round.outcome(), round.percent(1), round.score(1)),
        (Some(Outcome::Winner(1)), 100, 1)
    );
}

#[test]
fn a_shield_raised_too_soon_has_gone_and_none_keeps_out_lava() {
    let mut round = standing_at(&[(-3.0, 0.0), (0.0, 0.0), (0.0, 8.0)]);
    round.step(&[
        Input::default(),
        cast(Spell::Shield, None),
        cast(Spell::Shield, None),
    ]);
    round.wait(u32::from(SHIELD_TICKS) - 1);
    assert_eq!(round.percent(2), 90);

    round.step(&[fire(Dir::Right)]);
    round.wait(SECOND);
    assert_eq!(round.percent(1), 91);
}
