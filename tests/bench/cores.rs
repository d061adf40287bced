//! Keeps what is measured apart from what measures it. Linux only.

use std::process::Command;

/// Moves a process's main thread to one core. Whatever that thread starts later is there too.
pub(crate) fn pin(pid: u32, core: u8) {
    let arguments = ["-pc", &core.to_string(), &pid.to_string()];
    let pinned = Command::new("taskset").args(arguments).output();
    assert!(pinned.unwrap().status.success(), "this needs two cores");
}
