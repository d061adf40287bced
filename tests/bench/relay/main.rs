//! Measures the relay beside Bun, Node's `ws` and raw TCP. Linux only, with two cores: a pinned
//! server runs on the first, and the load comes from the second.

mod capacity;
mod cluster;
#[path = "../cores.rs"]
mod cores;
mod directory;
mod games;
mod load;
mod memory;
mod raw;
#[path = "../report.rs"]
mod report;
mod server;
mod speed;

use std::{env, process};

use report::{percentile, report};

fn main() -> process::ExitCode {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if env::args().nth(1).as_deref() == Some(raw::ARGUMENT) {
        raw::serve();
    }
    cores::pin(process::id(), 1);
    report::run(&[
        ("idle", speed::measure_idle),
        ("cpu", speed::measure_cpu),
        ("unpinned", speed::measure_unpinned),
        ("spread", speed::measure_spread),
        ("capacity", capacity::measure),
        ("cores", speed::measure_cores),
        ("rooms", directory::measure),
        ("memory", memory::measure_connections),
        ("ebb", memory::measure_release),
        ("churn", memory::measure_churn),
        ("games", games::measure),
        ("cluster", cluster::measure),
    ])
}
