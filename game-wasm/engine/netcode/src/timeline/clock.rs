//! Keeps a guest far enough ahead that its inputs reach the host just in time.
//!
//! The host echoes when each pulse arrived. An echo is taken against the time that its pulse was
//! sent, not against this clock, so echoes in flight can't correct the same error twice.

use std::collections::VecDeque;

use parlor_party::Tick;

use crate::{Millis, TICK_MS};

/// How far prediction may run ahead: half a second of round trip, plus chunking and slack.
pub(crate) const MAX_PREDICTED_TICKS: Tick = 36;

/// Faster correction than this is visible as a change of pace.
const MAX_SLEW: f64 = 0.10;

/// A little too much slack costs little, and may be needed again.
const GENTLE_SLEW: f64 = 0.02;

/// An error of more ticks than this would take over a second to slew away. Behind by that much,
/// after a stall or a change of host, the clock skips.
const FAR_TICKS: f64 = 6.0;

/// An input is meant for the next whole tick, and the host seals that on its next frame, which
/// gives it a tick to spare on average. So little more is needed.
const MARGIN_TICKS: f64 = 0.25;

/// The slowest echo counts for this much past the second slowest. That is enough for a datagram
/// that had to be repeated, and little enough that one stall doesn't move the clock.
const SLOWEST_ECHO_TICKS: f64 = 1.25;

/// From this loss on, so many inputs need repeating that all get a tick more.
const HEAVY_LOSS: f64 = 0.05;

/// Four seconds of echoes.
const KEPT_SAMPLES: usize = 20;

/// With fewer echoes than this, a spike can't be told from the rule.
const ENOUGH_SAMPLES: usize = 4;

/// Pulses that arrive this close together were held up by the same stall.
const BURST_TICKS: f64 = 1.0;

/// Pulses still waiting for their echo: three seconds' worth.
const KEPT_PULSES: usize = 16;

#[derive(Default)]
pub(crate) struct Clock {
    /// The share of datagrams that this member's link loses.
    pub(crate) loss: f64,
    position: f64,
    at: Millis,
    last_pulse: u8,
    pulses: VecDeque<(u8, Millis)>,
    samples: VecDeque<Sample>,
    /// The position to aim for, less this device's time in ticks.
    aim: Option<f64>,
}

struct Sample {
    arrived: f64,
    lead: f64,
}

impl Clock {
    /// The time being shown, in ticks.
    pub(crate) fn position(&self) -> f64 {
        self.position
    }

    /// The tick that the clock is moving towards.
    pub(crate) fn next_tick(&self) -> Tick {
        self.position as Tick + 1
    }

    /// Where the clock will be at `now`, if nothing corrects it.
    pub(crate) fn unsteered(&self, now: Millis) -> f64 {
        self.position + (now - self.at).max(0.0) / TICK_MS
    }

    pub(crate) fn set(&mut self, now: Millis, position: f64) {
        (self.position, self.at) = (position, now);
    }

    /// Forgets what was learned of a host's clock that has moved, or is another host's.
    pub(crate) fn restart(&mut self) {
        self.pulses.clear();
        self.samples.clear();
        self.aim = None;
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.samples.len() >= ENOUGH_SAMPLES
    }

    /// The number for a pulse that is sent now.
    pub(crate) fn next_pulse(&mut self, now: Millis) -> u8 {
        self.last_pulse = self.last_pulse.wrapping_add(1);
        if self.pulses.len() == KEPT_PULSES {
            self.pulses.pop_front();
        }
        self.pulses.push_back((self.last_pulse, now));
        self.last_pulse
    }

    pub(crate) fn handle_echo(&mut self, pulse: u8, arrived: f64) {
        let Some(&(_, sent)) = self.pulses.iter().find(|(sent, _)| *sent == pulse) else {
            return;
        };
        self.samples
            .pop_back_if(|last| arrived - last.arrived < BURST_TICKS);
        if self.samples.len() == KEPT_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            arrived,
            lead: arrived - sent / TICK_MS,
        });

        let leads = self.samples.iter().map(|sample| sample.lead);
        let lead = if self.is_settled() {
            let top_two = |(first, second): (f64, f64), lead: f64| {
                (first.max(lead), second.max(first.min(lead)))
            };
            let (slowest, second) = leads.fold((f64::MIN, f64::MIN), top_two);
            slowest.min(second + SLOWEST_ECHO_TICKS)
        } else {
            leads.fold(f64::MAX, f64::min) + SLOWEST_ECHO_TICKS
        };
        self.aim = Some(lead + MARGIN_TICKS + (self.loss / HEAVY_LOSS).min(1.0));
    }

    /// Moves on to `now`, staying within the reach of prediction.
    pub(crate) fn advance(&mut self, now: Millis, confirmed: Tick) {
        let unsteered = self.unsteered(now);
        let elapsed = unsteered - self.position;
        let error = self.aim.map_or(0.0, |aim| now / TICK_MS + aim - unsteered);
        let correction = if error > FAR_TICKS {
            error
        } else {
            let slowing = if error < -FAR_TICKS {
                MAX_SLEW
            } else {
                GENTLE_SLEW
            };
            error.max(-slowing * elapsed).min(MAX_SLEW * elapsed)
        };
        self.set(now, unsteered + correction);
        self.keep_within_reach(confirmed);
    }

    pub(crate) fn keep_within_reach(&mut self, confirmed: Tick) {
        let furthest = confirmed + MAX_PREDICTED_TICKS - 1;
        self.position = self.position.max(confirmed as f64).min(furthest as f64);
    }
}
