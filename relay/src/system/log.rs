//! Logs, on standard error. They never hold a key, a name or a payload, and a client cannot
//! flood them at the default level. A thread of their own writes them, so a full pipe holds up nothing.

use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Often enough to show that a fault persists, and seldom enough to leave the log readable.
const REPEAT_AFTER: Duration = Duration::from_secs(60);
/// Past this many unwritten lines, new ones are dropped.
const MAX_WAITING_LINES: usize = 4096;
/// How long the last lines may hold up the relay's exit.
const FLUSH_TIME: Duration = Duration::from_millis(250);

static DROPPED_LINES: OnceLock<ErrorCounter> = OnceLock::new();

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    Plain,
    Json,
}

pub(crate) fn start(level: LevelFilter, format: Format) -> WorkerGuard {
    let queue = NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES);
    let (writer, guard) = queue.lossy(true).finish(std::io::stderr());
    DROPPED_LINES.get_or_init(|| writer.error_counter());
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .log_internal_errors(false)
        .with_target(false);
    let lines = match format {
        Format::Plain => lines.boxed(),
        Format::Json => lines.json().flatten_event(true).boxed(),
    };
    // Libraries would log request paths and frames.
    let only_ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let subscriber = tracing_subscriber::registry().with(lines).with(only_ours);
    subscriber.init();
    guard
}

/// Writes the lines that are waiting, if standard error takes them soon.
pub(crate) fn stop(guard: WorkerGuard) {
    // Dropping the guard may itself print, and so wait for ever.
    let (flushing, flushed) = mpsc::channel::<()>();
    thread::spawn(move || drop((guard, flushing)));
    let _ = flushed.recv_timeout(FLUSH_TIME);
}

pub(crate) fn dropped_lines() -> usize {
    DROPPED_LINES.get().map_or(0, ErrorCounter::dropped_lines)
}

/// Whether a warning that was given at `last` may be repeated. If so, it sets `last` to now.
pub(crate) fn is_due(last: &mut Option<Instant>) -> bool {
    let due = last.is_none_or(|last| last.elapsed() >= REPEAT_AFTER);
    if due {
        *last = Some(Instant::now());
    }
    due
}

/// A warning that requests can trigger: each call site logs once a minute at most.
macro_rules! warn_throttled {
    ($($event:tt)+) => {{
        static LAST: parking_lot::Mutex<Option<std::time::Instant>> = parking_lot::Mutex::new(None);
        if $crate::system::log::is_due(&mut LAST.lock()) {
            tracing::warn!($($event)+);
        }
    }};
}
pub(crate) use warn_throttled;
