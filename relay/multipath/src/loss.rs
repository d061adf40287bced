//! Measures loss from the gaps in the numbers of the datagrams that arrive.

use crate::Millis;

/// How many datagrams the share mostly goes by: about ten seconds' worth.
const SMOOTHING: f32 = 256.0;

/// A datagram is lost once this many have overtaken it.
const REORDER_LIMIT: u64 = u8::BITS as u64;

/// A longer gap is an outage, and counts as no more than this.
const MAX_GAP: u64 = 16;

/// A link that has left a gap is expected to leave more for this long.
const RECENT_MS: Millis = 30_000;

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
    /// A bit for each of the latest numbers that is yet to arrive, from `highest` down.
    missing: u8,
    recent_until: Millis,
}

impl Loss {
    pub(crate) fn record(&mut self, now: Millis, number: u64) {
        let step = number.saturating_sub(self.highest).min(MAX_GAP);
        for _ in 0..step {
            let is_lost = self.missing >> (REORDER_LIMIT - 1) == 1;
            self.lost += u64::from(is_lost);
            self.share += (f32::from(is_lost) - self.share) / SMOOTHING;
            self.missing = self.missing << 1 | 1;
        }
        if step > 1 {
            self.recent_until = now + RECENT_MS;
        }
        self.highest = self.highest.max(number);
        let age = self.highest - number;
        if age < REORDER_LIMIT && self.missing >> age & 1 == 1 {
            self.missing ^= 1 << age;
            self.received += 1;
        }
    }

    pub(crate) fn is_recent(&self, now: Millis) -> bool {
        now < self.recent_until
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_datagram_that_is_overtaken_or_repeated_counts_once_and_only_a_missing_one_is_lost() {
        let mut loss = Loss::default();
        for number in [1, 3, 2, 2, 5].into_iter().chain(6..=20) {
            loss.record(0, number);
        }
        assert_eq!((loss.received, loss.lost), (19, 1));

        (21..4000)
            .filter(|it| it % 20 != 0)
            .for_each(|it| loss.record(0, it));
        assert!((0.045..0.055).contains(&loss.share));
    }
}
