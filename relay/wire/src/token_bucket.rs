//! The rate limiter of both the relay and the page. It has no clock: each call is given the time.

/// Holds up to a burst of tokens, and refills at a steady rate. It starts full.
#[derive(Clone, Copy, Debug)]
pub struct TokenBucket {
    per_second: f64,
    burst: f64,
    /// How many tokens it held at `updated_ms`.
    tokens: f64,
    updated_ms: f64,
}

impl TokenBucket {
    /// Gains `per_second` tokens a second, and holds at most `burst`.
    pub const fn new(per_second: f64, burst: f64) -> Self {
        Self {
            per_second,
            burst,
            tokens: burst,
            updated_ms: 0.0,
        }
    }

    /// How many tokens it holds.
    pub fn level(&self, now_ms: f64) -> f64 {
        let elapsed_ms = (now_ms - self.updated_ms).max(0.0);
        (self.tokens + elapsed_ms * self.per_second / 1000.0).min(self.burst)
    }

    /// Whether it has refilled, and so is no different from a new one.
    pub fn is_full(&self, now_ms: f64) -> bool {
        self.level(now_ms) >= self.burst
    }

    /// Takes `count` tokens if it holds that many, and says whether it did.
    pub fn take(&mut self, now_ms: f64, count: f64) -> bool {
        let left = self.level(now_ms) - count;
        if left >= 0.0 {
            (self.tokens, self.updated_ms) = (left, now_ms.max(self.updated_ms));
        }
        left >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_a_refusal_costs_nothing() {
        let mut bucket = TokenBucket::new(2.0, 3.0);

        assert!(bucket.take(1000.0, 3.0));
        assert!(!bucket.take(1499.0, 1.0));
        assert!(bucket.take(1500.0, 1.0));
        assert!(!bucket.is_full(2999.0) && bucket.is_full(3000.0));
        assert!(!bucket.take(60_000.0, 4.0));
    }

    #[test]
    fn a_time_that_is_out_of_order_earns_no_tokens() {
        let mut bucket = TokenBucket::new(1.0, 2.0);

        assert!(bucket.take(5000.0, 1.0) && bucket.take(0.0, 1.0));

        assert_eq!(bucket.level(5000.0), 0.0);
    }
}
