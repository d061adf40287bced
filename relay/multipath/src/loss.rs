//! Measures loss from the gaps in the numbers of the datagrams that arrive. One that is overtaken
//! counts as lost.

use crate::Millis;

/// How many datagrams the share mostly goes by: about ten seconds' worth.
const SMOOTHING: f32 = 256.0;

/// A longer gap is an outage, and counts as no more than this.
const MAX_GAP: u64 = 16;

/// A link that has lost a datagram is expected to lose more for this long.
const RECENT_MS: Millis = 10_000;

/// What has become of the other end's datagrams.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// How many have arrived.
    pub received: u64,
    /// How many have not.
    pub lost: u64,
    /// The share of the latest that were lost, from 0 to 1.
    pub share: f32,
    pub(crate) highest: u64,
    recent_until: Millis,
}

impl Loss {
    pub(crate) fn record(&mut self, now: Millis, number: u64) {
        if number <= self.highest {
            return;
        }
        for _ in 0..(number - self.highest - 1).min(MAX_GAP) {
            self.lost += 1;
            self.share += (1.0 - self.share) / SMOOTHING;
            self.recent_until = now + RECENT_MS;
        }
        self.received += 1;
        self.share -= self.share / SMOOTHING;
        self.highest = number;
    }

    pub(crate) fn is_recent(&self, now: Millis) -> bool {
        now < self.recent_until
    }
}
