//! Packs the page into a folder, for `parlor --www`.

use std::path::PathBuf;

use clap::Parser;
use parlor_pack::{Cargo, Games, Page};

/// Packs the page into a folder. Run it at the top of the workspace.
#[derive(Parser)]
struct Flags {
    /// Build small rather than quickly
    #[arg(long)]
    release: bool,

    /// Pack no games, and leave them to the relay's --games
    #[arg(long)]
    no_games: bool,

    /// The folder with index.html and its assets
    #[arg(long, default_value = "www")]
    www: PathBuf,

    /// Where to write the page
    folder: PathBuf,
}

fn main() -> anyhow::Result<()> {
    let flags = Flags::parse();
    let page = Page {
        cargo: Cargo {
            folder: ".".into(),
            target_dir: Some("target/page-build".into()),
            release: flags.release,
        },
        games: (!flags.no_games).then(Games::built_in),
        www: flags.www,
    };
    page.pack(&flags.folder).map(drop)
}
