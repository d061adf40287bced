//! Keeps the building machine's folders out of the module.
//!
//! Every place that can panic holds its file's path. Cargo gives the workspace's files relative
//! paths, but those of dependencies and the standard library depend on where they are installed.

use std::collections::{BTreeMap, BTreeSet};
use std::process::{Command, Stdio};
use std::{env, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::TARGET;

/// The compiler flags that give those files the same paths on every machine. `cargo` is
/// `cargo metadata`, in `folder`. With no `packages`, the flags are for those that it would build.
pub(crate) fn remapping_flags(
    folder: &Path,
    packages: &[String],
    cargo: Command,
) -> Result<Vec<String>> {
    let mut folders = dependencies(packages, cargo)?;
    folders.extend(standard_library(folder)?);
    // The last match counts, and in this order a folder comes after any that holds it.
    let flag = |(from, to)| format!("--remap-path-prefix={from}={to}");
    Ok(folders.into_iter().map(flag).collect())
}

/// Each dependency's folder, and `NAME-VERSION` to stand for it, whether it came from a registry,
/// a mirror, git or `cargo vendor`.
fn dependencies(packages: &[String], mut cargo: Command) -> Result<BTreeMap<String, String>> {
    cargo.args(["--format-version=1", "--filter-platform", TARGET]);
    let metadata: Value = serde_json::from_str(&output(&mut cargo)?)?;
    let used = used_by(packages, &metadata);
    let members = &metadata["workspace_members"];
    let folders = list(&metadata["packages"]).filter_map(|package| {
        let id = &package["id"];
        if !used.contains(id.as_str()?) || list(members).any(|member| member == id) {
            return None;
        }
        let folder = Path::new(package["manifest_path"].as_str()?).parent()?;
        let (name, version) = (package["name"].as_str()?, package["version"].as_str()?);
        Some((folder.display().to_string(), format!("{name}-{version}")))
    });
    Ok(folders.collect())
}

/// The ids of some packages and all that they depend on. Flags for the whole workspace would be too
/// long for Windows.
fn used_by<'a>(names: &[String], metadata: &'a Value) -> BTreeSet<&'a str> {
    let roots = list(&metadata["packages"]).filter(|package| match names {
        [_, ..] => names.iter().any(|name| package["name"] == *name),
        [] => list(&metadata["workspace_default_members"]).any(|id| *id == package["id"]),
    });
    let mut waiting = Vec::from_iter(roots.map(|package| &package["id"]));
    let mut used = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if id.as_str().is_some_and(|id| used.insert(id)) {
            let node = list(&metadata["resolve"]["nodes"]).filter(|node| node["id"] == *id);
            waiting.extend(node.flat_map(|node| list(&node["dependencies"])));
        }
    }
    used
}

/// Where `rust-src` is if it is installed, and the path that the compiler uses if it is not.
fn standard_library(folder: &Path) -> Result<Option<(String, String)>> {
    let ask = |question| {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        output(rustc.current_dir(folder).arg(question))
    };
    let (sysroot, version) = (ask("--print=sysroot")?, ask("-vV")?);
    let commit = version
        .lines()
        .find_map(|line| line.strip_prefix("commit-hash: "));
    let sources = Path::new(sysroot.trim()).join("lib/rustlib/src/rust");
    // If that is a link, as on Debian, the compiler names its destination.
    let sources = sources.read_link().unwrap_or(sources);
    Ok(commit.map(|commit| (sources.display().to_string(), format!("/rustc/{commit}"))))
}

pub(crate) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let program = command.get_program().display();
    let output = output.with_context(|| format!("can't run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed, and says why above"
    );
    Ok(String::from_utf8(output.stdout)?)
}
