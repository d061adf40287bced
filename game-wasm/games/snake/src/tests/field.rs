//! The field's size, its layouts and its closing walls.

use parlor_sdk::last_standing::END_DELAY_TICKS;
use parlor_sdk::testing;

use super::*;
use crate::field::{Cells, WARNING_STEPS};

#[test]
fn the_field_grows_with_the_number_of_players() {
    let width = |seats| Snake::new(&Setup::new(seats, 0)).size().x;
    assert!([1, 2, 4, 6, 8].map(width).is_sorted_by(|a, b| a < b));
}

#[test]
fn every_layout_comes_up() {
    let layouts: Vec<_> = (0..40)
        .map(|seed| Snake::new(&Setup::new(2, seed)).field.layout)
        .collect();
    assert!(Layout::ALL.iter().all(|layout| layouts.contains(layout)));
}

#[test]
fn every_layout_is_in_one_piece_and_alike_from_every_side_with_a_clear_first_second() {
    for (seats, layout) in (2..=8).flat_map(|seats| Layout::ALL.map(|layout| (seats, layout))) {
        let mut round = Snake::new(&Setup::new(seats, 0));
        round.field.layout = layout;
        let (field, floor) = (&round.field, round.field.floor());
        assert_eq!(field.obstacles().is_empty(), layout == Layout::Open);
        assert_eq!(floor, floor.iter().map(|at| field.turned(at, 1)).collect());

        let mut reached = Cells::only(round.head());
        while reached.flood(&floor) {}
        assert_eq!(reached, floor, "{layout:?} for {seats}");

        round.wait_steps(8);
        assert_eq!(round.alive().len(), seats, "{layout:?} for {seats}");
    }
}

#[test]
fn the_walls_first_close_after_45_seconds_and_warn_for_two() {
    let mut field = Snake::new(&Setup::new(2, 0)).field;
    let (mut steps, mut warned) = (1, 0);
    while !field.close_in() {
        steps += 1;
        warned += u16::from(field.warning().is_some());
    }
    let seconds = |steps: u16| steps * u16::from(STEP_TICKS) / 60;
    assert_eq!((steps, warned), (338, WARNING_STEPS));
    assert_eq!((seconds(steps), seconds(warned), field.closed), (45, 2, 1));
}

#[test]
fn a_closing_ring_takes_the_heads_and_the_food_in_it_but_spares_a_tail() {
    let leaving = lying(&[(10, 1), (10, 0), (11, 0), (12, 0)]);
    let mut round = scene([straight(5, 0, Right, 4), leaving, straight(9, 9, Up, 4)]);
    round.field.closes_in = Some(1);
    round.wait_steps(1);
    assert_eq!(round.alive(), [1, 2]);
    assert!((round.food_supply.cells() - round.field.inside(1)).is_empty());
}

#[test]
fn a_hurried_field_closes_a_ring_a_second() {
    let mut round = Snake::new(&Setup::new(4, 0));
    for _ in 0..21 {
        round.hurry();
        round.bots_step(Level::Hard);
    }
    assert_eq!(round.field.closed, 3);
}

#[test]
fn the_largest_field_shuts_in_time_to_end_a_cups_round() {
    let mut field = Snake::new(&testing::in_cup(Setup::new(8, 0))).field;
    let ticks = testing::CUP_TICKS - u32::from(END_DELAY_TICKS);

    (0..ticks / u32::from(field.step_ticks)).for_each(|_| _ = field.close_in());

    assert!(field.floor().is_empty());
}
