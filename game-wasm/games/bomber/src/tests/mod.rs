//! Bomber's tests, and helpers that set up a round for one.

mod bombs;
mod bots;
mod fairness;
mod field;
mod items;
mod options;
mod teams;
mod walking;

use parlor_sdk::cells::{Cell, cell};
use parlor_sdk::{
    Cues,
    Dir::{self, *},
    Game, Input, Level, Outcome, Press, Setup, Steer,
};

use crate::Bomber;
use crate::bomb::{Bomb, FUSE_TICKS, Motion, blast::FLAME_TICKS};
use crate::field::{
    Field,
    tile::{Item, Tile},
};
use crate::player::walker::{TILE, Walker};

const IDLE: Input = Input::new(Steer::Idle, None);
const BOMB: Input = Input::new(Steer::Idle, Some(Press::Button(0, None)));

fn hold(dir: Dir) -> Input {
    Steer::Held(dir, None).into()
}

/// Players on these tiles of a field with no crates, and two bystanders in its bottom corners.
fn scene(positions: &[(i8, i8)]) -> Bomber {
    scene_with(Setup::new(positions.len() + 2, 0), positions)
}

fn scene_with(setup: Setup, positions: &[(i8, i8)]) -> Bomber {
    let mut round = Bomber::new(&setup);
    for (at, tile) in round.field.clone().iter() {
        if let Tile::Crate(_) = tile {
            round.field.set(at, Tile::Floor);
        }
    }
    let positions = positions.iter().chain(&[(0, 10), (12, 10)]);
    for (player, (x, y)) in round.players.iter_mut().zip(positions) {
        player.walker = Walker::new(cell(*x, *y));
    }
    round
}

fn tiles(field: &Field) -> Vec<Tile> {
    field.iter().map(|(_, tile)| tile).collect()
}

impl Bomber {
    /// The first seats give these inputs on each of so many ticks.
    fn play(&mut self, given: &[Input], ticks: impl Into<i32>) {
        let mut inputs = vec![IDLE; self.players.len()];
        inputs[..given.len()].copy_from_slice(given);
        for _ in 0..ticks.into() {
            self.tick(&inputs, &mut Cues::default());
            assert!(self.is_valid(self.players.len()));
        }
    }

    fn wait(&mut self, ticks: impl Into<i32>) {
        self.play(&[], ticks);
    }

    /// Lays a bomb of the last seat's, with a range of 2.
    fn plant(&mut self, x: i8, y: i8, fuse: u8) {
        let bomb = Bomb::new(cell(x, y), self.players.len() - 1, 2);
        self.bombs.push(Bomb { fuse, ..bomb });
    }

    fn put(&mut self, x: i8, y: i8, tile: Tile) {
        self.field.set(cell(x, y), tile);
    }

    fn tile(&self, x: i8, y: i8) -> Tile {
        self.field.get(cell(x, y))
    }

    fn flames(&self) -> Vec<(i8, i8)> {
        let burning = self.field.iter().filter(|(at, _)| self.is_burning(*at));
        burning.map(|(at, _)| (at.x, at.y)).collect()
    }

    fn bomb_cells(&self) -> Vec<(i8, i8)> {
        self.bombs
            .iter()
            .map(|bomb| (bomb.cell.x, bomb.cell.y))
            .collect()
    }

    fn dead(&self) -> Vec<usize> {
        let seats = 0..self.players.len();
        seats
            .filter(|seat| self.position(*seat).is_none())
            .collect()
    }

    /// Exactly where the first player is, in 1025ths of a tile.
    fn exact_position(&self) -> (i32, i32) {
        let Walker { cell, offset, .. } = self.players[0].walker;
        (
            i32::from(cell.x) * TILE + offset.x,
            i32::from(cell.y) * TILE + offset.y,
        )
    }
}
