//! The files in `docs/deploy`, each with the program that reads it. `make test-deploy` runs these.

mod compose;
#[cfg(target_os = "linux")]
mod machine;
#[cfg(target_os = "linux")]
mod own_name;
#[cfg(target_os = "linux")]
mod systemd;
mod web_servers;
mod workflows;

use std::process::Command;

/// Runs a command that must succeed, and returns its standard output as JSON.
#[track_caller]
fn json_from(command: &mut Command) -> serde_json::Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}
