//! How long to wait before connecting again.

use parlor_kit::Rng;

use crate::Millis;

const FIRST_MS: Millis = 100.0;

/// While a relay may just be restarting, it should be found within a second of its return.
const EAGER_CAP_MS: Millis = 800.0;
const EAGER_FOR_MS: Millis = 15_000.0;

/// After that, a room full of open tabs should cost an absent relay's machine little.
const PATIENT_CAP_MS: Millis = 5000.0;

/// Doubles with each failure, with jitter so that a relay's members don't all return at once.
pub(crate) struct Backoff {
    rng: Rng,
    ceiling: Millis,
    failing_since: Option<Millis>,
}

impl Backoff {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            rng,
            ceiling: 0.0,
            failing_since: None,
        }
    }

    pub(crate) fn reset(&mut self) {
        (self.ceiling, self.failing_since) = (0.0, None);
    }

    /// The time of the next try, after a failure now.
    pub(crate) fn next_try(&mut self, now: Millis) -> Millis {
        let is_eager = now - *self.failing_since.get_or_insert(now) < EAGER_FOR_MS;
        let cap = if is_eager {
            EAGER_CAP_MS
        } else {
            PATIENT_CAP_MS
        };
        self.ceiling = (self.ceiling * 2.0).max(FIRST_MS).min(cap);
        now + self.ceiling * f64::from(500 + self.rng.below(500)) / 1000.0
    }
}
