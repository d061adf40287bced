//! That seats decide nothing, and that a peer can hand over only a valid state.

use parlor_sdk::testing::{assert_refused, assert_seats_decide_nothing, state_bytes};

use super::*;
use crate::food::MAX_FOOD;

#[test]
fn swapping_seats_changes_nobodys_result() {
    assert_seats_decide_nothing::<Snake>(|round| round.snakes.reverse());
}

#[test]
fn a_damaged_state_is_refused() {
    assert_refused::<Snake>(&[
        ("no cells", |round| round.snakes[0].cells.clear()),
        ("a snake in pieces", |round| {
            round.snakes[0].cells[1] = cell(10, 10)
        }),
        ("a snake off the field", |round| {
            round.snakes[0] = straight(21, 5, Right, 4)
        }),
        ("a knot", |round| {
            round.snakes[0] = lying(&[(5, 5), (6, 5), (5, 5), (6, 5)])
        }),
        ("one snake on another", |round| {
            round.snakes[0] = round.snakes[1].clone()
        }),
        ("endless turns", |round| {
            round.snakes[0].turns.extend([Up; 4])
        }),
        ("a stalled step", |round| round.phase = 0),
        ("an unknown speed", |round| round.field.step_ticks = 200),
        ("a team winning where there are none", |round| {
            round.ending.decide(Outcome::Team(parlor_sdk::Team::new(0)))
        }),
        ("a huge field", |round| round.field.side = i8::MAX),
        ("walls outside the field", |round| round.field.closed = -1),
        ("walls that never close", |round| {
            round.field.closes_in = None
        }),
        ("food off the field", |round| {
            round.put_food(-1, 0, FoodKind::Apple)
        }),
        ("a glut", |round| {
            round.food_supply.food = vec![round.food_supply.food[0]; MAX_FOOD + 1]
        }),
        ("a stranger winning", |round| {
            round.ending.decide(Outcome::Winner(2))
        }),
    ]);
}

#[test]
fn the_largest_valid_state_takes_under_half_a_snapshot() {
    let to_and_fro =
        Cell::all(29, 29).map(|at| (if at.y % 2 == 0 { at.x } else { 28 - at.x }, at.y));
    let giant = Body {
        dead_for: Some(0),
        ..lying(&to_and_fro.collect::<Vec<_>>())
    };
    let mut round = scene([(); 8].map(|()| giant.clone()));
    round.food_supply.food = vec![round.food_supply.food[0]; MAX_FOOD];
    assert!(state_bytes(&round, 8) < 16 * 1024);
}
