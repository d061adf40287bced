//! Timers that allow for a pause of the relay itself, as when its machine is suspended or swaps.
//!
//! After one, every timer is due at once while what clients sent meanwhile is still unread. These
//! wait a little longer, so that the relay reads before it times anyone out.

use std::time::Duration;

/// A timer that is later than this has been held up.
const LATE: Duration = Duration::from_millis(100);
/// Time enough to read, and for clients who have reconnected to say `hello`.
const READING_TIME: Duration = Duration::from_secs(1);
/// A relay that is always late must still run its time-outs.
const MAX_EXTENSIONS: usize = 3;

pub(crate) async fn sleep(mut duration: Duration) {
    for _ in 0..=MAX_EXTENSIONS {
        let timer = tokio::time::sleep(duration);
        let due = timer.deadline();
        timer.await;
        if due.elapsed() < LATE {
            return;
        }
        duration = READING_TIME;
    }
}

/// None if the time is up first.
pub(crate) async fn timeout<T>(duration: Duration, work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        done = work => Some(done),
        () = sleep(duration) => None,
    }
}
