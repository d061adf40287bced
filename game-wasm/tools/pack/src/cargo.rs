//! Runs Cargo for WebAssembly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, path};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::source_paths::{self, list};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// What Cargo tells a build script about the native build, and must not reach the wasm one.
const NATIVE_SETTINGS: [&str; 3] = [
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
];

/// Where to build, and how.
#[derive(Clone, Debug)]
pub struct Cargo {
    /// A folder of the package or its workspace.
    pub folder: PathBuf,
    /// Where the results go, if not where Cargo would put them. From a build script, this must not
    /// be the calling Cargo's folder, whose lock it holds.
    pub target_dir: Option<PathBuf>,
    /// Whether to build small and fast rather than quickly.
    pub release: bool,
}

/// A module that has been built.
pub(crate) struct Artifact {
    /// Of its binary or library.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// The folder with its package's `Cargo.toml`.
    pub(crate) package: PathBuf,
}

impl Cargo {
    /// Builds these packages, or with none the package in the folder. `settings` has one line of
    /// TOML for each of Cargo's settings. The error holds what the compiler said.
    pub(crate) fn build(&self, settings: &str, packages: &[String]) -> Result<Vec<Artifact>> {
        let profile = if self.release { "wasm" } else { "wasm-dev" };
        let mut cargo = self.command("build", settings);
        cargo
            .args(["--target", TARGET, "--profile", profile])
            .arg("--message-format=json")
            .args(packages.iter().map(|name| format!("--package={name}")));
        if let Some(folder) = &self.target_dir {
            let folder = path::absolute(folder)?;
            cargo.arg("--target-dir").arg(&folder);
            cargo.env("CARGO_BUILD_BUILD_DIR", &folder);
        }
        if self.release {
            let metadata = self.command("metadata", settings);
            let flags = source_paths::remapping_flags(&self.folder, packages, metadata)?;
            // A list of strings is the same in JSON and TOML. Cargo adds it to the author's own.
            let setting = format!("target.{TARGET}.rustflags={}", serde_json::json!(flags));
            cargo.args(["--config", &setting]);
            cargo.env("CARGO_INCREMENTAL", "0");
        }
        let output = cargo.stderr(Stdio::inherit()).output();
        let output = output.context("can't run cargo. Install Rust: see https://rustup.rs")?;
        let lines = String::from_utf8_lossy(&output.stdout);
        let messages: Vec<Value> = lines.lines().flat_map(serde_json::from_str).collect();
        let said = |level: &str| {
            let diagnostics = messages.iter().map(|message| &message["message"]);
            let diagnostics = diagnostics.filter(|it| it["level"] == level);
            String::from_iter(diagnostics.filter_map(|it| it["rendered"].as_str()))
        };
        match (output.status.success(), said("error")) {
            (true, _) => eprint!("{}", said("warning")),
            (false, errors) if errors.is_empty() => {
                bail!("Cargo failed, and says why in the terminal")
            }
            (false, errors) => bail!("{}", errors.trim_end()),
        }
        Ok(messages.iter().filter_map(Artifact::of).collect())
    }

    fn command(&self, subcommand: &str, settings: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(&self.folder).arg(subcommand);
        let is_setting = |line: &&str| line.starts_with(char::is_alphabetic);
        for setting in settings.lines().filter(is_setting) {
            cargo.args(["--config", setting]);
        }
        for name in NATIVE_SETTINGS {
            cargo.env_remove(name);
        }
        cargo
    }
}

impl Artifact {
    fn of(message: &Value) -> Option<Self> {
        let mut files = list(&message["filenames"]).flat_map(Value::as_str);
        let manifest = Path::new(message["manifest_path"].as_str()?);
        Some(Self {
            name: message["target"]["name"].as_str()?.into(),
            path: files.find(|file| file.ends_with(".wasm"))?.into(),
            package: manifest.parent()?.into(),
        })
    }
}
