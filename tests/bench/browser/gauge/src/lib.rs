//! The page's way of running a game file, alone as a WebAssembly module, for timing a rollback.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "exports and imports without generated glue")]

use parlor_file::{RoundSetup, SeatControl, Step, VERSION};
use parlor_kit::{Level, MAX_SEATS, Team};
use parlor_party::{Instance, Rules};

/// Half a second, the longest round trip that prediction allows for.
const ROLLBACK_TICKS: usize = 30;

#[link(wasm_import_module = "stopwatch")]
unsafe extern "C" {
    safe fn start();
    safe fn stop();
}

#[link(wasm_import_module = "game")]
unsafe extern "C" {
    /// Returns the answer's length.
    safe fn call(bytes: *const u8, length: usize) -> usize;
    fn copy_answer(to: *mut u8);
}

/// Copies a call out and its answer in, as the client's generated glue does.
struct Imported;

impl Instance for Imported {
    fn call(&self, bytes: &[u8]) -> Result<Vec<u8>, String> {
        let mut answer = vec![0; call(bytes.as_ptr(), bytes.len())];
        // SAFETY: it has space for the whole answer.
        unsafe { copy_answer(answer.as_mut_ptr()) };
        Ok(answer)
    }
}

/// Plays a round between eight hard bots. Every 30 ticks, it times a copy of the state and a run of
/// the next 30.
#[unsafe(no_mangle)]
pub extern "C" fn time_rollbacks(seed: u32, teams: usize) {
    let setup = RoundSetup {
        seats: MAX_SEATS as u8,
        seed: seed.into(),
        // Every game plays with its defaults, and only one that must has teams.
        teams: (0..MAX_SEATS * teams.min(1))
            .map(|seat| Team::new(seat % teams))
            .collect(),
        ..RoundSetup::default()
    };
    let mut confirmed = Rules::new(Imported, VERSION)
        .start(&setup)
        .expect("a round");
    while confirmed.outcome().is_none() {
        start();
        let mut predicted = confirmed.clone();
        let step = Step {
            controls: vec![SeatControl::Bot(Level::Hard); MAX_SEATS],
            people: None,
        };
        // As a page does, which needs the last two states to draw.
        for ticks in [ROLLBACK_TICKS - 1, 1] {
            predicted.run(&vec![step.clone(); ticks]).expect("a run");
        }
        confirmed = predicted;
        stop();
    }
}
