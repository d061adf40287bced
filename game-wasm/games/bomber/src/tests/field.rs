//! The field as it starts, and the spiral that closes it.

use parlor_sdk::last_standing::END_DELAY_TICKS;
use parlor_sdk::testing;

use super::*;
use crate::bomb::blast::Blast;
use crate::field::{
    Cells,
    spiral::{START_TICKS, WARNING_TICKS},
};

fn fresh_rounds() -> impl Iterator<Item = Bomber> {
    let setups = (2..=8).cycle().zip(0..140);
    setups.map(|(seats, seed)| Bomber::new(&Setup::new(seats, seed)))
}

#[test]
fn the_field_is_13_by_11_for_four_and_larger_for_eight() {
    let fields = [4, 8].map(|seats| Bomber::new(&Setup::new(seats, 0)).field);
    assert_eq!(
        fields.map(|field| (field.width, field.height)),
        [(13, 11), (17, 17)]
    );
}

#[test]
fn every_spawn_has_shelter_from_a_first_bomb_and_is_fenced_off_from_the_others() {
    for round in fresh_rounds() {
        let floor = round.field.iter().filter(|(_, tile)| tile.is_floor());
        let floor: Cells = floor.map(|(at, _)| at).collect();
        for (_, player) in round.living() {
            let mut home = Cells::only(player.walker.cell);
            while home.flood(&floor) {}
            let bomb = Bomb::new(player.walker.cell, 0, player.range);
            assert!(!(home - Blast::of(&bomb, &round.field, &Cells::NONE).cells()).is_empty());
            assert_eq!(
                round
                    .living()
                    .filter(|(_, p)| home.has(p.walker.cell))
                    .count(),
                1
            );
        }
    }
}

#[test]
fn about_three_crates_in_ten_hold_an_item_and_every_field_has_every_kind() {
    let (mut crates, mut stocked) = (0, 0);
    for Bomber { field, .. } in fresh_rounds() {
        for item in [Item::Bomb, Item::Flame, Item::Speed, Item::Kick] {
            assert!(tiles(&field).contains(&Tile::Crate(Some(item))));
        }
        for tile in tiles(&field) {
            crates += u32::from(matches!(tile, Tile::Crate(_)));
            stocked += u32::from(matches!(tile, Tile::Crate(Some(_))));
        }
    }
    assert!((28..=32).contains(&(100 * stocked / crates)));
}

#[test]
fn every_block_casts_its_shadow_first_and_the_field_is_full_in_about_a_minute_and_a_half() {
    for seats in [4, 6, 8] {
        let Bomber {
            mut field,
            mut spiral,
            ..
        } = Bomber::new(&Setup::new(seats, 0));
        let mut shadowed = [[0; 17]; 17];
        for _ in 0..95 * 60 {
            let coming = spiral.coming(&field, WARNING_TICKS);
            let coming: Cells = coming.flat_map(|(wave, _)| wave).collect();
            for at in coming.iter().filter(|at| field.get(*at) != Tile::Block) {
                shadowed[at.y as usize][at.x as usize] += 1;
            }
            spiral.tick(&mut field, &mut Cues::default());
        }
        for (Cell { x, y }, tile) in field.iter() {
            assert_eq!((tile, shadowed[y as usize][x as usize]), (Tile::Block, 90));
        }
    }
}

#[test]
fn a_block_crushes_a_player_and_a_bomb() {
    let mut round = scene(&[(0, 0), (6, 4)]);
    round.wait(START_TICKS - 1);
    round.plant(12, 0, 9);
    assert_eq!(round.dead(), [0_usize; 0]);
    round.wait(1);
    assert_eq!((round.dead(), round.bombs.len()), (vec![0, 2, 3], 0));
}

#[test]
fn a_hurried_spiral_starts_at_once() {
    let mut round = scene(&[]);
    round.hurry();
    round.wait(30);
    assert_eq!(round.tile(0, 0), Tile::Block);
}

#[test]
fn every_field_fills_in_time_to_end_a_cups_round() {
    for seats in 2..=8 {
        let mut round = Bomber::new(&testing::in_cup(Setup::new(seats, 0)));

        for _ in u32::from(END_DELAY_TICKS)..testing::CUP_TICKS {
            round.spiral.tick(&mut round.field, &mut Cues::default());
        }

        assert_eq!(round.spiral.coming(&round.field, START_TICKS).count(), 0);
    }
}
