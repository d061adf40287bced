//! The blast map: which tiles will be deadly when, and whether a walker can get out in time.

use parlor_sdk::cells::Cell;

use crate::Bomber;
use crate::bomb::{
    Bomb, Motion, ROLL_TICKS,
    blast::{Blast, FLAME_TICKS},
};
use crate::field::Cells;
use crate::player::{Player, walker::TILE};

/// The fastest player takes 11 ticks a tile, so this many steps outlast any fuse and its flame.
const STEPS: usize = 22;

/// Tiles that are deadly from one tick to another, counted from now.
#[derive(Clone, Copy)]
struct Threat {
    cells: Cells,
    from: i32,
    until: i32,
}

pub(crate) struct Forecast(Vec<Threat>);

impl Forecast {
    /// What the flames, these `bombs` and the blocks within `horizon` ticks will do. It errs on
    /// the safe side: a flame is taken to pass other bombs, and crates that will have burnt.
    pub(crate) fn new(
        round: &Bomber,
        mut crates: Cells,
        bombs: impl Iterator<Item = Bomb>,
        horizon: u16,
    ) -> Self {
        let mut threats = Vec::with_capacity(round.bombs.len() + round.blasts.len() + 8);
        let mut fuses: Vec<(Bomb, i32)> = Vec::with_capacity(round.bombs.len() + 2);
        for bomb in bombs {
            let mut due = bomb.fuse.into();
            match bomb.motion {
                Motion::Resting => {}
                Motion::Flying(_, left) => due += i32::from(left),
                Motion::Rolling(dir, _) => {
                    let way = bomb.cell.ray(dir).take((bomb.fuse / ROLL_TICKS).into());
                    let end = way.take_while(|at| round.field.get(*at).is_floor()).last();
                    fuses.extend(end.map(|cell| (Bomb { cell, ..bomb }, due)));
                }
            }
            fuses.push((bomb, due));
        }
        for chain in round.blasts.chunk_by(|a, b| a.left == b.left) {
            let mut cells = Cells::NONE;
            chain.iter().for_each(|blast| blast.mark(&mut cells));
            let (from, until) = (0, chain[0].left.into());
            threats.push(Threat { cells, from, until });
        }

        // One chain at a time, the soonest first. What it burns no longer blocks the next.
        while let Some(from) = fuses.iter().map(|(_, due)| *due).min() {
            let (mut cells, mut unlit) = (Cells::NONE, usize::MAX);
            while fuses.len() < unlit {
                unlit = fuses.len();
                fuses.retain(|(bomb, due)| {
                    let goes_off = *due == from || cells.has(bomb.cell) && bomb.is_grounded();
                    if goes_off {
                        Blast::of(bomb, &round.field, &crates).mark(&mut cells);
                    }
                    !goes_off
                });
            }
            crates = crates - cells;
            let until = from + i32::from(FLAME_TICKS);
            threats.push(Threat { cells, from, until });
        }

        for (wave, ticks) in round.spiral.coming(&round.field, horizon) {
            let (cells, from, until) = (Cells::from_iter(wave), ticks.into(), i16::MAX.into());
            threats.push(Threat { cells, from, until });
        }
        Self(threats)
    }

    /// Every tile that is or will be deadly.
    pub(crate) fn dangerous(&self) -> Cells {
        self.0
            .iter()
            .fold(Cells::NONE, |all, threat| all | threat.cells)
    }

    /// The forecast at the pace of a player who wants `margin` ticks to spare.
    pub(crate) fn danger_map(&self, player: &Player, margin: i32) -> DangerMap {
        let (speed, offset) = (player.speed(), player.walker.offset);
        let ticks_per_tile = TILE / speed + 1;
        let margin = margin + (offset.x + offset.y).abs() / speed;
        let mut map = DangerMap {
            deadly: [Cells::NONE; STEPS],
            deadly_from: [Cells::NONE; STEPS],
        };
        // A walker is on the tile of step n from n - 0.5 to n + 0.5 times `ticks_per_tile`.
        let step_at = |ticks: i32| {
            ((ticks + ticks_per_tile / 2) / ticks_per_tile).clamp(0, STEPS as i32 - 1) as usize
        };
        for threat in &self.0 {
            let last = step_at(threat.until + margin);
            for deadly in &mut map.deadly[step_at(threat.from - margin)..=last] {
                deadly.add_all(&threat.cells);
            }
            map.deadly_from[last].add_all(&threat.cells);
        }
        for step in (1..STEPS).rev() {
            map.deadly_from[step - 1] = map.deadly_from[step - 1] | map.deadly_from[step];
        }
        map
    }
}

/// A forecast in steps of one tile.
pub(crate) struct DangerMap {
    deadly: [Cells; STEPS],
    /// What is deadly on each step or on any later one.
    deadly_from: [Cells; STEPS],
}

/// How an attempt to flee ends. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Escape {
    /// Caught, on this step at the latest.
    Caught(usize),
    /// Safe for good, after this many steps.
    Safe(std::cmp::Reverse<usize>),
}

impl Escape {
    pub(crate) fn is_safe(self) -> bool {
        matches!(self, Self::Safe(_))
    }
}

impl DangerMap {
    /// The best that can come of being at `start` on step `first`, and then keeping to `open`
    /// tiles.
    pub(crate) fn best_escape(&self, start: Cell, first: usize, open: &Cells) -> Escape {
        let mut reached = Cells::only(start);
        for step in first..STEPS {
            reached = reached - self.deadly[step];
            if reached.is_empty() {
                return Escape::Caught(step);
            }
            if !(reached - self.deadly_from[step]).is_empty() {
                return Escape::Safe(std::cmp::Reverse(step));
            }
            reached.flood(open);
        }
        Escape::Caught(STEPS)
    }
}
