//! Packs the page and lists its files for `src/files/page.rs` to embed.
//!
//! With `PARLOR_SKIP_PAGE` set, the binary has no page of its own. That spares work on the relay
//! alone, and linting, from compiling the games. `PARLOR_PAGE` names a page that is already packed,
//! so that binaries for several systems can hold the same one.

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

use parlor_pack::{Cargo, Games, Page};

/// Everything that the page is made from, relative to this package.
const SOURCES: [&str; 6] = [
    "../Cargo.lock",
    "../Cargo.toml",
    "../game-wasm",
    "../www",
    "multipath",
    "wire",
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let entries = page_files(&out)?.into_iter();
    let table = String::from_iter(entries.map(|path| format!("embed!({path:?}),\n")));
    Ok(fs::write(out.join("files.rs"), format!("&[{table}]"))?)
}

fn page_files(out: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=PARLOR_SKIP_PAGE");
    println!("cargo::rerun-if-env-changed=PARLOR_PAGE");
    if env::var_os("PARLOR_SKIP_PAGE").is_some() {
        return Ok(Vec::new());
    }
    if let Some(folder) = env::var_os("PARLOR_PAGE").filter(|folder| !folder.is_empty()) {
        let folder = Path::new("..").join(folder);
        println!("cargo::rerun-if-changed={}", folder.display());
        return Ok(parlor_pack::copy_page(&folder, &out.join("page"))?);
    }
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    // OUT_DIR changes with features and flags; its target folder keeps one wasm build for all.
    let target = out.ancestors().nth(4).unwrap_or(out);
    let page = Page {
        cargo: Cargo {
            folder: "..".into(),
            target_dir: Some(target.join("page-build")),
            release: env::var("PROFILE")? == "release",
        },
        games: Some(Games::built_in()),
        www: "../www".into(),
    };
    Ok(page.pack(&out.join("page"))?)
}
