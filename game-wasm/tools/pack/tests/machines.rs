//! The packer on machines that differ in their folders and settings, with a tiny game that names
//! source files of its own, of a dependency and of the standard library.

#![cfg(unix)]

use std::{
    env, fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

const MANIFEST: &str = r#"
    package = { name = "parlor-client", edition = "2024" }
    lib = { crate-type = ["cdylib"] }
    dependencies = { dice = "1" }
    workspace = {}
"#;

const GAME: &str = r#"
    #[unsafe(no_mangle)]
    pub fn roll(seed: usize) -> usize {
        let mut rolls = std::collections::BTreeMap::new();
        rolls.extend((0..seed).map(|it| (it, dice::roll(it))));
        rolls[&7]
    }

    // What the bindings need from wasm-bindgen, which would take a minute to compile.
    #[unsafe(no_mangle)]
    pub fn __externref_table_alloc() -> u32 { 0 }
    #[unsafe(no_mangle)]
    pub fn __externref_table_dealloc(_: u32) {}
"#;

const DICE: &str = "pub fn roll(seed: usize) -> usize { [4, 2, 6][seed] }";

/// A checkout of the game, and a Cargo home that holds its dependency.
struct Machine {
    root: TempDir,
    rustc: PathBuf,
}

impl Machine {
    fn new(dependency_folder: &str, cargo_settings: &str) -> Self {
        let machine = Self {
            root: TempDir::with_prefix("it's a machine ").unwrap(),
            rustc: "rustc".into(),
        };
        machine.write("game/Cargo.toml", MANIFEST);
        machine.write("game/src/lib.rs", GAME);
        machine.write("game/www/index.html", "{{assets}} {{build}}");
        for (file, text) in [
            (
                "Cargo.toml",
                "package = { name = 'dice', version = '1.0.0', edition = '2024' }",
            ),
            ("src/lib.rs", DICE),
            (".cargo-checksum.json", r#"{ "files": {} }"#),
        ] {
            machine.write(&format!("cargo/crates/{dependency_folder}/{file}"), text);
        }
        let sources = "source.crates-io.replace-with = 'local'\n\
                       source.local.directory = 'cargo/crates'";
        machine.write("cargo/config.toml", &format!("{sources}\n{cargo_settings}"));
        machine
    }

    /// As after `rustup component add rust-src`, when the compiler names the local copy.
    fn with_rust_sources(mut self) -> Self {
        let library = "rust/lib/rustlib/src/rust/library";
        self.write(&format!("{library}/std/src/lib.rs"), "");
        let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output();
        let sysroot = String::from_utf8(sysroot.unwrap().stdout).unwrap();
        for entry in fs::read_dir(Path::new(sysroot.trim()).join("lib/rustlib")).unwrap() {
            let entry = entry.unwrap();
            if entry.file_name() != "src" {
                let link = self
                    .root
                    .path()
                    .join("rust/lib/rustlib")
                    .join(entry.file_name());
                symlink(entry.path(), link).unwrap();
            }
        }
        let script = "#!/bin/sh\nexec rustc --sysroot \"${0%/*}\" \"$@\"";
        self.rustc = self.write("rust/rustc", script);
        fs::set_permissions(&self.rustc, fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    fn write(&self, path: &str, text: &str) -> PathBuf {
        let path = self.root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Packs the page, and returns its module as text.
    fn pack(&self, flags: &[&str]) -> String {
        let game = self.root.path().join("game");
        let output = Command::new(env!("CARGO_BIN_EXE_parlor-pack"))
            .args(flags)
            .args(["--no-games", "page"])
            .current_dir(&game)
            .env("CARGO_HOME", self.root.path().join("cargo"))
            .env("RUSTC", &self.rustc)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}");
        let index = fs::read_to_string(game.join("page/index.html")).unwrap();
        let (assets, _) = index.split_once(' ').unwrap();
        let module = fs::read(game.join("page").join(assets).join("game.wasm")).unwrap();
        module.escape_ascii().to_string()
    }
}

#[test]
fn two_machines_with_one_compiler_pack_the_same_release() {
    let first = Machine::new("dice-1.0.0", "");
    let second = Machine::new("dice", "build.incremental = true").with_rust_sources();

    let modules = [first, second].map(|machine| machine.pack(&["--release"]));

    for module in &modules {
        assert!(!module.contains("a machine"), "it names its machine");
        assert!(module.contains("dice-1.0.0/src/lib.rs") && module.contains("/library/alloc/"));
    }
    assert!(modules[0] == modules[1], "the modules differ");
}

#[test]
fn flags_for_the_native_linker_do_not_reach_the_module() {
    let machine = Machine::new("dice", "build.rustflags = ['-Clink-arg=-fuse-ld=mold']");

    machine.pack(&[]);
    machine.pack(&["--release"]);
}

#[test]
fn flags_for_webassembly_do_reach_it() {
    let flags = "target.wasm32-unknown-unknown.rustflags = ['--cfg=wanted']";
    let machine = Machine::new("dice", flags);
    let check = "#[cfg(not(wanted))] compile_error!(\"the flag was lost\");";
    machine.write("game/src/lib.rs", &[check, GAME].concat());

    machine.pack(&[]);
    machine.pack(&["--release"]);
}
