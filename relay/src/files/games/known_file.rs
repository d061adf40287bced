//! One file in the operator's folder: when to read it, and what came of that. Each outcome is
//! logged once.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use parlor_file::{GameFile, MAX_FILE_BYTES};

use super::served::Game;

/// A file is read once more this long after it changes. By then a copy has ended or moved on, and a
/// further write would show even where times are kept to two seconds.
const SETTLE_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct KnownFile {
    stamp: Option<Stamp>,
    settles_at: Option<Instant>,
    content: Content,
    /// As last logged: the hash that is offered, or why none is.
    verdict: Option<Result<String, String>>,
}

#[derive(Default)]
enum Content {
    /// It has yet to be read whole.
    #[default]
    Unknown,
    Offered(Game),
    /// A game of this name that can't be offered for now. Its bytes are not kept.
    Skipped(String),
    /// Why the file isn't a playable game.
    Bad(String),
}

/// What changes when a file is written or replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    length: u64,
    times: [Option<SystemTime>; 2],
    /// Its device, its inode and the inode's change time. Unlike a modification time, a copy can't
    /// preserve these.
    #[cfg(unix)]
    inode: (u64, u64, i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            times: [metadata.modified().ok(), metadata.created().ok()],
            #[cfg(unix)]
            inode: (
                metadata.dev(),
                metadata.ino(),
                metadata.ctime(),
                metadata.ctime_nsec(),
            ),
        }
    }
}

impl KnownFile {
    pub(super) fn game(&self) -> Option<&Game> {
        match &self.content {
            Content::Offered(game) => Some(game),
            _ => None,
        }
    }

    /// Whether it may turn out to have a game to offer. `obstacle` says why a game of some name
    /// can't be offered.
    pub(super) fn is_awaited(&self, obstacle: impl Fn(&str) -> Option<String>) -> bool {
        match &self.content {
            Content::Unknown => true,
            Content::Skipped(name) => obstacle(name).is_none(),
            _ => false,
        }
    }

    /// Reads the file if there is reason to, and returns whether it had changed.
    pub(super) fn update(
        &mut self,
        now: Instant,
        path: &Path,
        obstacle: impl Fn(&str) -> Option<String>,
    ) -> bool {
        let stamp = fs::metadata(path).ok().as_ref().map(Stamp::of);
        let is_changed = std::mem::replace(&mut self.stamp, stamp) != stamp;
        if is_changed {
            self.settles_at = Some(now + SETTLE_TIME);
        }
        let has_settled = self.settles_at.take_if(|at| now >= *at).is_some();
        if is_changed || has_settled || self.is_awaited(&obstacle) {
            let content = self.read(path, &obstacle);
            let may_be_half_copied = self.settles_at.is_some() && is_game_name(path);
            match content {
                Ok(Content::Bad(_)) | Err(_) if may_be_half_copied => {}
                Ok(content) => self.content = content,
                // A file that was locked may become readable without its stamp changing.
                Err(error) => {
                    self.content = Content::Bad(format!("it can't be read: {error}"));
                    self.settles_at = Some(now + SETTLE_TIME);
                }
            }
        }
        self.log_verdict(path, obstacle);
        is_changed
    }

    fn read(&self, path: &Path, obstacle: impl Fn(&str) -> Option<String>) -> io::Result<Content> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Ok(Content::Bad(
                "it is not a file, and folders are not searched".into(),
            ));
        } else if !is_game_name(path) {
            return Ok(Content::Bad("its name doesn't end in .parlor".into()));
        }
        let most = metadata.len().min(MAX_FILE_BYTES as u64) + 1;
        let mut bytes = Vec::with_capacity(most as usize);
        fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        if let Some(same) = self.game().filter(|it| it.id == GameFile::id_of(&bytes)) {
            return Ok(Content::Offered(same.clone()));
        }
        let content = GameFile::read(bytes).and_then(|file| match obstacle(&file.name) {
            Some(_) => Ok(Content::Skipped(file.name)),
            None => Game::new(&file).map(Content::Offered),
        });
        Ok(content.unwrap_or_else(|error| Content::Bad(error.to_string())))
    }

    fn log_verdict(&mut self, path: &Path, obstacle: impl Fn(&str) -> Option<String>) {
        let verdict = match &self.content {
            Content::Unknown => None,
            Content::Offered(game) => Some(Ok(game.entry.hash.clone())),
            Content::Skipped(name) => obstacle(name).map(Err),
            Content::Bad(problem) => Some(Err(problem.clone())),
        };
        let Some(verdict) = verdict.filter(|it| self.verdict.as_ref() != Some(it)) else {
            return;
        };
        let file = path.file_name().unwrap_or_default();
        let name = self.game().map(|game| &*game.entry.name);
        match &verdict {
            Ok(hash) => tracing::info!(?file, name, hash, "offering a game"),
            Err(reason) => tracing::warn!(?file, "skipping a file in --games: {reason}"),
        }
        self.verdict = Some(verdict);
    }
}

fn is_game_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("parlor")
}
