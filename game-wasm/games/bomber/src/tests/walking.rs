//! Lanes, corners and held keys.

use super::*;
use crate::player::SPEEDS;

#[test]
fn a_player_walks_from_three_and_three_quarter_tiles_a_second_to_six() {
    for (boosts, expected) in [(0, 3.75), (9, 6.0)] {
        let mut round = scene(&[(0, 0)]);
        (0..boosts).for_each(|_| round.players[0].collect(Item::Speed));
        round.play(&[hold(Right)], 60);
        assert!((round.exact_position().0 as f32 / TILE as f32 - expected).abs() < 0.04);
    }
}

#[test]
fn a_held_turn_enters_the_gap_at_any_speed_and_offset_and_stops_sliding_at_its_centre() {
    for speed_level in 0..SPEEDS.len() as u8 {
        for offset in -TILE / 2..=TILE / 2 {
            let mut round = scene(&[(2, 0)]);
            (
                round.players[0].speed_level,
                round.players[0].walker.offset.x,
            ) = (speed_level, offset);
            for _ in 0..20 {
                round.tick(&[hold(Down), IDLE, IDLE], &mut Cues::default());
                assert!(
                    (round.exact_position().0 - 2 * TILE) * offset >= 0,
                    "it overshot"
                );
            }
            let distance = 20 * SPEEDS[usize::from(speed_level)] - offset.abs();
            assert_eq!(round.exact_position(), (2 * TILE, distance));
        }
    }
}

#[test]
fn more_than_half_a_tile_from_a_lane_there_is_no_slide() {
    let mut round = scene(&[(1, 0)]);
    round.players[0].walker.offset.x = TILE / 2;
    round.play(&[hold(Down)], 20);
    assert_eq!(round.exact_position(), (TILE + TILE / 2, 0));
}

#[test]
fn the_newest_key_wins_and_the_other_applies_while_it_is_blocked() {
    let mut round = scene(&[(1, 0)]);
    let both = Steer::Held(Down, Some(Right)).into();
    round.play(&[both], 5);
    assert_eq!(round.exact_position(), (TILE + 5 * SPEEDS[0], 0));
    round.play(&[both], 27);
    assert_eq!(round.players[0].walker.cell, cell(2, 1));
}

#[test]
fn opposite_keys_against_a_wall_do_not_shudder() {
    let mut round = scene(&[(0, 0)]);
    round.play(&[Steer::Held(Left, Some(Right)).into()], 1);
    assert_eq!(round.exact_position(), (0, 0));
}

#[test]
fn whatever_is_solid_stops_a_player_in_the_middle_of_the_tile_before_it() {
    for tile in [Tile::Crate(None), Tile::Block] {
        let mut round = scene(&[(0, 0)]);
        round.put(3, 0, tile);
        round.play(&[hold(Right)], 60);
        assert_eq!(round.exact_position(), (2 * TILE, 0));
    }
}

#[test]
fn a_player_walks_off_their_bomb_but_not_back_on() {
    let mut round = scene(&[(2, 0)]);
    round.play(&[BOMB], 1);
    round.play(&[hold(Right)], 32);
    round.play(&[hold(Left)], 40);
    assert_eq!(round.exact_position(), (3 * TILE, 0));
}

#[test]
fn players_pass_through_each_other() {
    let mut round = scene(&[(0, 0), (2, 0)]);
    round.play(&[hold(Right), hold(Left)], 32);
    let cells = [0, 1].map(|seat| round.players[seat].walker.cell);
    assert_eq!(cells, [cell(2, 0), cell(0, 0)]);
}
