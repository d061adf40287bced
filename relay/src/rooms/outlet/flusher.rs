//! Decides when one worker's send buffers are written.
//!
//! Nearly all of a relay's time goes on waking and on `write` calls, so the only real saving is to
//! do less of those. What a worker does depends on its rate of outgoing messages:
//!
//! | Load | The worker |
//! |---|---|
//! | Light | Writes as soon as it has read |
//! | Moderate | Wakes at a fixed interval, reads what has arrived, and writes it all |
//! | Busy | Also holds each buffer for a few intervals, so several messages leave in one packet |
//!
//! An overloaded one flushes its buffers oldest first and reads in between, so the longer they wait
//! the more each write takes.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures::task::AtomicWaker;
use parking_lot::Mutex;

use super::SendBuffer;

/// Outgoing messages a second. It is about nine full rooms, so a private relay never holds anything.
const MODERATE_RATE: u32 = 6_000;
/// About 70 full rooms, or half a core.
const BUSY_RATE: u32 = 48_000;
/// A message waits for half of this on average.
const MODERATE_INTERVAL: Duration = Duration::from_millis(2);
/// Shorter, because it adds to the hold, and a longer round of writes would too.
const BUSY_INTERVAL: Duration = Duration::from_millis(1);
/// The hold at [`BUSY_RATE`]. Each further interval saves less, so twice the hold takes four times
/// the rate.
const BUSY_HOLD_INTERVALS: f64 = 4.0;
/// A worker writes for this long at most before it reads again.
const MAX_WRITE_TIME: Duration = Duration::from_micros(250);
/// Long enough that one snapshot or one room's start doesn't look like load.
const WINDOW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Flusher {
    scheduled: Mutex<Vec<Arc<SendBuffer>>>,
    task: AtomicWaker,
    is_holding: AtomicBool,
    /// Outgoing messages a second, in the latest window.
    rate: AtomicU32,
}

impl Flusher {
    /// Whether buffers wait for a flush. If not, each is written at once, and its flush only counts
    /// the messages.
    pub(super) fn is_holding(&self) -> bool {
        self.is_holding.load(Relaxed)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.rate.load(Relaxed) >= BUSY_RATE
    }

    #[cfg(test)]
    pub(crate) fn set_rate(&self, rate: u32) {
        self.rate.store(rate, Relaxed);
    }

    /// Schedules one flush of a buffer.
    pub(super) fn schedule(&self, send_buffer: Arc<SendBuffer>) {
        let mut scheduled = self.scheduled.lock();
        scheduled.push(send_buffer);
        if scheduled.len() == 1 {
            self.task.wake();
        }
    }

    /// Runs on the worker's thread, after the connections that were ready to read.
    pub(crate) async fn run(&self, max_hold: Duration) {
        let mut held = VecDeque::new();
        let mut woke = Instant::now();
        let (mut load, mut pace) = (RateEstimator::new(woke), Pace::default());
        loop {
            if held.is_empty() {
                self.wait_for_work().await;
            }
            let now = Instant::now();
            held.extend(self.scheduled.lock().drain(..).map(|buffer| (now, buffer)));
            if let Some(rate) = load.poll_rate(now) {
                pace = Pace::for_rate(rate, max_hold);
                self.rate.store(rate, Relaxed);
                self.is_holding.store(!pace.interval.is_zero(), Relaxed);
            }
            // Wake-ups are never exact, so one that is half an interval early will do.
            let is_due = |(since, _): &(Instant, _)| now - *since + pace.interval / 2 >= pace.hold;
            while now.elapsed() < MAX_WRITE_TIME
                && let Some((_, send_buffer)) = held.pop_front_if(|it| is_due(it))
            {
                load.messages += send_buffer.flush();
            }
            if self.is_holding() && !held.front().is_some_and(is_due) {
                // This blocks the worker on purpose: what arrives meanwhile is read in one go.
                std::thread::sleep(pace.interval.saturating_sub(woke.elapsed()));
                woke = Instant::now();
            }
            // The sockets are read after every sleep, even if another thread has scheduled more.
            if self.is_holding() || !held.is_empty() {
                tokio::task::yield_now().await;
            }
        }
    }

    async fn wait_for_work(&self) {
        std::future::poll_fn(|cx| {
            self.task.register(cx.waker());
            match self.scheduled.lock().len() {
                0 => std::task::Poll::Pending,
                _ => std::task::Poll::Ready(()),
            }
        })
        .await;
    }
}

#[derive(Default)]
struct Pace {
    /// How often the worker wakes. Zero is for each message.
    interval: Duration,
    /// How long a buffer waits once its first message has been read.
    hold: Duration,
}

impl Pace {
    fn for_rate(rate: u32, max_hold: Duration) -> Self {
        let (interval, hold) = match rate {
            ..MODERATE_RATE => (Duration::ZERO, Duration::ZERO),
            MODERATE_RATE..BUSY_RATE => (MODERATE_INTERVAL, Duration::ZERO),
            BUSY_RATE.. => {
                let growth = (f64::from(rate) / f64::from(BUSY_RATE)).sqrt();
                let intervals = (BUSY_HOLD_INTERVALS * growth) as u32;
                (BUSY_INTERVAL, BUSY_INTERVAL * intervals)
            }
        };
        Self {
            interval: interval.min(max_hold),
            hold: hold.min(max_hold),
        }
    }
}

/// Measures the recent rate of outgoing messages.
struct RateEstimator {
    since: Instant,
    messages: usize,
}

impl RateEstimator {
    fn new(now: Instant) -> Self {
        Self {
            since: now,
            messages: 0,
        }
    }

    /// Messages a second, each time that a window ends.
    fn poll_rate(&mut self, now: Instant) -> Option<u32> {
        let elapsed = now - self.since;
        (elapsed >= WINDOW).then(|| {
            let ended = std::mem::replace(self, Self::new(now));
            (ended.messages as f64 / elapsed.as_secs_f64()) as u32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The interval and the hold, once this many full rooms have played for a window.
    fn pace_ms(rooms: usize, max_hold_ms: u64) -> [u128; 2] {
        let start = Instant::now();
        let mut load = RateEstimator::new(start);
        load.messages = rooms * 70;
        let rate = load.poll_rate(start + WINDOW).unwrap();
        let pace = Pace::for_rate(rate, Duration::from_millis(max_hold_ms));
        [pace.interval, pace.hold].map(|it| it.as_millis())
    }

    #[test]
    fn a_worker_waits_more_as_its_load_grows() {
        assert_eq!(pace_ms(1, 50), [0, 0]);
        assert_eq!(pace_ms(20, 50), [2, 0]);
        assert_eq!(pace_ms(70, 50), [1, 4]);
        assert_eq!(pace_ms(280, 50), [1, 8]);
    }

    #[test]
    fn neither_wait_passes_the_limit() {
        assert_eq!(pace_ms(1_000, 4), [1, 4]);
        assert_eq!(pace_ms(20, 1), [1, 0]);
        assert_eq!(pace_ms(20, 0), [0, 0]);
        assert_eq!(pace_ms(1_000, 0), [0, 0]);
    }

    #[test]
    fn a_burst_is_not_load_and_load_is_forgotten_once_it_ends() {
        let start = Instant::now();
        let mut load = RateEstimator::new(start);
        load.messages = 100;
        assert_eq!(load.poll_rate(start + WINDOW / 100), None);
        assert_eq!(load.poll_rate(start + WINDOW * 10), Some(100));
        assert_eq!(load.poll_rate(start + WINDOW * 20), Some(0));
    }
}
