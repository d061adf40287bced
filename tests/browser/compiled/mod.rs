//! Tests that must compile something first. They start before the rest, by their name, and compile
//! in the time that the other tests' browsers leave idle.

mod starter;
mod wasm;

use std::process::Command;

/// A command that gets only processor time that nothing else wants.
fn in_idle_time(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("nice");
    command.args(["-n", "19"]).arg(program);
    command
}

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{out}{errors}");
    out.into()
}
