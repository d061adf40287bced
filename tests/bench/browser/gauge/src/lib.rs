//! The games' rules alone as a WebAssembly module, for timing a rollback.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "exports and imports without generated glue")]

use std::hint::black_box;

use parlor_games::{Arena, Bomber, Snake};
use parlor_kit::{Cues, Game, Input, Level, MAX_SEATS, Setup};

/// Half a second, the longest round trip that prediction allows for.
const ROLLBACK_TICKS: usize = 30;

#[link(wasm_import_module = "stopwatch")]
unsafe extern "C" {
    safe fn start();
    safe fn stop();
}

/// Plays a round of the game with this index in the menu, between eight hard bots. Every 30 ticks,
/// it times a copy of the state and a run of the next 30.
#[unsafe(no_mangle)]
pub extern "C" fn time_rollbacks(game: usize, seed: u32) {
    [round::<Snake>, round::<Bomber>, round::<Arena>][game](seed);
}

fn round<G: Game>(seed: u32) {
    let mut confirmed = G::new(&Setup::new(MAX_SEATS, seed.into()));
    while confirmed.outcome().is_none() {
        start();
        let mut predicted = confirmed.clone();
        for _ in 0..ROLLBACK_TICKS {
            if predicted.outcome().is_none() {
                let inputs: [Input; MAX_SEATS] =
                    std::array::from_fn(|seat| predicted.bot(seat, Level::Hard));
                predicted.tick(&inputs, &mut Cues::default());
            }
        }
        confirmed = black_box(predicted);
        stop();
    }
}
