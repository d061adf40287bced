//! The games on this page: which are on offer, and loading each when it is wanted.

mod assets;
mod instance;
mod list;

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use js_sys::futures::spawn_local;
use parlor_party::{Catalog, GameId};
use wasm_bindgen::JsValue;
use web_sys::{Blob, console};

pub(crate) use self::assets::{Assets, Bitmap};
pub(crate) use self::instance::GameInstance;
use self::{instance::LoadedGame, list::GameList};
use crate::frames;

/// Each has a few MiB of memory. Past this many, the one that was wanted longest ago is dropped.
const MAX_LOADED: usize = 8;

/// A leader may choose any number of games, and a page fetches no more than this at once.
const MAX_DOWNLOADS: usize = 4;

/// Past this many failed downloads, the oldest is forgotten.
const MAX_FAILURES: usize = 256;

/// The wait after a failed download doubles from the first of these to the second.
const RETRY_MS: [f64; 2] = [500.0, 8_000.0];

/// How far a game has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoadState {
    Loading,
    /// The last try failed, and there will be another.
    Failed,
    Loaded,
}

pub(crate) struct Games {
    /// Shared with every session and replay.
    pub(crate) catalog: Catalog,
    /// A saved replay has no server.
    list: Option<GameList>,
    files: Rc<RefCell<Files>>,
}

#[derive(Default)]
struct Files {
    /// The one that was wanted last is at the back.
    loaded: VecDeque<LoadedGame>,
    downloading: Vec<GameId>,
    failed: VecDeque<FailedDownload>,
}

struct FailedDownload {
    id: GameId,
    at_ms: f64,
    wait_ms: f64,
}

impl Games {
    pub(crate) fn with_list(list: &JsValue) -> Self {
        let mut games = Self::new();
        games.list = Some(GameList::new(&games.catalog, list));
        games
    }

    /// For a saved replay. Its assets follow within a few frames.
    pub(crate) fn with_one(id: GameId, instance: GameInstance) -> Option<Self> {
        let (games, game) = (Self::new(), LoadedGame::new(id, instance)?);
        let (files, rules) = (Rc::clone(&games.files), game.game.clone());
        files.borrow_mut().add(game, &games.catalog);
        spawn_local(async move {
            let assets = Assets::of(&rules).await;
            files.borrow_mut().loaded[0].assets = assets.into();
        });
        Some(games)
    }

    fn new() -> Self {
        Self {
            catalog: Catalog::default(),
            list: None,
            files: Rc::default(),
        }
    }

    /// Call this on each frame on which a game could be chosen.
    pub(crate) fn refresh_list(&mut self, now_ms: f64, at_once: bool) {
        if let Some(list) = &mut self.list {
            list.refresh(now_ms, at_once);
        }
    }

    /// Loads a game, or keeps it loaded. Call this on each frame for as long as it is needed.
    pub(crate) fn want(&self, id: GameId) -> LoadState {
        let files = &mut *self.files.borrow_mut();
        if let Some(index) = files.loaded.iter().position(|it| it.listing.id == id) {
            let game = files.loaded.remove(index);
            files.loaded.extend(game);
            return LoadState::Loaded;
        }
        let failed = files.failed.iter().find(|it| it.id == id);
        let is_due = failed.is_none_or(|it| frames::now() >= it.at_ms + it.wait_ms);
        let state = failed.map_or(LoadState::Loading, |_| LoadState::Failed);
        if is_due && !files.downloading.contains(&id) && files.downloading.len() < MAX_DOWNLOADS {
            files.downloading.push(id);
            let (files, catalog) = (Rc::clone(&self.files), self.catalog.clone());
            spawn_local(async move {
                let game = LoadedGame::download(id).await;
                files.borrow_mut().finish(id, game, &catalog);
            });
        }
        state
    }

    /// A loaded game's file.
    pub(crate) fn file(&self, id: GameId) -> Option<Blob> {
        Some(self.files.borrow().find(id)?.file.clone())
    }

    /// A loaded game's assets.
    pub(crate) fn assets(&self, id: GameId) -> Rc<Assets> {
        let assets = self.files.borrow().find(id).map(|it| Rc::clone(&it.assets));
        assets.unwrap_or_default()
    }

    /// What last went wrong in a loaded game, in its author's terms.
    pub(crate) fn last_failure(&self, id: GameId) -> Option<String> {
        let files = self.files.borrow();
        let LoadedGame { listing, game, .. } = files.find(id)?;
        Some(format!(
            "{} failed: {}",
            listing.about.name,
            game.last_failure()?
        ))
    }

    /// Writes that to the console, unless it was the last thing written of this game.
    pub(crate) fn log_failure(&self, id: GameId) {
        let Some(failure) = self.last_failure(id) else {
            return;
        };
        let loaded = &mut self.files.borrow_mut().loaded;
        let game = loaded.iter_mut().find(|it| it.listing.id == id);
        if let Some(game) = game.filter(|it| it.logged_failure != failure) {
            console::error_1(&failure.as_str().into());
            game.logged_failure = failure;
        }
    }
}

impl Files {
    fn find(&self, id: GameId) -> Option<&LoadedGame> {
        self.loaded.iter().find(|it| it.listing.id == id)
    }

    fn finish(&mut self, id: GameId, game: Result<LoadedGame, JsValue>, catalog: &Catalog) {
        self.downloading.retain(|&it| it != id);
        let earlier = self.failed.iter().position(|it| it.id == id);
        let earlier = earlier.and_then(|index| self.failed.remove(index));
        let reason = match game {
            Ok(game) => return self.add(game, catalog),
            Err(reason) => reason,
        };
        if earlier.is_none() {
            let problem = format!("Can't load {}:", parlor_file::file_path(id));
            console::warn_2(&problem.into(), &reason);
        }
        let [first_ms, longest_ms] = RETRY_MS;
        let wait_ms = earlier.map_or(first_ms, |it| longest_ms.min(2.0 * it.wait_ms));
        let at_ms = frames::now();
        self.failed.truncate(MAX_FAILURES - 1);
        self.failed
            .push_front(FailedDownload { id, at_ms, wait_ms });
    }

    fn add(&mut self, game: LoadedGame, catalog: &Catalog) {
        catalog.load(game.listing, game.game.clone());
        self.loaded.push_back(game);
        if self.loaded.len() > MAX_LOADED
            && let Some(oldest) = self.loaded.pop_front()
        {
            catalog.unload(oldest.listing.id);
        }
    }
}
