//! The real `parlor` binary, on a loopback port of its own.

use std::{
    env,
    io::{self, BufRead, BufReader},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
    thread,
};

use crate::process::{Process, workspace};

/// A running relay.
pub struct Relay {
    process: Option<Process>,
    address: SocketAddr,
    flags: Vec<String>,
}

impl Relay {
    /// Starts a relay with default flags.
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    /// Starts a relay with these flags, besides `--listen`.
    pub fn with_flags(flags: &[&str]) -> Self {
        let mut relay = Self {
            process: None,
            address: SocketAddr::from(([127, 0, 0, 1], 0)),
            flags: flags.iter().map(ToString::to_string).collect(),
        };
        relay.restart();
        relay
    }

    /// The binary that `RELAY_BINARY` names, or else a debug build that is brought up to date.
    pub fn binary() -> &'static Path {
        static BINARY: OnceLock<PathBuf> = OnceLock::new();
        BINARY.get_or_init(|| match env::var_os("RELAY_BINARY") {
            Some(path) => workspace().join(path),
            None => build(),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The page's URL.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// The page's URL under a made-up name, where it is not a secure context.
    pub fn insecure_url(&self) -> String {
        format!("http://parlor.test:{}/", self.address.port())
    }

    /// The process's id, for signals and measurements.
    pub fn pid(&self) -> u32 {
        self.process.as_ref().expect("the relay was killed").0.id()
    }

    /// Ends the relay with no warning, as SIGKILL does.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Starts the relay afresh on the same port, and returns once it listens.
    pub fn restart(&mut self) {
        self.kill();
        let mut command = Command::new(Self::binary());
        command
            .args(["--listen", &self.address.to_string()])
            .args(&self.flags);
        let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));

        // Printed this way, the log shows only for a test that fails.
        let log = BufReader::new(process.0.stderr.take().unwrap());
        thread::spawn(|| {
            log.lines()
                .map_while(Result::ok)
                .for_each(|line| eprintln!("{line}"))
        });

        let mut output = BufReader::new(process.0.stdout.take().unwrap());
        self.address = (&mut output)
            .lines()
            .map_while(Result::ok)
            .find_map(|line| {
                line.split_once("http://")?
                    .1
                    .split([' ', '/'])
                    .next()?
                    .parse()
                    .ok()
            })
            .expect("the relay stopped before it listened");
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        self.process = Some(process);
    }
}

fn build() -> PathBuf {
    let output = Command::new(env!("CARGO"))
        .args([
            "build",
            "--package",
            "parlor",
            "--message-format=json-render-diagnostics",
        ])
        .current_dir(workspace())
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "the relay does not build");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .find_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
        .expect("cargo names the binary that it built")
}
