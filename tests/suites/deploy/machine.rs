//! A machine of a test's own: namespaces in which it has no network, and chooses its addresses and
//! its `/etc/hosts`.

use std::{env, fs, process::Command, thread};

use parlor_tests::Relay;

const INSIDE: &str = "PARLOR_TEST_MACHINE";

pub(crate) struct Machine(());

impl Machine {
    /// Runs the calling test again in new namespaces, and only there calls `test`.
    pub(crate) fn run(test: impl FnOnce(Self)) {
        if env::var_os(INSIDE).is_some() {
            run(Command::new("ip").args(["link", "set", "lo", "up"]));
            return test(Self(()));
        }
        let mut again = Command::new("unshare");
        again.args(["--map-root-user", "--net", "--mount"]);
        again.arg(env::current_exe().unwrap());
        again.args(["--exact", thread::current().name().unwrap()]);
        let said = run(again.env(INSIDE, "1").env("RELAY_BINARY", Relay::binary()));
        assert!(said.contains("1 passed"), "{said}");
    }

    pub(crate) fn add_address(&self, ip: &str) {
        run(Command::new("ip").args(["address", "add", ip, "dev", "lo"]));
    }

    pub(crate) fn set_hosts(&self, lines: &str) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, lines).unwrap();
        let mut mount = Command::new("mount");
        run(mount.arg("--bind").arg(file.path()).arg("/etc/hosts"));
    }
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {said}");
    said
}
