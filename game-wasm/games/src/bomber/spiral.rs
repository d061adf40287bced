//! The blocks that close the field. They wind inwards from all four corners at once, so that no
//! spawn is nearer to them than another.

use parlor_kit::Cues;
use serde::{Deserialize, Serialize};

use super::{
    effects,
    field::{Field, Tile, centre},
};
use crate::grid::{Cell, cell};

/// The first blocks land after 55 s.
pub(super) const CALM_TICKS: u16 = 3300;
/// Then four land every half second: about half a player's pace, and the largest field in 37 s.
pub(super) const WAVE_TICKS: u16 = 30;
/// A block's shadow shows for 1.5 s.
pub(super) const WARNING_TICKS: u16 = 90;
/// With only bots left, the largest field closes in 15 s.
const HURRIED_TICKS: u16 = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Spiral {
    /// How many waves of four blocks have landed.
    pub(super) landed: u8,
    /// Ticks until the next one does.
    pub(super) lands_in: u16,
}

impl Default for Spiral {
    fn default() -> Self {
        Self {
            landed: 0,
            lands_in: CALM_TICKS,
        }
    }
}

impl Spiral {
    /// Whether the field will close in time, with no gaps left behind.
    pub(super) fn is_valid(&self, field: &Field) -> bool {
        let mut landed = (0..self.landed).map_while(|number| wave(field, number));
        self.lands_in <= CALM_TICKS
            && landed.all(|wave| wave.iter().all(|at| field.get(*at) == Tile::Block))
    }

    pub(super) fn tick(&mut self, field: &mut Field, cues: &mut Cues) {
        self.lands_in = self.lands_in.saturating_sub(1);
        if self.landed == 0 && self.lands_in == WARNING_TICKS {
            let middle = cell(field.width / 2, field.height / 2);
            cues.play(&crate::effects::ALARM, None, centre(middle));
        }
        if self.lands_in > 0 {
            return;
        }
        for at in wave(field, self.landed).into_iter().flatten() {
            if field.get(at) != Tile::Block {
                field.set(at, Tile::Block);
                cues.play(&effects::BLOCK_LANDS, None, centre(at));
            }
        }
        (self.landed, self.lands_in) = (self.landed.saturating_add(1), WAVE_TICKS);
    }

    /// The waves that land within `horizon` ticks, each with the ticks that it has left.
    pub(super) fn coming(
        &self,
        field: &Field,
        horizon: u16,
    ) -> impl Iterator<Item = ([Cell; 4], u16)> {
        let times = (self.lands_in..=horizon).step_by(WAVE_TICKS.into());
        let waves = (self.landed..u8::MAX).map_while(|number| wave(field, number));
        times.zip(waves).map(|(ticks, cells)| (cells, ticks))
    }

    pub(super) fn hurry(&mut self) {
        self.lands_in = self.lands_in.min(HURRIED_TICKS);
    }
}

/// Where a wave lands, or `None` once the field is full. The arms on the short sides wait at
/// their corners for the other two.
fn wave(field: &Field, number: u8) -> Option<[Cell; 4]> {
    let mut along = i8::try_from(number).ok()?;
    for ring in 0..=field.height / 2 {
        let (right, bottom) = (field.width - 1 - ring, field.height - 1 - ring);
        let length = (right - ring).max(1);
        if along < length {
            let down = along.min(bottom - ring);
            return Some([
                cell(ring + along, ring),
                cell(right, ring + down),
                cell(right - along, bottom),
                cell(ring, bottom - down),
            ]);
        }
        along -= length;
    }
    None
}
