//! Proves to the relay that this member is alive, and notices when the relay no longer is.

use parlor_wire::{Fitness, ToRelay};

use crate::Millis;

/// Within the protocol's 250 ms even when frames come 33 ms apart.
const BEAT_MS: Millis = 200.0;

/// While other messages prove the link alive, pings only measure it.
const PING_MS: Millis = 1000.0;

/// After this silence the relay has given the host's role away, if it is there at all.
const DOUBT_MS: Millis = 750.0;

/// Soon enough to show a banner within two seconds of the network going silent.
const SILENCE_MS: Millis = 1500.0;

/// Messages come in, but ours don't get through.
const UNANSWERED_MS: Millis = 4000.0;

/// A longer gap between frames means that the page itself was not running.
const ASLEEP_MS: Millis = 500.0;

/// Pings carry their time of sending, in parts of a millisecond.
const PING_PARTS: f64 = 10.0;

pub(super) struct Heartbeat {
    heard_at: Millis,
    sent_at: Millis,
    polled_at: Millis,
    pinged_at: Millis,
    unanswered_since: Option<Millis>,
    /// A page that has just woken has had no chance to hear anything. It gets one, once.
    reprieve_until: Option<Millis>,
    fitness: Option<Fitness>,
    pub(super) rtt_ms: Option<Millis>,
}

impl Heartbeat {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            heard_at: now,
            sent_at: now,
            polled_at: now,
            pinged_at: now - PING_MS,
            unanswered_since: None,
            reprieve_until: None,
            fitness: None,
            rtt_ms: None,
        }
    }

    pub(super) fn handle_heard(&mut self, at: Millis) {
        (self.heard_at, self.reprieve_until) = (at, None);
    }

    pub(super) fn handle_pong(&mut self, at: Millis, number: u64) {
        let sample = (at - number as f64 / PING_PARTS).max(0.0);
        self.rtt_ms = Some(self.rtt_ms.map_or(sample, |rtt| rtt + (sample - rtt) / 4.0));
        self.unanswered_since = None;
    }

    pub(super) fn handle_sent(&mut self) {
        self.sent_at = self.polled_at;
    }

    /// The relay forgets a deposed host's fitness.
    pub(super) fn restate_fitness(&mut self) {
        self.fitness = None;
    }

    pub(super) fn is_in_touch(&self, now: Millis) -> bool {
        now - self.heard_at < DOUBT_MS
    }

    /// Starts a frame. True if the connection should be given up.
    pub(super) fn has_stopped(&mut self, now: Millis) -> bool {
        if now - std::mem::replace(&mut self.polled_at, now) > ASLEEP_MS {
            self.reprieve_until.get_or_insert(now + DOUBT_MS);
            self.unanswered_since = None;
        }
        let is_silent =
            now - self.heard_at > SILENCE_MS && self.reprieve_until.is_none_or(|until| now > until);
        is_silent
            || self
                .unanswered_since
                .is_some_and(|since| now - since > UNANSWERED_MS)
    }

    pub(super) fn poll(&mut self, now: Millis, fitness: Fitness) -> Option<ToRelay> {
        let ping_gap = if now - self.heard_at >= BEAT_MS {
            BEAT_MS
        } else {
            PING_MS
        };
        if self.fitness.replace(fitness) != Some(fitness) {
            Some(ToRelay::Fitness(fitness))
        } else if now - self.pinged_at >= ping_gap {
            self.pinged_at = now;
            self.unanswered_since.get_or_insert(now);
            Some(ToRelay::Ping((now * PING_PARTS) as u64))
        } else {
            (now - self.sent_at >= BEAT_MS).then_some(ToRelay::Fitness(fitness))
        }
    }
}
