//! What `make image` leaves: the static binary, and the image around it. `make test-dist` runs
//! these.

#![cfg(target_os = "linux")]

mod binary;
mod image;

use std::process::Command;

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}
