//! Fuses, flames, knockouts and revenge.

use parlor_sdk::last_standing::END_DELAY_TICKS;

use super::*;
use crate::bomb::FLIGHT_TICKS;
use crate::player::RISE_TICKS;

#[test]
fn a_first_bomb_waits_two_and_a_half_seconds_and_burns_two_tiles_for_half_a_second() {
    let mut round = scene(&[(4, 0)]);
    round.play(&[BOMB], 1);
    round.play(&[hold(Right)], 148);
    assert_eq!(round.flames(), []);
    round.wait(1);
    let cross = [(2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (4, 1), (4, 2)];
    assert_eq!(round.flames(), cross);
    round.wait(29);
    assert_eq!(round.flames(), cross);
    round.wait(1);
    assert_eq!(round.flames(), []);
}

#[test]
fn a_player_starts_with_one_bomb_and_gets_it_back_when_it_goes_off() {
    let mut round = scene(&[(0, 0)]);
    assert_eq!(round.recharge(0, 0), 0.0);
    let running = Input::new(hold(Right).steer, BOMB.press);
    round.play(&[running], FUSE_TICKS / 2);
    assert_eq!(
        (round.bomb_cells(), round.recharge(0, 0)),
        (vec![(0, 0)], 0.5)
    );
    round.play(&[running], FUSE_TICKS / 2 + 1);
    assert_eq!(round.bomb_cells(), [(9, 0)]);
}

#[test]
fn a_tile_takes_one_bomb_unless_two_are_dropped_at_once() {
    let mut round = scene(&[(2, 0), (2, 0)]);
    let mut at_once = round.clone();
    round.play(&[BOMB], 1);
    round.play(&[IDLE, BOMB], 1);
    at_once.play(&[BOMB, BOMB], 1);
    assert_eq!((round.bombs.len(), at_once.bombs.len()), (1, 2));
}

#[test]
fn a_flame_stops_short_of_a_pillar_and_at_the_first_crate() {
    let mut round = scene(&[]);
    round.put(4, 2, Tile::Crate(None));
    round.put(5, 2, Tile::Crate(None));
    round.plant(3, 2, 1);
    round.wait(1);
    assert_eq!(round.flames(), [(1, 2), (2, 2), (3, 2), (4, 2)]);
    round.wait(FLAME_TICKS);
    assert_eq!(
        [round.tile(4, 2), round.tile(5, 2)],
        [Tile::Floor, Tile::Crate(None)]
    );
}

#[test]
fn a_whole_chain_goes_off_on_one_tick() {
    let mut round = scene(&[]);
    for (x, y, fuse) in [(2, 2, 99), (9, 0, 99), (2, 0, 99), (0, 0, 1)] {
        round.plant(x, y, fuse);
    }
    round.wait(1);
    assert_eq!((round.bomb_cells(), round.blasts.len()), (vec![(9, 0)], 3));
}

#[test]
fn two_flames_on_one_crate_both_stop_there() {
    let mut round = scene(&[]);
    round.put(4, 2, Tile::Crate(None));
    round.plant(3, 2, 1);
    round.plant(4, 1, 1);
    round.wait(1);
    assert!(!round.is_burning(cell(5, 2)) && !round.is_burning(cell(4, 3)));
}

#[test]
fn walking_into_a_dying_flame_kills_and_credits_its_owner() {
    let mut round = scene(&[(3, 0)]);
    round.plant(0, 0, 1);
    round.wait(15);
    assert_eq!(round.dead(), [0_usize; 0]);
    round.play(&[hold(Left)], 10);
    assert_eq!((round.dead(), round.score(2)), (vec![0], 1));
}

#[test]
fn ones_own_bomb_kills_and_scores_nothing() {
    let mut round = scene(&[(0, 0)]);
    round.play(&[BOMB], FUSE_TICKS);
    assert_eq!((round.dead(), round.score(0)), (vec![0], 0));
}

#[test]
fn dying_together_is_a_draw_and_a_tick_later_is_a_win_after_a_pause() {
    for (fuse, outcome) in [(1, Outcome::Draw), (2, Outcome::Winner(1))] {
        let mut round = scene(&[]);
        round.plant(0, 10, 1);
        round.plant(12, 10, fuse);
        round.wait(END_DELAY_TICKS);
        assert_eq!(round.outcome(), None);
        round.wait(1);
        assert_eq!(round.outcome(), Some(outcome));
    }
}

/// The first player has just died, and will be a ghost on the wall left of the third row.
fn with_a_ghost() -> Bomber {
    let mut round = scene(&[(6, 6)]);
    round.players[0].dead_for = Some(0);
    round.players[0].ghost = Walker::new(cell(-1, 2));
    round
}

#[test]
fn the_dead_rise_and_throw_one_bomb_at_a_time_that_can_kill() {
    let mut round = with_a_ghost();
    round.players[0].bombs = 4;
    round.players[1].walker = Walker::new(cell(3, 2));
    round.play(&[BOMB], RISE_TICKS - 1);
    assert_eq!(round.bomb_cells(), []);
    round.play(&[BOMB], FLIGHT_TICKS + FUSE_TICKS - 1);
    assert_eq!((round.bomb_cells(), round.dead()), (vec![(2, 2)], vec![0]));
    round.wait(1);
    assert_eq!((round.dead(), round.score(0)), (vec![0, 1], 1));
}

#[test]
fn a_thrown_bomb_flies_on_to_the_first_free_tile() {
    let mut round = with_a_ghost();
    round.put(2, 2, Tile::Crate(None));
    round.plant(3, 2, FUSE_TICKS);
    round.play(&[BOMB], RISE_TICKS);
    assert_eq!(round.bomb_cells(), [(3, 2), (4, 2)]);
}

#[test]
fn a_ghost_keeps_to_the_wall_and_rounds_its_corners() {
    let mut round = with_a_ghost();
    round.play(&[hold(Right)], RISE_TICKS + 20);
    assert_eq!(round.players[0].ghost.cell, cell(-1, 2));
    round.play(&[Steer::Held(Right, Some(Up)).into()], 200);
    assert_eq!(round.players[0].ghost.cell, cell(13, -1));
}
