//! How many items there are, what everyone starts with, and revenge.

use super::{
    bots::{LEVELS, let_bot_play},
    *,
};
use crate::options::{ITEMS, REVENGE, START};

#[test]
fn no_crates_hold_an_item_or_about_two_in_three() {
    for (items, expected) in [(0, 0..=0), (2, 62..=68)] {
        let setups = (0..70).map(|seed| Setup::new(2 + seed as usize % 7, seed));
        let tiles =
            setups.flat_map(|setup| tiles(&Bomber::new(&setup.with_option(ITEMS, items)).field));
        let crates: Vec<_> = tiles
            .filter(|tile| matches!(tile, Tile::Crate(_)))
            .collect();
        let stocked = crates.iter().filter(|tile| **tile != Tile::Crate(None));
        assert!(expected.contains(&(100 * stocked.count() / crates.len())));
    }
}

#[test]
fn everyone_starts_with_the_chosen_items() {
    for (start, expected) in [
        (0, (1, 2, 0, false)),
        (1, (1, 2, 0, true)),
        (2, (3, 4, 1, true)),
    ] {
        for it in Bomber::new(&Setup::new(4, 0).with_option(START, start)).players {
            assert_eq!((it.bombs, it.range, it.speed_level, it.can_kick), expected);
        }
    }
}

#[test]
fn a_bot_that_starts_with_lots_digs_out_without_blowing_itself_up() {
    for (seed, level) in (0..63).zip(LEVELS.into_iter().cycle()) {
        let mut round = Bomber::new(&Setup::new(2 + seed as usize % 7, seed).with_option(START, 2));
        let before = round.field.tiles.clone();
        let_bot_play(&mut round, level, 20 * 60);
        assert!(round.players[0].is_alive(), "{level:?}, seed {seed}");
        assert_ne!(round.field.tiles, before, "{level:?}, seed {seed}");
    }
}

#[test]
fn without_revenge_the_dead_throw_nothing() {
    for revenge in [0, 1] {
        let mut round = scene_with(Setup::new(3, 0).with_option(REVENGE, revenge), &[(6, 4)]);
        round.plant(6, 4, 1);
        round.wait(200);
        round.play(&[BOMB], 1);
        assert_eq!((round.dead(), round.bombs.len()), (vec![0], revenge.into()));
    }
}
