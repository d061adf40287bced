//! That bots know the blast map and keep a way out.

use super::*;

pub(super) const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

/// A bot plays the first seat, and the others stand still.
pub(super) fn let_bot_play(round: &mut Bomber, level: Level, ticks: u32) {
    let mut inputs = vec![IDLE; round.players.len()];
    for _ in 0..ticks {
        inputs[0] = round.bot(0, level);
        round.tick(&inputs, &mut Cues::default());
    }
}

#[test]
fn a_bot_left_alone_digs_for_forty_seconds_and_never_blows_itself_up() {
    for (seed, level) in (0..150).zip(LEVELS.into_iter().cycle()) {
        let mut round = Bomber::new(&Setup::new(2 + seed as usize % 7, seed));
        let crates = |round: &Bomber| {
            let tiles = tiles(&round.field).into_iter();
            tiles.filter(|tile| matches!(tile, Tile::Crate(_))).count()
        };
        let before = crates(&round);
        let_bot_play(&mut round, level, 40 * 60);
        assert!(round.players[0].is_alive(), "{level:?}, seed {seed}");
        assert!(crates(&round) + 5 <= before, "{level:?}, seed {seed}");
    }
}

#[test]
fn a_bot_drops_no_bomb_where_it_has_no_way_out() {
    for level in LEVELS {
        let mut round = scene(&[(0, 0)]);
        round.put(0, 1, Tile::Crate(None));
        round.put(2, 0, Tile::Crate(None));
        let_bot_play(&mut round, level, 600);
        assert_eq!(
            (round.dead(), round.tile(2, 0)),
            (vec![], Tile::Crate(None))
        );
    }
}

#[test]
fn a_hard_bot_sees_that_a_chain_will_cut_a_long_fuse_short() {
    let mut round = scene(&[(4, 1)]);
    round.plant(4, 0, FUSE_TICKS);
    round.plant(2, 0, 40);
    let_bot_play(&mut round, Level::Hard, 80);
    assert_eq!(round.dead(), [0_usize; 0]);
}

#[test]
fn a_bot_hunts_down_a_rival_who_stands_still() {
    for level in LEVELS {
        let mut round = scene(&[(6, 4)]);
        let_bot_play(&mut round, level, 40 * 60);
        assert_eq!((round.dead(), round.score(0)), (vec![1, 2], 2), "{level:?}");
    }
}
