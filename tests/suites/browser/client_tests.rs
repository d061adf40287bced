//! Runs the client's own `wasm_bindgen_test`s in Chromium, with a real relay to talk to.

use std::{fs, process::Command};

use parlor_tests::{Engine, Proxy, Relay, free_port, lock_browsers, workspace};
use serde_json::json;
use tempfile::TempDir;

fn cargo_test(cargo: &mut Command) -> &mut Command {
    cargo
        .args(["test", "--lib", "--package", "parlor-client"])
        .args([
            "--config",
            "game-wasm/tools/pack/page.toml",
            "--profile",
            "wasm-dev",
        ])
        .args([
            "--target",
            "wasm32-unknown-unknown",
            "--target-dir",
            "target/page-build",
        ])
        .current_dir(workspace())
}

#[test]
fn the_clients_own_tests_pass_in_a_browser() {
    run(in_idle_time(workspace().join(".tools/need")).arg("wasm-test-runner"));
    run(cargo_test(&mut in_idle_time(env!("CARGO"))).arg("--no-run"));

    lock_browsers();
    let relay = Relay::start();
    let [school, lossy] = [(); 2].map(|()| Proxy::to(relay.address()));
    school.strip_upgrades();
    lossy.strip_upgrades();
    lossy.lose_every_third_reply();
    let mut flags = Engine::chromium_flags(&format!(
        "MAP relay.test {}, MAP school.test {}, MAP lossy.test {}, MAP nobody.test 127.0.0.1:{}",
        relay.address(),
        school.address(),
        lossy.address(),
        free_port(),
    ));
    // The test runner serves the page, so here the relay is another origin.
    flags.push("--disable-web-security".into());
    // Chromium leaves folders in its temporary folder.
    let temporary = TempDir::new().unwrap();
    let capabilities = temporary.path().join("webdriver.json");
    fs::write(
        &capabilities,
        json!({ "goog:chromeOptions": { "args": flags } }).to_string(),
    )
    .unwrap();

    let report = run(cargo_test(&mut Command::new(env!("CARGO")))
        .env(
            "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER",
            "wasm-bindgen-test-runner",
        )
        .env("TMPDIR", temporary.path())
        .env("CHROMEDRIVER", Engine::Chromium.driver())
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", capabilities)
        .env("WASM_BINDGEN_TEST_TIMEOUT", "240"));

    println!("{report}");
    assert!(
        report.contains("transport::tests"),
        "the runner found no tests"
    );
}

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
