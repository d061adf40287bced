//! Speed, food, and edges that wrap.

use super::*;
use crate::options::{FOOD, SPEED, WRAP};

fn wrapping<const SEATS: usize>(snakes: [Body; SEATS]) -> Snake {
    scene_with(Setup::new(SEATS, 0).with_option(WRAP, 1), snakes)
}

#[test]
fn speed_changes_the_pace_of_the_snakes_and_not_of_the_walls() {
    for (speed, cells) in [(0, 12), (1, 15), (2, 20)] {
        let setup = Setup::new(2, 0)
            .with_option(SPEED, speed)
            .with_option(WRAP, 1);
        let mut round = scene_with(setup, [straight(3, 5, Right, 4), straight(5, 9, Right, 4)]);
        round.wait(120);
        assert_eq!(round.head(), cell((3 + cells) % 21, 5));

        let mut field = Snake::new(&setup).field;
        let steps = (1..).find(|_| field.close_in()).unwrap();
        assert_eq!(steps * u32::from(field.step_ticks) / 60, 45);
    }
}

#[test]
fn there_is_more_food_from_the_start_and_alike_on_every_side() {
    for (food, apples) in [(0, 4), (1, 12), (2, 20)] {
        let round = Snake::new(&Setup::new(4, 0).with_option(FOOD, food));
        let cells = round.food(FoodKind::Apple);
        assert_eq!(cells.len(), apples);
        assert!(
            cells
                .iter()
                .all(|at| cells.contains(&round.field.turned(*at, 1)))
        );
    }
}

#[test]
fn a_snake_that_leaves_by_any_edge_comes_in_at_the_opposite_one() {
    let ways = [
        (Up, (8, 0), (8, 15)),
        (Right, (16, 8), (1, 8)),
        (Down, (8, 16), (8, 1)),
        (Left, (0, 8), (15, 8)),
    ];
    for (heading, from, to) in ways {
        let mut round = wrapping([straight(from.0, from.1, heading, 4)]);
        round.wait_steps(2);
        assert_eq!((round.alive(), round.head()), (vec![0], cell(to.0, to.1)));
    }
}

#[test]
fn a_snake_across_an_edge_is_drawn_in_two_pieces_that_each_run_past_it() {
    let mut round = wrapping([straight(16, 8, Right, 4)]);
    round.wait_steps(2);
    let (snake, field) = (&round.snakes[0], &round.field);
    let pieces: Vec<_> = snake.pieces(field).collect();
    assert_eq!(pieces, [(0, 1), (2, 4)]);
    let [near, far] = [0, 1].map(|index| snake.point(1.5, pieces[index], field).x);
    assert!(
        (near - 0.4).abs() < 0.01 && (far - 17.4).abs() < 0.01,
        "{near}, {far}"
    );
}

#[test]
fn the_longer_snake_wins_head_on_across_an_edge() {
    let mut round = wrapping([straight(20, 5, Right, 4), straight(0, 5, Left, 5)]);
    round.wait_steps(1);
    assert_eq!(round.alive(), [1]);
}

#[test]
fn the_first_closing_ring_ends_the_wrapping() {
    let mut round = wrapping([straight(19, 5, Right, 4), straight(9, 9, Up, 4)]);
    round.field.closes_in = Some(1);
    round.wait_steps(1);
    assert_eq!(round.alive(), [1]);
}

#[test]
fn a_bot_takes_the_short_way_to_food_across_an_edge() {
    let mut round = wrapping([straight(14, 8, Up, 4)]);
    round.food_supply.food.clear();
    round.put_food(1, 8, FoodKind::Apple);
    (0..4).for_each(|_| round.bots_step(Level::Hard));
    assert_eq!((round.head(), round.score(0)), (cell(1, 8), 1));
}
