//! A rate limit with time as an argument.

use crate::Millis;

/// A token bucket, which starts full.
#[derive(Clone, Copy)]
pub(crate) struct Bucket {
    per_second: f64,
    burst: f64,
    tokens: f64,
    at: Millis,
}

impl Bucket {
    pub(crate) const fn new(per_second: f64, burst: f64) -> Self {
        Self {
            per_second,
            burst,
            tokens: burst,
            at: 0.0,
        }
    }

    pub(crate) fn level(&self, now: Millis) -> f64 {
        (self.tokens + (now - self.at).max(0.0) * self.per_second / 1000.0).min(self.burst)
    }

    /// Takes `count` tokens if they are there.
    pub(crate) fn take(&mut self, now: Millis, count: f64) -> bool {
        let left = self.level(now) - count;
        if left >= 0.0 {
            (self.tokens, self.at) = (left, now.max(self.at));
        }
        left >= 0.0
    }
}
