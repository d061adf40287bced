//! Apples, stars and remains, and the classic game that is played for them.

use super::*;
use crate::food::STAR_STEPS;

/// A snake that goes round a square of four cells in the middle of the classic field.
fn circle(round: &mut Snake, steps: usize) {
    for _ in 0..steps {
        round.press(&[round.snakes[0].heading.turned(1)]);
        round.wait(usize::from(STEP_TICKS) - 1);
    }
}

#[test]
fn food_scores_and_makes_a_snake_grow() {
    for (kind, score, length) in [
        (FoodKind::Apple, 1, 5),
        (FoodKind::Remains(0), 1, 5),
        (FoodKind::Star, 5, 7),
    ] {
        let mut round = scene([straight(4, 8, Right, 4)]);
        round.put_food(5, 8, kind);
        round.wait_steps(6);
        assert_eq!(
            (round.score(0), round.snakes[0].cells.len()),
            (score, length)
        );
        assert!(!round.food(kind).contains(&cell(5, 8)));
    }
}

#[test]
fn an_eaten_apple_is_replaced_on_a_free_cell() {
    let mut round = scene([straight(4, 8, Right, 4)]);
    round.food_supply.food[0].at = cell(5, 8);
    round.wait_steps(1);
    let apples = round.food(FoodKind::Apple);
    assert!(apples.len() == 1 && !round.bodies().has(apples[0]));
}

#[test]
fn of_two_that_reach_an_apple_together_only_the_survivor_eats() {
    let mut round = scene([straight(8, 8, Right, 4), straight(10, 8, Left, 5)]);
    round.put_food(9, 8, FoodKind::Apple);
    round.wait_steps(1);
    assert_eq!([round.score(0), round.score(1)], [0, 1]);
}

#[test]
fn a_star_comes_after_ten_seconds_and_stays_for_six() {
    let mut round = scene([straight(8, 8, Right, 4)]);
    let mut stars_after = |steps| {
        circle(&mut round, steps);
        round.food(FoodKind::Star).len()
    };
    assert_eq!(
        [74, 1, usize::from(STAR_STEPS) - 1, 1].map(&mut stars_after),
        [0, 1, 1, 0]
    );
    assert!((0..75).any(|_| stars_after(1) == 1));
}

#[test]
fn a_dead_snake_leaves_food_on_every_other_cell() {
    let mut round = scene([straight(5, 0, Up, 5), straight(9, 9, Up, 4)]);
    round.wait_steps(1);
    assert_eq!(
        round.food(FoodKind::Remains(0)),
        [0, 2, 4].map(|y| cell(5, y))
    );
}

#[test]
fn alone_the_field_is_open_and_never_closes_and_only_a_crash_ends_it() {
    let layouts = (0..20).map(|seed| Snake::new(&Setup::new(1, seed)).field.layout);
    assert!(layouts.into_iter().all(|layout| layout == Layout::Open));

    let mut round = scene([straight(8, 8, Right, 4)]);
    round.hurry();
    circle(&mut round, 400);
    assert_eq!((round.field.closed, round.outcome()), (0, None));
    round.wait_steps(20);
    assert_eq!(round.outcome(), Some(Outcome::Draw));
}

#[test]
fn a_lone_snake_that_fills_the_field_wins() {
    let to_and_fro =
        Cell::all(17, 17).map(|at| (if at.y % 2 == 0 { at.x } else { 16 - at.x }, at.y));
    let mut round = scene([Body {
        growth: 1,
        ..lying(&to_and_fro.skip(2).collect::<Vec<_>>())
    }]);
    round.food_supply.food[0].at = cell(1, 0);
    round.wait_steps(6);
    assert_eq!(round.outcome(), Some(Outcome::Winner(0)));
}
