//! Moving and turning, by people and by bots.

use super::*;

/// A lone snake that has just entered (5, 8), heading right.
fn under_way() -> Snake {
    let mut round = scene([straight(4, 8, Right, 4)]);
    round.wait(1);
    round
}

fn next_cells<const STEPS: usize>(round: &mut Snake) -> [(i8, i8); STEPS] {
    std::array::from_fn(|_| {
        round.wait_steps(1);
        (round.head().x, round.head().y)
    })
}

#[test]
fn a_snake_glides_seven_and_a_half_cells_a_second() {
    let mut round = scene([straight(4, 8, Right, 4)]);
    for _ in 0..60 {
        let before = round.position(0).unwrap();
        round.wait(1);
        let moved = round.position(0).unwrap() - before;
        assert!((moved.x - 7.5 / 60.0).abs() < 1e-4 && moved.y == 0.0);
    }
}

#[test]
fn up_then_left_within_one_cell_is_two_turns_on_two_cells() {
    let mut round = under_way();
    round.press(&[Up, Left]);
    assert_eq!(next_cells(&mut round), [(5, 7), (4, 7), (3, 7)]);
    assert_eq!(round.alive(), [0]);
}

#[test]
fn three_turns_queue_and_a_fourth_is_dropped() {
    let mut round = under_way();
    round.press(&[Up, Right, Down, Right]);
    assert_eq!(next_cells(&mut round), [(5, 7), (6, 7), (6, 8), (6, 9)]);
}

#[test]
fn a_turn_that_repeats_or_reverses_the_last_queued_one_is_ignored() {
    let mut round = under_way();
    round.press(&[Left, Right, Up, Up, Down, Right]);
    assert_eq!(next_cells(&mut round), [(5, 7), (6, 7), (7, 7)]);
}

#[test]
fn a_turn_on_the_tick_of_a_step_counts_for_that_step() {
    let mut round = scene([straight(4, 8, Right, 4)]);
    round.press(&[Down]);
    assert_eq!(round.head(), cell(4, 9));
}

/// A snake whose body and the top wall make a pocket of two cells to the left of its head, with an
/// apple in the pocket. Its body goes on along `tail`.
fn beside_a_pocket(tail: impl IntoIterator<Item = (i8, i8)>) -> Snake {
    let coil = [(5, 0), (5, 1), (4, 1), (3, 1), (2, 1), (2, 0), (1, 0)];
    let mut round = scene([lying(&Vec::from_iter(coil.into_iter().chain(tail)))]);
    round.put_food(4, 0, FoodKind::Apple);
    round
}

#[test]
fn no_bot_follows_an_apple_into_a_dead_end() {
    let tail = (1..12).map(|y| (1, y));
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let mut round = beside_a_pocket(tail.clone());
        round.bots_step(level);
        assert_eq!(round.head(), cell(6, 0), "{level:?}");
    }
}

#[test]
fn a_bot_knows_that_its_tail_will_wait_if_it_eats() {
    // The tail would open it just in time, but for the apple.
    let mut round = beside_a_pocket([(0, 0)]);
    (0..4).for_each(|_| round.bots_step(Level::Hard));
    assert_eq!(round.alive(), [0]);
}

#[test]
fn a_hard_bot_avoids_a_head_on_that_it_would_lose() {
    let mut round = scene([straight(8, 8, Right, 4), straight(10, 8, Left, 6)]);
    round.put_food(9, 8, FoodKind::Apple);
    round.bots_step(Level::Hard);
    assert_eq!(round.alive(), [0, 1]);
    assert_eq!(round.head().x, 8);
}
