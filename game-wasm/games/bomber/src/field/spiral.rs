//! The blocks that close the field. They wind inwards from all four corners at once, so that no
//! spawn is nearer to them than another.

use parlor_sdk::Cues;
use parlor_sdk::cells::{Cell, cell};
use parlor_sdk::effects::ALARM;
use serde::{Deserialize, Serialize};

use super::{Field, centre, tile::Tile};
use crate::effects;

/// The first blocks land after 45 s.
pub(crate) const START_TICKS: u16 = 2700;
/// The outer rings fill at half a player's pace, with this many ticks between waves.
const QUICKEST_TICKS: u16 = 26;
/// The inner rings each take this long over the field's height, which leaves time to settle the
/// round with bombs: 6.7 s on the smallest field.
const RING_TICKS: u16 = 4400;
/// The last few waves would otherwise keep everyone waiting.
const SLOWEST_TICKS: u16 = 100;
/// A block's shadow shows for 1.5 s.
pub(crate) const WARNING_TICKS: u16 = 90;
/// With only bots left, the largest field closes in 15 s.
const HURRIED_TICKS: u16 = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Spiral {
    /// How many waves of four blocks have landed.
    pub(crate) landed: u8,
    /// Ticks until the next one does.
    pub(crate) lands_in: u16,
}

impl Default for Spiral {
    fn default() -> Self {
        Self {
            landed: 0,
            lands_in: START_TICKS,
        }
    }
}

impl Spiral {
    /// Whether the field will close in time, with no gaps left behind.
    pub(crate) fn is_valid(&self, field: &Field) -> bool {
        let mut landed = (0..self.landed).map_while(|number| wave(field, number));
        self.lands_in <= START_TICKS
            && landed.all(|wave| wave.cells.iter().all(|at| field.get(*at) == Tile::Block))
    }

    pub(crate) fn tick(&mut self, field: &mut Field, cues: &mut Cues) {
        self.lands_in = self.lands_in.saturating_sub(1);
        if self.landed == 0 && self.lands_in == WARNING_TICKS {
            cues.play(&ALARM, None, centre(field.middle()));
        }
        if self.lands_in > 0 {
            return;
        }
        let Some(wave) = wave(field, self.landed) else {
            return;
        };
        for at in wave.cells {
            if field.get(at) != Tile::Block {
                field.set(at, Tile::Block);
                cues.play(&effects::BLOCK_LANDS, None, centre(at));
            }
        }
        (self.landed, self.lands_in) = (self.landed + 1, wave.pause);
    }

    /// The waves that land within `horizon` ticks, each with the ticks that it has left.
    pub(crate) fn coming(
        &self,
        field: &Field,
        horizon: u16,
    ) -> impl Iterator<Item = ([Cell; 4], u16)> {
        let mut due = self.lands_in;
        (self.landed..u8::MAX).map_while(move |number| {
            let (wave, ticks) = (wave(field, number).filter(|_| due <= horizon)?, due);
            due += wave.pause;
            Some((wave.cells, ticks))
        })
    }

    pub(crate) fn hurry(&mut self) {
        self.lands_in = self.lands_in.min(HURRIED_TICKS);
    }
}

/// Four blocks that land together.
struct Wave {
    cells: [Cell; 4],
    /// Ticks until the next four.
    pause: u16,
}

/// A wave, or `None` once the field is full. The arms on the short sides wait at
/// their corners for the other two.
fn wave(field: &Field, number: u8) -> Option<Wave> {
    let mut along = i8::try_from(number).ok()?;
    for ring in 0..=field.height / 2 {
        let (right, bottom) = (field.width - 1 - ring, field.height - 1 - ring);
        let length = (right - ring).max(1);
        if along < length {
            let down = along.min(bottom - ring);
            let cells = [
                cell(ring + along, ring),
                cell(right, ring + down),
                cell(right - along, bottom),
                cell(ring, bottom - down),
            ];
            let ring_ticks = RING_TICKS / field.height as u16;
            let pause = (ring_ticks / length as u16).clamp(QUICKEST_TICKS, SLOWEST_TICKS);
            return Some(Wave { cells, pause });
        }
        along -= length;
    }
    None
}
