//! Counts bytes by the second.

/// The bytes of one second of the page's clock, and of the second before it.
#[derive(Default)]
pub(crate) struct ByteMeter {
    second: u64,
    so_far: u32,
    before: u32,
}

impl ByteMeter {
    pub(super) fn count(&mut self, at_ms: f64, bytes: usize) {
        if second_of(at_ms) > self.second {
            *self = Self {
                second: second_of(at_ms),
                so_far: 0,
                before: self.per_second(at_ms),
            };
        }
        self.so_far = self.so_far.saturating_add(bytes as u32);
    }

    /// The bytes of the last second that is over.
    pub(crate) fn per_second(&self, now_ms: f64) -> u32 {
        match second_of(now_ms).saturating_sub(self.second) {
            0 => self.before,
            1 => self.so_far,
            _ => 0,
        }
    }
}

fn second_of(ms: f64) -> u64 {
    (ms / 1000.0) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_counts_once_it_is_over_and_silence_reads_as_nothing() {
        let mut meter = ByteMeter::default();
        meter.count(5100.0, 30);
        meter.count(5900.0, 12);
        assert_eq!(meter.per_second(5950.0), 0);
        assert_eq!(meter.per_second(6000.0), 42);

        meter.count(6500.0, 7);
        assert_eq!(meter.per_second(6900.0), 42);
        assert_eq!(meter.per_second(7900.0), 7);
        assert_eq!(meter.per_second(8000.0), 0);
    }
}
