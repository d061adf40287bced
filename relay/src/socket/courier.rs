//! Decides when one worker's outboxes are written.
//!
//! Nearly all of a relay's time goes on `write` calls, so the only real saving is to make fewer.
//! A quiet worker writes as soon as it has read. A busy one works in beats, and holds each outbox
//! for a few of them, so that several messages leave in one packet. An overloaded one goes round
//! its outboxes oldest first, reading as it goes, so the longer they wait the more each write takes.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures::task::AtomicWaker;
use parking_lot::Mutex;

use super::Outbox;

/// A busy worker wakes this often, and not once for each message.
const BEAT: Duration = Duration::from_millis(1);
/// A worker writes for this long at most before it reads again.
const STINT: Duration = Duration::from_micros(250);
/// Outboxes wait a beat from this many deliveries a second. It is about four full rooms, so a
/// private relay never holds anything. Each further beat saves less, so two beats take four times
/// the rate, and three take nine times.
const FIRST_BEAT_DELIVERIES: f64 = 3_000.0;
/// Long enough that one snapshot or one room's start doesn't look like load.
const WINDOW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Courier {
    called: Mutex<Vec<Arc<Outbox>>>,
    task: AtomicWaker,
    is_holding: AtomicBool,
}

impl Courier {
    /// If not, an outbox is written at once, and the visit only counts it.
    pub(super) fn is_holding(&self) -> bool {
        self.is_holding.load(Relaxed)
    }

    /// Asks for one visit to an outbox.
    pub(super) fn call_for(&self, outbox: Arc<Outbox>) {
        let mut called = self.called.lock();
        called.push(outbox);
        if called.len() == 1 {
            self.task.wake();
        }
    }

    /// Runs on the worker's thread, after the connections that were ready to read.
    pub(super) async fn run(&self, max_hold: Duration) {
        let mut held = VecDeque::new();
        let mut load = Load::new(Instant::now(), max_hold);
        loop {
            if held.is_empty() {
                self.wait_for_a_call().await;
            }
            let now = Instant::now();
            held.extend(self.called.lock().drain(..).map(|outbox| (now, outbox)));
            let hold = load.hold(now);
            self.is_holding.store(!hold.is_zero(), Relaxed);
            // Beats are never exact, so one that is half a beat early will do.
            let is_due = |(since, _): &(Instant, _)| now - *since + BEAT / 2 >= hold;
            while now.elapsed() < STINT
                && let Some((_, outbox)) = held.pop_front_if(|it| is_due(it))
            {
                load.deliveries += outbox.deliver();
            }
            if held.front().is_some_and(|next| !is_due(next)) {
                // This blocks the worker on purpose: what arrives meanwhile is read in one go.
                std::thread::sleep(BEAT.saturating_sub(now.elapsed()));
            }
            if !held.is_empty() {
                tokio::task::yield_now().await;
            }
        }
    }

    async fn wait_for_a_call(&self) {
        std::future::poll_fn(|cx| {
            self.task.register(cx.waker());
            match self.called.lock().len() {
                0 => std::task::Poll::Pending,
                _ => std::task::Poll::Ready(()),
            }
        })
        .await;
    }
}

/// Turns the recent rate of deliveries into how long to hold an outbox.
struct Load {
    since: Instant,
    deliveries: usize,
    hold: Duration,
    max_hold: Duration,
}

impl Load {
    fn new(now: Instant, max_hold: Duration) -> Self {
        Self {
            since: now,
            deliveries: 0,
            hold: Duration::ZERO,
            max_hold,
        }
    }

    fn hold(&mut self, now: Instant) -> Duration {
        let elapsed = now - self.since;
        if elapsed >= WINDOW {
            let rate = self.deliveries as f64 / elapsed.as_secs_f64();
            let beats = (rate / FIRST_BEAT_DELIVERIES).sqrt() as u32;
            self.hold = (BEAT * beats).min(self.max_hold);
            (self.since, self.deliveries) = (now, 0);
        }
        self.hold
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_worker_holds_messages_and_never_past_the_limit() {
        let (mut now, max_hold) = (Instant::now(), Duration::from_millis(4));
        let mut load = Load::new(now, max_hold);
        let mut hold_after = |deliveries, elapsed| {
            load.deliveries += deliveries;
            now += elapsed;
            load.hold(now)
        };
        assert_eq!(hold_after(70, WINDOW), Duration::ZERO, "one full room");
        assert_eq!(hold_after(1_400, WINDOW), BEAT * 2, "twenty");
        assert_eq!(hold_after(70_000, WINDOW), max_hold, "a thousand");
        assert_eq!(hold_after(1_000, WINDOW * 50), Duration::ZERO, "all gone");
    }
}
