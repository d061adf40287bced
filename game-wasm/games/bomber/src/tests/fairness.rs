//! That seats decide nothing, and that a peer can hand over only a valid state.

use parlor_sdk::testing::{assert_refused, assert_seats_decide_nothing, state_bytes};

use super::*;
use crate::bomb::blast::{Blast, MAX_BLASTS};
use crate::player::MAX_BOMBS;

const BLAST: Blast = Blast {
    cell: cell(0, 0),
    owner: 0,
    arms: [0; 4],
    left: 1,
};

#[test]
fn swapping_seats_changes_nobodys_result() {
    assert_seats_decide_nothing::<Bomber>(|round| round.players.reverse());
}

#[test]
fn a_damaged_state_is_refused() {
    assert_refused::<Bomber>(&[
        ("no tiles", |round| round.field.tiles.clear()),
        ("a missing pillar", |round| round.put(1, 1, Tile::Floor)),
        ("a player off the field", |round| {
            round.players[0].walker.cell.x = 13
        }),
        ("a player off their tile", |round| {
            round.players[0].walker.offset.x = i32::MIN
        }),
        ("a ghost off the wall", |round| {
            round.players[0].ghost.cell = cell(2, 2)
        }),
        ("an unknown speed", |round| round.players[0].speed_level = 4),
        ("an endless flame", |round| round.players[0].range = u8::MAX),
        ("a bomb off the field", |round| round.plant(-1, 0, 9)),
        ("a long fuse", |round| round.plant(0, 0, FUSE_TICKS + 1)),
        ("a heap of bombs", |round| {
            (0..=MAX_BOMBS).for_each(|_| round.plant(0, 0, 9))
        }),
        ("a stranger's bomb", |round| {
            round.bombs.push(Bomb::new(cell(0, 0), 2, 2))
        }),
        ("a stranger's flame", |round| {
            round.blasts.push(Blast { owner: 2, ..BLAST })
        }),
        ("a flame through the wall", |round| {
            round.blasts.push(Blast {
                arms: [1; 4],
                ..BLAST
            })
        }),
        ("a sea of flames", |round| {
            round.blasts = vec![BLAST; MAX_BLASTS + 1]
        }),
        ("a spiral that is over before it began", |round| {
            round.spiral.landed = u8::MAX
        }),
        ("a stranger winning", |round| {
            round.ending.decide(Outcome::Winner(2))
        }),
    ]);
}

#[test]
fn the_largest_valid_state_takes_an_eighth_of_a_snapshot() {
    let mut round = Bomber::new(&Setup::new(8, 0));
    let thrown = |seat| Bomb {
        motion: Motion::Flying(cell(-1, 0), 1),
        ..Bomb::new(cell(2, 0), seat, 2)
    };
    round.bombs = (0..8)
        .map(thrown)
        .collect::<Vec<_>>()
        .repeat(MAX_BOMBS.into());
    round.blasts = vec![BLAST; MAX_BLASTS];
    assert!(state_bytes(&round, 8) < 4 * 1024);
}
