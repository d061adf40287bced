//! Measures play on a link that drops real packets, and what UDP costs the relay. Linux only, in a
//! network namespace that `make bench-udp` gives it.

mod cost;
mod play;
#[path = "../report.rs"]
mod report;

use report::{percentile, report};

fn main() -> std::process::ExitCode {
    report::run(&[
        ("clean", play::measure_clean),
        ("lossy", play::measure_lossy),
        ("full", play::measure_full_room),
        ("blackouts", play::measure_blackouts),
        ("cost", cost::measure),
    ])
}
