//! Bombs until they go off: dropped, kicked, or thrown in from the wall.

pub(crate) mod blast;

use parlor_sdk::cells::Cell;
use parlor_sdk::{Cues, Dir, Input, Press, Steer};
use serde::{Deserialize, Serialize};

use crate::field::{Cells, Field, centre};
use crate::player::{MAX_RANGE, START_RANGE};
use crate::{Bomber, effects};

/// 2.5 s.
pub(crate) const FUSE_TICKS: u8 = 150;
/// A kicked bomb crosses ten tiles a second, which outruns any player.
pub(crate) const ROLL_TICKS: u8 = 6;
/// A thrown bomb is in the air for long enough to be seen coming.
pub(crate) const FLIGHT_TICKS: u8 = 36;
/// It lands on the third tile in, or on the first free one beyond that.
const THROW_TILES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Motion {
    Resting,
    /// Rolling into its cell this way, for this many more ticks.
    Rolling(Dir, u8),
    /// Flying to its cell from this one, for this many more ticks. The fuse waits until it lands.
    Flying(Cell, u8),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bomb {
    pub(crate) cell: Cell,
    pub(crate) owner: u8,
    pub(crate) range: u8,
    pub(crate) fuse: u8,
    pub(crate) motion: Motion,
}

impl Bomb {
    pub(crate) fn new(cell: Cell, owner: usize, range: u8) -> Self {
        Self {
            cell,
            owner: owner as u8,
            range,
            fuse: FUSE_TICKS,
            motion: Motion::Resting,
        }
    }

    pub(crate) fn is_valid(&self, field: &Field, seats: usize) -> bool {
        field.contains(self.cell)
            && usize::from(self.owner) < seats
            && self.range <= MAX_RANGE
            && self.fuse <= FUSE_TICKS
            && match self.motion {
                Motion::Resting => true,
                Motion::Rolling(_, left) => left < ROLL_TICKS,
                Motion::Flying(from, left) => field.is_rim(from) && left <= FLIGHT_TICKS,
            }
    }

    pub(crate) fn is_grounded(&self) -> bool {
        !matches!(self.motion, Motion::Flying(..))
    }

    /// The cell that it is about to roll into.
    fn rolls_to(&self) -> Option<Cell> {
        match self.motion {
            Motion::Rolling(dir, 0) => Some(self.cell.next(dir)),
            _ => None,
        }
    }
}

impl Bomber {
    /// The cells that a bomb blocks.
    pub(crate) fn bomb_blocked_cells(&self) -> Cells {
        let grounded = self.bombs.iter().filter(|bomb| bomb.is_grounded());
        grounded.map(|bomb| bomb.cell).collect()
    }

    pub(crate) fn bombs_of(&self, seat: usize) -> impl Iterator<Item = &Bomb> {
        let bombs = self.bombs.iter();
        bombs.filter(move |bomb| usize::from(bomb.owner) == seat)
    }

    /// A ghost has one bomb, whatever it had in life.
    pub(crate) fn has_bomb(&self, seat: usize) -> bool {
        let player = &self.players[seat];
        let owned = if player.is_alive() {
            player.bombs
        } else {
            player.is_ghost().into()
        };
        self.bombs_of(seat).count() < owned.into()
    }

    /// The share of a fuse to wait until this player has a bomb again.
    pub(crate) fn wait_for_bomb(&self, seat: usize) -> f32 {
        if seat >= self.players.len() || self.has_bomb(seat) {
            return 0.0;
        }
        let fuses = self.bombs_of(seat).map(|bomb| bomb.fuse);
        let soonest = fuses.fold(FUSE_TICKS, u8::min);
        f32::from(soonest) / f32::from(FUSE_TICKS)
    }

    /// Where a bomb thrown from this part of the wall would land.
    pub(crate) fn landing(&self, from: Cell) -> Option<Cell> {
        let field = &self.field;
        let inwards = Dir::ALL
            .into_iter()
            .find(|dir| field.contains(from.next(*dir)))?;
        let bomb_blocked_cells = self.bomb_blocked_cells();
        from.ray(inwards)
            .skip(THROW_TILES - 1)
            .take_while(|at| field.contains(*at))
            .find(|at| field.get(*at).is_floor() && !bomb_blocked_cells.has(*at))
    }

    /// Two players who drop a bomb on one tile at once both get theirs.
    pub(crate) fn launch_bombs(&mut self, inputs: &[Input], cues: &mut Cues) {
        let mut launched = Vec::new();
        for (seat, (player, input)) in self.players.iter().zip(inputs).enumerate() {
            if !matches!(input.press, Some(Press::Button(0, _))) || !self.has_bomb(seat) {
                continue;
            }
            let (here, ghost_cell) = (player.walker.cell, player.ghost.cell);
            if player.is_alive() {
                if !self.bomb_blocked_cells().has(here) {
                    launched.push(Bomb::new(here, seat, player.range));
                    cues.play(&effects::DROP, Some(seat), centre(here));
                }
            } else if let Some(target) = self.landing(ghost_cell) {
                launched.push(Bomb {
                    motion: Motion::Flying(ghost_cell, FLIGHT_TICKS),
                    ..Bomb::new(target, seat, START_RANGE)
                });
                cues.play(&effects::THROW, Some(seat), centre(ghost_cell));
            }
        }
        self.bombs.append(&mut launched);
    }

    /// A bomb that is kicked two ways at once stays where it is.
    pub(crate) fn kick_bombs(&mut self, inputs: &[Input]) {
        let bombs = self.bombs.iter_mut();
        for bomb in bombs.filter(|bomb| bomb.motion == Motion::Resting) {
            let players = self.players.iter().zip(inputs);
            let mut kicks = players.filter_map(|(player, input)| {
                let Steer::Held(dir, _) = input.steer else {
                    return None;
                };
                let touches =
                    player.walker.cell.next(dir) == bomb.cell && player.walker.progress(dir) >= 0;
                (player.can_kick && player.is_alive() && touches).then_some(dir)
            });
            if let Some(dir) = kicks.next().filter(|dir| kicks.all(|other| other == *dir)) {
                bomb.motion = Motion::Rolling(dir, 0);
            }
        }
    }

    /// Burns the fuses and moves the bombs. Two that roll at one tile both stop short of it.
    pub(crate) fn move_bombs(&mut self, cues: &mut Cues) {
        let players = self.living().map(|(_, player)| player.walker.cell);
        let taken = self.bomb_blocked_cells() | players.collect();
        let roll = |bomb: &Bomb| Some((bomb.cell, bomb.rolls_to()?));
        let rolls: Vec<_> = self.bombs.iter().filter_map(roll).collect();
        for bomb in &mut self.bombs {
            bomb.fuse = bomb.fuse.saturating_sub(bomb.is_grounded().into());
            bomb.motion = match bomb.motion {
                Motion::Resting => Motion::Resting,
                Motion::Flying(_, 0 | 1) => {
                    cues.play(&effects::DROP, Some(bomb.owner.into()), centre(bomb.cell));
                    Motion::Resting
                }
                Motion::Flying(from, left) => Motion::Flying(from, left - 1),
                Motion::Rolling(dir, 0) => {
                    let next = bomb.cell.next(dir);
                    let is_disputed = rolls
                        .iter()
                        .any(|(from, to)| *to == next && *from != bomb.cell);
                    if is_disputed || taken.has(next) || !self.field.get(next).is_floor() {
                        Motion::Resting
                    } else {
                        cues.play(&effects::ROLL, Some(bomb.owner.into()), centre(bomb.cell));
                        bomb.cell = next;
                        Motion::Rolling(dir, ROLL_TICKS - 1)
                    }
                }
                Motion::Rolling(dir, left) => Motion::Rolling(dir, left - 1),
            };
        }
    }
}
