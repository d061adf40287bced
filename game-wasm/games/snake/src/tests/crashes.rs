//! Every way to die, alone and at once.

use parlor_sdk::last_standing::END_DELAY_TICKS;

use super::*;

fn survivors<const SEATS: usize>(snakes: [Body; SEATS]) -> Vec<usize> {
    let mut round = scene(snakes);
    round.wait_steps(1);
    round.alive()
}

fn turning(mut snake: Body, turn: Dir) -> Body {
    snake.queue(turn);
    snake
}

#[test]
fn every_wall_kills() {
    for (x, y, heading) in [(8, 0, Up), (16, 8, Right), (8, 16, Down), (0, 8, Left)] {
        assert_eq!(survivors([straight(x, y, heading, 4)]), [0_usize; 0]);
    }
}

#[test]
fn an_obstacle_kills() {
    let mut round = scene([straight(9, 6, Right, 4), straight(9, 2, Right, 4)]);
    round.field.layout = Layout::Cross;
    round.wait_steps(1);
    assert_eq!(round.alive(), [1]);
}

#[test]
fn a_snake_dies_on_its_own_body_but_may_chase_its_tail() {
    let coil = [(5, 5), (6, 5), (6, 6), (5, 6), (4, 6)];
    assert_eq!(survivors([turning(lying(&coil), Down)]), [0_usize; 0]);
    assert_eq!(survivors([turning(lying(&coil[..4]), Down)]), [0]);
}

#[test]
fn running_into_a_rival_kills_however_short_the_rival() {
    assert_eq!(
        survivors([straight(9, 8, Right, 9), straight(10, 7, Up, 4)]),
        [1]
    );
}

#[test]
fn a_rivals_tail_is_safe_unless_the_rival_is_growing() {
    let (chaser, rival) = (straight(9, 8, Right, 4), straight(10, 5, Up, 4));
    assert_eq!(survivors([chaser.clone(), rival.clone()]), [0, 1]);
    assert_eq!(survivors([chaser, Body { growth: 1, ..rival }]), [1]);
}

#[test]
fn head_on_the_longer_wins_and_equals_both_die() {
    // Into one cell from ahead and from the side, and nose to nose.
    for (x, y, heading) in [(10, 8, Left), (9, 9, Up), (9, 8, Left)] {
        let meet = |ours, theirs| {
            survivors([straight(8, 8, Right, ours), straight(x, y, heading, theirs)])
        };
        assert_eq!(meet(5, 4), [0]);
        assert_eq!(meet(4, 5), [1]);
        assert_eq!(meet(5, 5), [0_usize; 0]);
    }
}

#[test]
fn of_three_that_meet_only_one_longer_than_both_others_lives() {
    let meet = |[left, right, below]: [usize; 3]| {
        survivors([
            straight(8, 8, Right, left),
            straight(10, 8, Left, right),
            straight(9, 9, Up, below),
        ])
    };
    assert_eq!(meet([5, 6, 5]), [1]);
    assert_eq!(meet([6, 6, 4]), [0_usize; 0]);
}

#[test]
fn a_snake_still_kills_on_the_step_of_its_own_crash_and_not_after() {
    let at_wall = straight(10, 0, Up, 6);
    let [early, late] = [(9, 2), (8, 4)].map(|(x, y)| straight(x, y, Right, 4));
    let mut round = scene([at_wall, early, late, straight(9, 15, Right, 4)]);
    round.wait_steps(2);
    assert_eq!(round.alive(), [2, 3]);
}

#[test]
fn the_result_waits_for_a_pause_in_which_the_winner_cannot_die() {
    let mut round = scene([straight(5, 0, Up, 4), straight(9, 1, Up, 4)]);
    round.wait(END_DELAY_TICKS.into());
    assert_eq!((round.position(0), round.outcome()), (None, None));
    round.wait(1);
    assert_eq!(round.outcome(), Some(Outcome::Winner(1)));
    assert_eq!(round.alive(), [1]);
}

#[test]
fn dying_together_is_a_draw() {
    let mut round = scene([straight(5, 0, Up, 4), straight(9, 0, Up, 9)]);
    round.wait(usize::from(END_DELAY_TICKS) + 1);
    assert_eq!(round.outcome(), Some(Outcome::Draw));
}
