//! Waits for a condition, which is the only way a test here may wait.

use std::{
    thread,
    time::{Duration, Instant},
};

/// Long enough for a busy machine. Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Asking a browser more often than this takes the processor from the game.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Returns the first thing that `check` finds.
#[track_caller]
pub fn wait_for<T>(what: &str, check: impl FnMut() -> Option<T>) -> T {
    wait_within(TIMEOUT, what, check)
}

/// Like [`wait_for`], for something that takes a long time, such as a whole match.
#[track_caller]
pub fn wait_within<T>(timeout: Duration, what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(
            start.elapsed() < timeout,
            "waited {timeout:?} in vain for {what}"
        );
        thread::sleep(POLL_INTERVAL.max(start.elapsed() / 50));
    }
}
