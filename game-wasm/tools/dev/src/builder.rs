//! Builds an author's games again whenever one of their files changes.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;
use parlor_file::ListEntry;
use parlor_pack::{CardPlace, Cargo, Games, PackedGame};
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

/// Too short to notice beside a build.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Folders that hold no source. Hidden ones are left out too.
const OUTPUT_FOLDERS: [&str; 2] = ["node_modules", "target"];

/// What the page is told.
#[derive(Default, Serialize)]
pub(crate) struct BuildStatus {
    is_building: bool,
    /// Why the latest build failed. The one before it goes on playing.
    error: Option<String>,
    /// Of the games in the latest build that worked.
    hashes: Vec<String>,
    /// For the same games.
    #[serde(skip)]
    card_places: Vec<CardPlace>,
}

impl BuildStatus {
    /// Where the card of the game with this hash belongs.
    pub(crate) fn card_place(&self, hash: &str) -> Option<&CardPlace> {
        self.card_places
            .get(self.hashes.iter().position(|it| it == hash)?)
    }
}

pub(crate) fn lock(status: &Mutex<BuildStatus>) -> MutexGuard<'_, BuildStatus> {
    status.lock().expect("nothing panics while it holds this")
}

/// Runs for as long as the program does, and keeps the latest games in `out`.
pub(crate) fn watch(cargo: &Cargo, out: &Path, status: &Mutex<BuildStatus>) -> ! {
    let mut built = Vec::new();
    loop {
        let sources = sources(&cargo.folder);
        if sources != built {
            lock(status).is_building = true;
            let result = build(cargo, out);
            let mut status = lock(status);
            (status.is_building, status.error, built) = (false, None, sources);
            match result {
                Ok(games) => (status.hashes, status.card_places) = games.into_iter().unzip(),
                Err(error) => eprintln!("parlor: {}", status.error.insert(format!("{error:#}"))),
            }
        }
        thread::sleep(LOOK_EVERY);
    }
}

/// Returns each game's hash, and the place for its card.
fn build(cargo: &Cargo, out: &Path) -> Result<Vec<(String, CardPlace)>> {
    let games = Games::default().build(cargo)?;
    for entry in fs::read_dir(out)?.flatten() {
        let name = entry.file_name();
        if games.iter().all(|game| name != *game.file_name) {
            fs::remove_file(entry.path())?;
        }
    }
    let write = |game: PackedGame| {
        fs::write(out.join(game.file_name), &game.file.bytes)?;
        Ok((ListEntry::from(&game.file).hash, game.card_place))
    };
    games.into_iter().map(write).collect()
}

/// Each file that a build might read, and when it was last saved.
fn sources(folder: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_output = entry.depth() == 1 && OUTPUT_FOLDERS.contains(&&*name);
        entry.depth() == 0 || !(name.starts_with('.') || is_output)
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_source).flatten();
    let saved = |entry: &DirEntry| entry.metadata().ok()?.modified().ok();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|it| (it.path().into(), saved(&it))).collect()
}
