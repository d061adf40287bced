//! Packs the page and lists its files for `src/page.rs` to embed.
//!
//! With `PARLOR_SKIP_PAGE` set, the binary has no page of its own. That spares work on the relay
//! alone, and linting, from compiling the games.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use parlor_pack::Page;

/// Everything that the page is made from, relative to this package.
const SOURCES: [&str; 5] = [
    "../Cargo.lock",
    "../Cargo.toml",
    "../game-wasm",
    "../www",
    "wire",
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::new();
    println!("cargo::rerun-if-env-changed=PARLOR_SKIP_PAGE");
    if env::var_os("PARLOR_SKIP_PAGE").is_none() {
        for source in SOURCES {
            println!("cargo::rerun-if-changed={source}");
        }
        // OUT_DIR changes with features and flags; its target folder keeps one wasm build for all.
        let target = out.ancestors().nth(4).unwrap_or(&out);
        let page = Page {
            workspace: "..".into(),
            package: "game-wasm".into(),
            www: "../www".into(),
            target_dir: target.join("page-build"),
            release: env::var("PROFILE")? == "release",
        };
        for path in page.pack(&out.join("page"))? {
            writeln!(table, "embed!({path:?}),")?;
        }
    }
    Ok(fs::write(out.join("files.rs"), format!("&[{table}]"))?)
}
