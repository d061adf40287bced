//! An author's commands: `parlor new`, `parlor dev` and `parlor pack`.
//!
//! This crate knows nothing of rooms. For `dev`, the binary starts an ordinary relay on the folder
//! that [`DevPage`] builds into, and adds that page's routes.

mod builder;
mod dev_page;
mod new;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use parlor_pack::{Cargo, Games};

pub use dev_page::DevPage;
pub use new::New;

/// For writing a game.
#[derive(clap::Subcommand)]
pub enum Tool {
    /// Start a game, in a new folder
    New(New),
    /// Play the game in this folder with several players in one page, and rebuild it on each save.
    /// Without --listen it is at 127.0.0.1:8080
    Dev,
    /// Build the game in this folder into NAME.parlor
    Pack,
}

/// Leaves a file of each of the package's games in the current folder.
pub fn pack() -> Result<()> {
    for game in Games::default().build(&cargo(true)?)? {
        let (name, file) = (game.file_name, game.file);
        file.metered()
            .with_context(|| format!("{name} can't be played"))?;
        fs::write(&name, &file.bytes).with_context(|| format!("can't write {name}"))?;
        let kibibytes = file.bytes.len().div_ceil(1024);
        println!("{name}: {}, {kibibytes} KiB", file.name);
        if file.card.is_none() {
            println!("It has a plain card. For a picture, press Capture card in `parlor dev`.");
        }
    }
    println!("To play, put that in the folder of `parlor --games FOLDER`.");
    Ok(())
}

fn cargo(release: bool) -> Result<Cargo> {
    let here = env::current_dir()?;
    let folder = here.ancestors().find(|it| it.join("Cargo.toml").is_file());
    let folder = folder.context(
        "there is no Cargo.toml here. Go to a game's folder, or make one with `parlor new my-game`",
    )?;
    Ok(Cargo {
        folder: PathBuf::from(folder),
        target_dir: None,
        release,
    })
}
