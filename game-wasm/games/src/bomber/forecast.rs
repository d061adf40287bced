//! The blast map: which tiles will be deadly when, and whether a walker can get out in time.

use super::{
    Bomber,
    blast::{Blast, FLAME_TICKS},
    bomb::{Bomb, Motion, ROLL_TICKS},
    field::{Cells, Tile},
};
use crate::grid::Cell;

/// The fastest player takes 11 ticks a tile, so this many steps outlast any fuse and its flame.
const STEPS: usize = 22;

/// Tiles that are deadly from one tick to another, counted from now.
#[derive(Clone, Copy)]
struct Threat {
    cells: Cells,
    from: i32,
    until: i32,
}

pub(super) struct Forecast(Vec<Threat>);

impl Forecast {
    /// What the flames, these `bombs` and the blocks within `horizon` ticks will do. It errs on
    /// the safe side: a flame is taken to pass other bombs, and crates that will have burnt.
    pub(super) fn new(round: &Bomber, bombs: impl Iterator<Item = Bomb>, horizon: u16) -> Self {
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
        for blast in &round.blasts {
            let (cells, until) = (blast.cells(), blast.left.into());
            threats.push(Threat {
                cells,
                from: 0,
                until,
            });
        }

        let mut burnt = Cells::NONE;
        while let Some(first) = (0..fuses.len()).min_by_key(|index| {
            let (bomb, due) = &fuses[*index];
            (*due, bomb.cell.x, bomb.cell.y, bomb.range)
        }) {
            let (bomb, from) = fuses.swap_remove(first);
            let is_screen = |at| matches!(round.field.get(at), Tile::Crate(_)) && !burnt.has(at);
            let cells = Blast::of(&bomb, &round.field, is_screen).cells();
            for (other, due) in fuses.iter_mut().filter(|(other, _)| cells.has(other.cell)) {
                *due = if other.is_grounded() { from } else { *due };
            }
            burnt = burnt | cells;
            let until = from + i32::from(FLAME_TICKS);
            threats.push(Threat { cells, from, until });
        }

        for (wave, ticks) in round.spiral.coming(&round.field, horizon) {
            let (cells, from) = (Cells::from_iter(wave), ticks.into());
            threats.push(Threat {
                cells,
                from,
                until: i16::MAX.into(),
            });
        }
        Self(threats)
    }

    /// Every tile that is or will be deadly.
    pub(super) fn doomed(&self) -> Cells {
        self.0
            .iter()
            .fold(Cells::NONE, |all, threat| all | threat.cells)
    }

    /// The forecast for one who takes `pace` ticks a tile and wants `margin` ticks to spare.
    pub(super) fn timetable(&self, pace: i32, margin: i32) -> Timetable {
        let mut table = Timetable {
            deadly: [Cells::NONE; STEPS],
            unsettled: [Cells::NONE; STEPS],
        };
        // A walker is on the tile of step n from half a pace before n paces until half a pace after.
        let step_at = |ticks: i32| ((ticks + pace / 2) / pace).clamp(0, STEPS as i32 - 1) as usize;
        for threat in &self.0 {
            let last = step_at(threat.until + margin);
            for deadly in &mut table.deadly[step_at(threat.from - margin)..=last] {
                *deadly = *deadly | threat.cells;
            }
            table.unsettled[last] = table.unsettled[last] | threat.cells;
        }
        for step in (1..STEPS).rev() {
            table.unsettled[step - 1] = table.unsettled[step - 1] | table.unsettled[step];
        }
        table
    }
}

/// A forecast in steps of one tile.
pub(super) struct Timetable {
    deadly: [Cells; STEPS],
    /// What is deadly on each step or on any later one.
    unsettled: [Cells; STEPS],
}

/// How a flight ends. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    /// Caught, on this step at the latest.
    Caught(usize),
    /// Safe for good, after this many steps.
    Safe(std::cmp::Reverse<usize>),
}

impl Fate {
    pub(super) fn is_safe(self) -> bool {
        matches!(self, Self::Safe(_))
    }
}

impl Timetable {
    /// The best that can come of being at `start` on step `first`, and then keeping to `open` tiles.
    pub(super) fn fate(&self, start: Cell, first: usize, open: &Cells) -> Fate {
        let mut reached = Cells::only(start);
        for step in first..STEPS {
            reached = reached - self.deadly[step];
            if reached.is_empty() {
                return Fate::Caught(step);
            }
            if !(reached - self.unsettled[step]).is_empty() {
                return Fate::Safe(std::cmp::Reverse(step));
            }
            reached.flood(open);
        }
        Fate::Caught(STEPS)
    }
}
