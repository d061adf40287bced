//! `--games` and `--without-games`: serves a list of games in place of the page's own, and the
//! files of a folder. It checks each file, and runs none.

mod folder;
mod known_file;
mod served;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use parking_lot::RwLock;
use parlor_file::{INCOMPLETE_HEADER, LIST_PATH, ListEntry};
use warp::Reply;
use warp::http::StatusCode;
use warp::reply::{Response, with_header};

use self::folder::Folder;
use self::served::{Game, ServedGames};
use crate::config::flags::Flags;
use crate::files::page;
use crate::request::filters::text_reply;

/// The folder is polled, because a system's file notifications don't work on every kind of mount.
pub(crate) const SCAN_EVERY: Duration = Duration::from_secs(1);

/// The relay waits this long for its first scan before it listens, which is enough for most folders.
const FIRST_SCAN_WAIT: Duration = Duration::from_millis(400);

/// A long scan offers what it has read so far this often.
const OFFER_EVERY: Duration = Duration::from_millis(250);

/// In `--without-games`, stands for every built-in game.
pub(crate) const ALL: &str = "all";

/// Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Games(Arc<RwLock<ServedGames>>);

/// The games that come with the page.
struct BuiltIn {
    www: Option<PathBuf>,
    without: Vec<String>,
}

impl Games {
    /// With neither flag this serves nothing, and the page's own list stands.
    pub(crate) fn start(flags: &Flags, scan_every: Duration) -> io::Result<Self> {
        let games = Self::default();
        if flags.games.is_none() && flags.without_games.is_empty() {
            return Ok(games);
        }
        let built_in = BuiltIn {
            www: flags.www.clone(),
            without: flags.without_games.clone(),
        };
        built_in.check()?;
        games.offer(&built_in.offered(), Vec::new(), false);
        let mut folder = flags.games.clone().map(Folder::new);
        let (shared, (scanned, scans)) = (games.clone(), mpsc::channel());
        thread::Builder::new()
            .name("parlor-games".into())
            .spawn(move || {
                loop {
                    shared.scan(&built_in.offered(), folder.as_mut());
                    let _ = scanned.send(());
                    thread::sleep(scan_every);
                }
            })?;
        let _ = scans.recv_timeout(FIRST_SCAN_WAIT);
        Ok(games)
    }

    /// The reply to a request for this path, unless that is left to the page's own files.
    pub(crate) fn reply(&self, path: &str, takes_gzip: bool) -> Option<Response> {
        let served = self.0.read();
        let Some(file) = served.find(path) else {
            let wait = text_reply(StatusCode::SERVICE_UNAVAILABLE, "The games are being read.");
            let wait = with_header(wait, "retry-after", "1").into_response();
            return served.may_come(path).then_some(wait);
        };
        let reply = file.reply(path, takes_gzip);
        Some(match path == LIST_PATH && served.is_awaiting_files {
            true => with_header(reply, INCOMPLETE_HEADER, "1").into_response(),
            false => reply,
        })
    }

    fn scan(&self, built_in: &[ListEntry], folder: Option<&mut Folder>) {
        let Some(folder) = folder else {
            return self.offer(built_in, Vec::new(), true);
        };
        let mut offered_at = Instant::now();
        let is_complete = folder.scan(offered_at, built_in, |folder| {
            if offered_at.elapsed() >= OFFER_EVERY {
                self.offer(built_in, folder.offered(), false);
                offered_at = Instant::now();
            }
        });
        self.offer(built_in, folder.offered(), is_complete);
    }

    fn offer(&self, built_in: &[ListEntry], offered: Vec<Game>, is_complete: bool) {
        let mut served = self.0.write();
        served.update(Instant::now(), built_in.into(), offered);
        served.is_awaiting_files = !is_complete;
    }
}

impl BuiltIn {
    fn check(&self) -> io::Result<()> {
        let all = self.all().ok_or_else(|| {
            io::Error::other(
                "this page has no games.json, so --games and --without-games have no list to change. \
                 Leave out --www, or pack that page again.",
            )
        })?;
        let is_known = |name: &&String| *name == ALL || all.iter().any(|it| it.is_called(name));
        match self.without.iter().find(|name| !is_known(name)) {
            None => Ok(()),
            Some(name) => Err(io::Error::other(format!(
                "--without-games: no built-in game is called {name:?}. Give any of {:?}, or {ALL}.",
                Vec::from_iter(all.iter().map(|it| &it.name))
            ))),
        }
    }

    fn offered(&self) -> Vec<ListEntry> {
        let is_left_out = |game: &ListEntry| {
            let mut names = self.without.iter();
            names.any(|name| name == ALL || game.is_called(name))
        };
        let mut games = self.all().unwrap_or_default();
        games.retain(|game| !is_left_out(game));
        games
    }

    /// It is read each time, since a page in a folder may be packed again.
    fn all(&self) -> Option<Vec<ListEntry>> {
        match &self.www {
            Some(folder) => serde_json::from_slice(&fs::read(folder.join(LIST_PATH)).ok()?).ok(),
            None => serde_json::from_reader(page::embedded(LIST_PATH)?.content()).ok(),
        }
    }
}
