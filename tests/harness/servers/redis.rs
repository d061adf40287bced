//! A real `redis-server` that keeps nothing on disk, and a cluster of relays around it.

use std::process::{Command, Stdio};

use crate::{Relay, free_port, process::Process, wait_for};

/// Escaped, as in a URL, and as it is.
const PASSWORD: [&str; 2] = ["open%40sesame", "open@sesame"];

/// A running Redis.
pub struct Redis {
    process: Option<Process>,
    port: u16,
    flags: Vec<String>,
}

impl Redis {
    /// Starts an empty Redis that wants a password.
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    /// Starts one with these flags too.
    pub fn with_flags(flags: &[&str]) -> Self {
        let mut redis = Self {
            process: None,
            port: free_port(),
            flags: flags.iter().map(ToString::to_string).collect(),
        };
        redis.restart();
        redis
    }

    /// What `--redis` takes.
    pub fn url(&self) -> String {
        format!("redis://:{}@127.0.0.1:{}", PASSWORD[0], self.port)
    }

    /// Where it listens on 127.0.0.1, without TLS.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Starts relays that share this Redis, each with these flags too.
    pub fn cluster<const N: usize>(&self, flags: &[&str]) -> [Relay; N] {
        let url = self.url();
        let flags = [&["--redis", &url], flags].concat();
        std::thread::scope(|scope| {
            let starting = [(); N].map(|()| scope.spawn(|| Relay::with_flags(&flags)));
            starting.map(|relay| relay.join().unwrap())
        })
    }

    /// Ends it with no warning.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Starts it afresh, and so empty, on the same port.
    pub fn restart(&mut self) {
        self.kill();
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &self.port.to_string()]);
        command.args(["--save", "", "--requirepass", PASSWORD[1]]);
        command.args(&self.flags);
        self.process = Some(Process::start(command.stdout(Stdio::null())));
        wait_for("Redis", || (self.query(&["PING"]) == "PONG").then_some(()));
    }

    /// Sends it a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        self.process.as_ref().unwrap().signal(name);
    }

    /// Runs a command, and returns the reply as `redis-cli` prints it.
    pub fn query(&self, command: &[&str]) -> String {
        let mut cli = Command::new("redis-cli");
        cli.args(["-h", "127.0.0.1", "-p", &self.port.to_string()]);
        let output = cli.env("REDISCLI_AUTH", PASSWORD[1]).args(command).output();
        String::from_utf8_lossy(&output.unwrap().stdout)
            .trim()
            .into()
    }

    /// How many commands it has run, counting those inside scripts.
    pub fn commands(&self) -> u64 {
        let stats = self.query(&["INFO", "stats"]);
        let count = stats
            .lines()
            .find_map(|line| line.strip_prefix("total_commands_processed:"));
        count.unwrap().trim().parse().unwrap()
    }
}
