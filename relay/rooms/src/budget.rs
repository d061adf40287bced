//! A leaky bucket in whole numbers, so that it behaves the same on every machine.

use crate::{Millis, Rate};

/// Debt is kept in sixty-thousandths, so that a millisecond repays a whole number of them
/// whether the rate is given by the second or by the minute.
const PARTS: u64 = 60_000;

/// A rate in the bucket's own units.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    per_minute: u64,
    burst: u64,
}

impl Allowance {
    pub(crate) fn per_minute(count: u32) -> Self {
        Self {
            per_minute: count.into(),
            burst: count.into(),
        }
    }
}

impl From<Rate> for Allowance {
    fn from(rate: Rate) -> Self {
        Self {
            per_minute: u64::from(rate.per_second) * 60,
            burst: rate.burst.into(),
        }
    }
}

/// How much of an allowance has been used. It starts unused.
#[derive(Default)]
pub(crate) struct Budget {
    debt: u64,
    as_of: Millis,
}

impl Budget {
    /// Spends `amount` if all of it is there, and says whether it was.
    pub(crate) fn spend(&mut self, now: Millis, amount: usize, rate: impl Into<Allowance>) -> bool {
        let rate = rate.into();
        let debt = self.debt_at(now, rate) + amount as u64 * PARTS;
        let allowed = debt <= rate.burst * PARTS;
        if allowed {
            (self.debt, self.as_of) = (debt, now.max(self.as_of));
        }
        allowed
    }

    pub(crate) fn is_spent(&self, now: Millis, rate: Allowance) -> bool {
        self.debt_at(now, rate) + PARTS > rate.burst * PARTS
    }

    pub(crate) fn is_unused(&self, now: Millis, rate: Allowance) -> bool {
        self.debt_at(now, rate) == 0
    }

    fn debt_at(&self, now: Millis, rate: Allowance) -> u64 {
        let elapsed = now.saturating_sub(self.as_of);
        self.debt
            .saturating_sub(elapsed.saturating_mul(rate.per_minute))
    }
}
