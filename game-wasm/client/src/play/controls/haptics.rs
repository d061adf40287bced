//! Buzzes a controller for what its player can't see on it: a press, the start, a hit and being out.

use parlor_party::{Phase, View};
use wasm_bindgen::prelude::*;

use crate::play::field::SeatAppearance;

/// How long each buzz is. A longer one replaces a shorter, and never the other way round.
const PRESS_MS: u32 = 10;
const CUE_MS: u32 = 25;
const HIT_MS: u32 = 80;
const OUT_MS: u32 = 300;

/// Without this gap, a stream of cues would be one long buzz.
const REST_MS: f64 = 60.0;

#[wasm_bindgen]
extern "C" {
    /// Safari has none, and throws.
    #[wasm_bindgen(catch, js_namespace = navigator)]
    fn vibrate(ms: u32) -> Result<bool, JsValue>;
}

#[derive(Default)]
pub(super) struct Haptics {
    /// The phase on the last frame, and whether this device's players were all out.
    last: Option<(Phase, bool)>,
    /// The latest buzz's length, and when the rest after it ends.
    latest: (u32, f64),
    /// A browser refuses to buzz, and complains, until the page has been touched.
    has_been_used: bool,
}

impl Haptics {
    pub(super) fn handle_input(&mut self, now_ms: f64, is_press: bool) {
        self.has_been_used = true;
        self.buzz(now_ms, u32::from(is_press) * PRESS_MS);
    }

    pub(super) fn handle_frame(
        &mut self,
        now_ms: f64,
        view: &View,
        appearances: &[SeatAppearance],
    ) {
        let is_own = |seat: usize| appearances.get(seat).is_some_and(|it| it.local.is_some());
        let is_out = !(0..appearances.len())
            .any(|seat| is_own(seat) && view.party.round().is_standing(seat));
        let own_cues = view.cues.iter().filter(|cue| cue.seat.is_some_and(is_own));
        let lengths = own_cues.map(|cue| match cue.effect.shake > 0.0 {
            true => HIT_MS,
            false => CUE_MS,
        });
        let length_ms = match self.last.replace((view.phase, is_out)) {
            Some((_, false)) if is_out => OUT_MS,
            Some((Phase::Countdown(_), _)) if view.phase == Phase::Running => HIT_MS,
            _ => lengths.max().unwrap_or(0),
        };
        self.buzz(now_ms, length_ms);
    }

    fn buzz(&mut self, now_ms: f64, length_ms: u32) {
        let running_ms = self.latest.0 * u32::from(now_ms < self.latest.1);
        if self.has_been_used && length_ms > running_ms {
            self.latest = (length_ms, now_ms + f64::from(length_ms) + REST_MS);
            let _ = vibrate(length_ms);
        }
    }
}
