//! A leaky bucket in whole numbers, so that it behaves the same on every machine.

use crate::{Millis, Rate};

pub(crate) const MINUTE_MS: Millis = 60_000;

/// The level is kept in such small parts that a millisecond drains a whole number of them, for any
/// rate from so many in ten minutes upwards.
const SCALE: u64 = 10 * MINUTE_MS;

/// A rate in the bucket's own units.
#[derive(Clone, Copy)]
pub struct Quota {
    per_ms: u64,
    burst: u64,
}

impl Quota {
    /// All of `count` may come at once.
    pub(crate) fn per_minutes(count: u32, minutes: u32) -> Self {
        let burst = u64::from(count) * SCALE;
        let per_ms = burst / (u64::from(minutes) * MINUTE_MS);
        Self { per_ms, burst }
    }

    pub(crate) fn per_second(count: u32, burst_seconds: u32) -> Self {
        let per_second = u64::from(count) * SCALE;
        Self {
            per_ms: per_second / 1000,
            burst: per_second * u64::from(burst_seconds),
        }
    }
}

impl From<Rate> for Quota {
    fn from(rate: Rate) -> Self {
        Self {
            burst: u64::from(rate.burst) * SCALE,
            ..Self::per_second(rate.per_second, 0)
        }
    }
}

/// How much of a quota has been used. It starts unused.
#[derive(Clone, Copy, Default)]
pub struct LeakyBucket {
    level: u64,
    updated_at: Millis,
    drained_per_ms: u64,
}

impl LeakyBucket {
    /// Uses `amount` of the quota if all of it is left, and says whether it was.
    pub fn try_consume(&mut self, now: Millis, amount: usize, quota: impl Into<Quota>) -> bool {
        let quota = quota.into();
        let amount = (amount as u64).saturating_mul(SCALE);
        let level = self.level_at(now).saturating_add(amount);
        let allowed = level <= quota.burst;
        if allowed {
            *self = Self {
                level,
                updated_at: now.max(self.updated_at),
                drained_per_ms: quota.per_ms,
            };
        }
        allowed
    }

    pub(crate) fn is_exhausted(&self, now: Millis, quota: Quota) -> bool {
        self.level_at(now) + SCALE > quota.burst
    }

    pub(crate) fn is_unused(&self, now: Millis) -> bool {
        self.level_at(now) == 0
    }

    fn level_at(&self, now: Millis) -> u64 {
        let elapsed = now.saturating_sub(self.updated_at);
        self.level
            .saturating_sub(elapsed.saturating_mul(self.drained_per_ms))
    }
}
