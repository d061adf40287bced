//! Finding items, and what each does.

use super::*;

#[test]
fn an_item_survives_the_blast_that_reveals_it_but_not_the_next() {
    let mut round = scene(&[]);
    round.put(2, 0, Tile::Crate(Some(Item::Kick)));
    round.plant(0, 0, 1);
    round.plant(4, 0, FLAME_TICKS / 2);
    round.wait(FLAME_TICKS * 2);
    assert_eq!(round.tile(2, 0), Tile::Item(Item::Kick));
    round.plant(0, 0, 1);
    round.wait(1);
    assert_eq!(round.tile(2, 0), Tile::Floor);
}

#[test]
fn a_bomb_item_gives_a_second_bomb_and_a_flame_item_a_third_tile() {
    let mut round = scene(&[(0, 0)]);
    round.put(1, 0, Tile::Item(Item::Bomb));
    round.put(2, 0, Tile::Item(Item::Flame));
    round.play(&[hold(Right)], 32);
    for _ in 0..3 {
        round.play(&[BOMB], 1);
        round.play(&[hold(Right)], 16);
    }
    assert_eq!(round.bomb_cells(), [(2, 0), (3, 0)]);
    round.play(&[hold(Right)], 100);
    assert!(round.is_burning(cell(2, 3)) && !round.is_burning(cell(2, 4)));
}

#[test]
fn items_stop_counting_at_their_limits() {
    let mut round = scene(&[(0, 0)]);
    for item in [Item::Bomb, Item::Flame].repeat(20) {
        round.put(0, 0, Tile::Item(item));
        round.wait(1);
    }
    assert_eq!((round.players[0].bombs, round.players[0].range), (6, 8));
}

#[test]
fn two_who_reach_an_item_together_both_get_it() {
    let mut round = scene(&[(0, 0), (2, 0)]);
    round.put(1, 0, Tile::Item(Item::Kick));
    round.play(&[hold(Right), hold(Left)], 16);
    assert!(round.players[0].can_kick && round.players[1].can_kick);
    assert_eq!(round.tile(1, 0), Tile::Floor);
}

/// Players who can kick, and bombs with a full fuse, along the top row.
fn with_kickers(players: &[(i8, i8)], bombs: &[i8]) -> Bomber {
    let mut round = scene(players);
    round
        .players
        .iter_mut()
        .for_each(|player| player.collect(Item::Kick));
    bombs.iter().for_each(|x| round.plant(*x, 0, FUSE_TICKS));
    round
}

#[test]
fn a_kicked_bomb_rolls_until_a_wall_a_crate_a_bomb_or_a_player() {
    let mut crated = with_kickers(&[(0, 0)], &[1]);
    crated.put(6, 0, Tile::Crate(None));
    for (mut round, end) in [
        (with_kickers(&[(0, 0)], &[1]), 12),
        (crated, 5),
        (with_kickers(&[(0, 0)], &[1, 7]), 6),
        (with_kickers(&[(0, 0), (8, 0)], &[1]), 7),
    ] {
        round.play(&[hold(Right)], 1);
        round.wait(80);
        assert_eq!(
            (round.bombs[0].cell.x, round.bombs[0].motion),
            (end, Motion::Resting)
        );
    }
}

#[test]
fn without_the_item_a_bomb_does_not_budge() {
    let mut round = scene(&[(0, 0)]);
    round.plant(1, 0, FUSE_TICKS);
    round.play(&[hold(Right)], 30);
    assert_eq!(round.bomb_cells(), [(1, 0)]);
}

#[test]
fn a_bomb_kicked_two_ways_at_once_stays() {
    let mut round = with_kickers(&[(1, 0), (2, 1)], &[2]);
    round.play(&[hold(Right), hold(Up)], 30);
    assert_eq!(round.bomb_cells(), [(2, 0)]);
}

#[test]
fn two_bombs_that_roll_at_one_tile_both_stop_short() {
    let mut round = with_kickers(&[(0, 0), (8, 0)], &[1, 7]);
    round.play(&[hold(Right), hold(Left)], 1);
    round.wait(60);
    assert_eq!(round.bomb_cells(), [(3, 0), (5, 0)]);
}

#[test]
fn a_bomb_that_rolls_into_a_flame_goes_off() {
    let mut round = with_kickers(&[(0, 0)], &[1]);
    round.plant(4, 2, 1);
    round.play(&[hold(Right)], 1);
    round.wait(15);
    assert_eq!((round.bombs.len(), round.blasts[1].cell), (0, cell(4, 0)));
}
