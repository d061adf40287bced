//! Looks at the operator's folder of games, again and again, and decides which files to offer.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use parlor_file::ListEntry;

use super::known_file::KnownFile;
use super::served::Game;

/// Each is held in memory. The menu copes with this many.
const MAX_GAMES: usize = 200;

/// A folder with more in it than this was named by mistake.
const MAX_FILES: usize = 2000;

pub(super) struct Folder {
    /// As it was given, so that a symbolic link is followed anew on each scan.
    path: PathBuf,
    /// By file name.
    files: BTreeMap<OsString, KnownFile>,
    was_unreadable: bool,
}

impl Folder {
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            path,
            files: BTreeMap::new(),
            was_unreadable: false,
        }
    }

    /// Reads what has changed, and calls `on_change` after each such file. Returns whether
    /// [`offered`](Self::offered) is all that the folder has to offer beside `built_in`.
    pub(super) fn scan(
        &mut self,
        now: Instant,
        built_in: &[ListEntry],
        mut on_change: impl FnMut(&Self),
    ) -> bool {
        let Some(names) = self.list() else {
            return false;
        };
        for (file, known) in self.files.extract_if(.., |name, _| !names.contains(name)) {
            if known.game().is_some() {
                tracing::info!(?file, "no longer offering a game: its file is gone");
            }
        }
        for name in names {
            let mut known = self.files.remove(&name).unwrap_or_default();
            let obstacle = |game: &str| self.obstacle(game, built_in);
            let is_changed = known.update(now, &self.path.join(&name), obstacle);
            self.files.insert(name, known);
            if is_changed {
                on_change(self);
            }
        }
        let mut files = self.files.values();
        !files.any(|known| known.is_awaited(|game| self.obstacle(game, built_in)))
    }

    /// The games to offer, in order of name.
    pub(super) fn offered(&self) -> Vec<Game> {
        let mut games = Vec::from_iter(self.files.values().filter_map(KnownFile::game).cloned());
        games.sort_by_cached_key(|game| game.entry.name.to_lowercase());
        games
    }

    /// The names of its files. `None` the first time that it can't be read, since it may be in the
    /// middle of being replaced.
    fn list(&mut self) -> Option<BTreeSet<OsString>> {
        let entries = fs::read_dir(&self.path);
        let was_unreadable = std::mem::replace(&mut self.was_unreadable, entries.is_err());
        if let Err(error) = &entries {
            was_unreadable.then_some(())?;
            crate::system::log::warn_throttled!(folder = ?self.path, %error, "cannot read --games");
        }
        let entries = entries.into_iter().flatten().flatten();
        let names = entries.map(|it| it.file_name());
        let names = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        Some(names.take(MAX_FILES).collect())
    }

    /// Why another game of this name can't be offered, if it can't.
    fn obstacle(&self, name: &str, built_in: &[ListEntry]) -> Option<String> {
        let files = self.files.iter();
        let offered = files.filter_map(|(file, known)| Some((file, known.game()?)));
        if let Some((file, _)) = offered.clone().find(|it| it.1.entry.is_called(name)) {
            Some(format!("{file:?} already has a game called {name:?}"))
        } else if built_in.iter().any(|it| it.is_called(name)) {
            Some(format!(
                "a built-in game is called {name:?}. --without-games leaves that one out"
            ))
        } else {
            (offered.count() >= MAX_GAMES)
                .then(|| format!("{MAX_GAMES} games are the most that a folder offers"))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use parlor_file::add_description;

    use super::*;

    const SAMPLE: &[u8] = include_bytes!("../../../../tests/fixtures/samples/showcase-2.parlor");

    /// A file of a game whose name has one letter.
    fn game(name: u8) -> Vec<u8> {
        add_description(SAMPLE, &[2, 1, name, 0, 1, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0])
    }

    /// Scans, and returns the games' names, followed by "…" if there may be more.
    fn scan(folder: &mut Folder, now: Instant) -> String {
        let is_complete = folder.scan(now, &[], |_| {});
        let names = folder.offered().into_iter().map(|it| it.entry.name);
        String::from_iter(names) + if is_complete { "" } else { "…" }
    }

    #[test]
    fn a_file_that_is_being_copied_is_not_taken_for_a_bad_one_until_it_has_settled() {
        let place = tempfile::tempdir().unwrap();
        let (mut folder, start) = (Folder::new(place.path().into()), Instant::now());
        let write = |name, bytes: &[u8]| fs::write(place.path().join(name), bytes).unwrap();
        write("a.parlor", &game(b'A'));
        assert_eq!(scan(&mut folder, start), "A");

        write("a.parlor", &game(b'A')[..900]);
        write("b.parlor", &game(b'B')[..900]);
        let scans = [10, 11, 12].map(|it| scan(&mut folder, start + Duration::from_secs(it)));

        assert_eq!(scans, ["A…", "A…", ""]);
    }

    #[test]
    fn games_that_change_places_are_never_taken_for_withdrawn_ones() {
        let place = tempfile::tempdir().unwrap();
        let (mut folder, now) = (Folder::new(place.path().into()), Instant::now());
        let write = |first, second| {
            fs::write(place.path().join("new"), game(first)).unwrap();
            fs::rename(place.path().join("new"), place.path().join("1.parlor")).unwrap();
            fs::write(place.path().join("new"), game(second)).unwrap();
            fs::rename(place.path().join("new"), place.path().join("2.parlor")).unwrap();
        };
        write(b'A', b'B');
        assert_eq!(scan(&mut folder, now), "AB");

        write(b'B', b'A');

        assert_eq!([(); 2].map(|()| scan(&mut folder, now)), ["A…", "AB"]);
    }

    #[test]
    fn a_folder_that_is_away_for_one_scan_keeps_its_games() {
        let parent = tempfile::tempdir().unwrap();
        let place = parent.path().join("games");
        let (mut folder, now) = (Folder::new(place.clone()), Instant::now());
        fs::create_dir(&place).unwrap();
        fs::write(place.join("a.parlor"), game(b'A')).unwrap();
        assert_eq!(scan(&mut folder, now), "A");

        fs::remove_dir_all(&place).unwrap();

        assert_eq!([(); 2].map(|()| scan(&mut folder, now)), ["A…", ""]);
    }
}
