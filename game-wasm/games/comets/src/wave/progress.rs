//! The order of play: waves with breaks between them, and then victory or defeat.

use parlor_sdk::effects::ALARM;
use parlor_sdk::{Cues, Outcome};
use serde::{Deserialize, Serialize};

use super::{WAVES, Wave};
use crate::comet::kind::Kind;
use crate::ship::pickup;
use crate::{Comets, SECOND, effects};

/// A break ends at the first of these if everyone has a pick-up, and at the second in any case.
const SHORT_BREAK_TICKS: u16 = 7 * SECOND / 2;
pub(crate) const BREAK_TICKS: u16 = 7 * SECOND;

/// Time to enjoy a victory, and to read the reason for a defeat.
const VICTORY_TICKS: u16 = 3 * SECOND;
const DEFEAT_TICKS: u16 = 5 * SECOND;

/// For each player when a wave is cleared, so that getting further always scores more.
const WAVE_POINTS: u16 = 25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Wave,
    Break,
    Won,
    Lost,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// From 0. In a break, the wave to come.
    pub(crate) wave: u8,
    pub(crate) phase: Phase,
    /// Since the phase began.
    pub(crate) ticks: u16,
    pub(crate) groups_sent: u16,
}

impl Progress {
    pub(crate) fn is_valid(&self) -> bool {
        usize::from(self.wave) < WAVES.len()
    }

    pub(crate) fn wave(&self) -> &'static Wave {
        &WAVES[usize::from(self.wave)]
    }

    pub(crate) fn is_finale(&self) -> bool {
        self.wave().feature == Kind::Giant
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Won if self.ticks >= VICTORY_TICKS => Some(Outcome::AllWin),
            Phase::Lost if self.ticks >= DEFEAT_TICKS => Some(Outcome::AllLose),
            _ => None,
        }
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.ticks, self.groups_sent) = (phase, 0, 0);
    }
}

impl Comets {
    /// Does the phase's own work for one tick, and begins the next phase if it is time.
    pub(crate) fn advance_phase(&mut self, cues: &mut Cues) {
        self.progress.ticks = self.progress.ticks.saturating_add(1);
        match self.progress.phase {
            Phase::Wave => self.advance_wave(cues),
            Phase::Break => self.advance_break(cues),
            Phase::Won | Phase::Lost => {}
        }
    }

    fn advance_wave(&mut self, cues: &mut Cues) {
        self.send_comets(cues);
        let has_giant = self.comets.iter().any(|comet| comet.kind == Kind::Giant);
        if self.planet.health == 0 {
            self.progress.begin(Phase::Lost);
            self.comets.clear();
            cues.play(&effects::DEFEAT, None, self.middle());
        } else if self.progress.is_finale() && !has_giant {
            self.clear_wave(WAVE_POINTS + u16::from(self.planet.health), cues);
            self.progress.begin(Phase::Won);
            cues.play(&effects::VICTORY, None, self.middle());
        } else if self.comets.is_empty() && self.is_wave_sent() {
            self.clear_wave(WAVE_POINTS, cues);
            self.progress.wave += 1;
            self.progress.begin(Phase::Break);
            cues.play(&effects::WAVE_CLEARED, None, self.middle());
        }
    }

    /// Breaks what is left of the wave, and restores and rewards every ship.
    fn clear_wave(&mut self, points: u16, cues: &mut Cues) {
        let middle = self.middle();
        for comet in self.comets.drain(..) {
            cues.play(effects::breaking(comet.kind), None, comet.at + middle);
        }
        for ship in &mut self.ships {
            (ship.down, ship.picked, ship.armour_left) = (None, None, ship.armour);
            ship.earn(points);
        }
    }

    fn advance_break(&mut self, cues: &mut Cues) {
        if self.progress.ticks >= pickup::APPEAR_TICKS {
            self.take_pickups(cues);
        }
        let length = match self.ships.iter().all(|ship| ship.picked.is_some()) {
            true => SHORT_BREAK_TICKS,
            false => BREAK_TICKS,
        };
        if self.progress.ticks >= length {
            self.progress.begin(Phase::Wave);
            cues.play(&ALARM, None, self.middle());
        }
    }
}
