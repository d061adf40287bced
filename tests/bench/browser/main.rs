//! Measures the page in Chromium.

#[path = "../cores.rs"]
mod cores;
mod eight;
mod memory;
mod puppet;
#[path = "../report.rs"]
mod report;
mod rollback;
mod size;
mod stalls;

use report::{percentile, report};

fn main() -> std::process::ExitCode {
    report::run(&[
        ("size", size::measure),
        ("stalls", stalls::measure),
        ("failover", stalls::measure_failover),
        ("rollback", rollback::measure),
        ("frames", eight::measure_frames),
        ("traffic", eight::measure_traffic),
        ("memory", memory::measure),
        ("apart", eight::measure_frames_apart),
    ])
}
