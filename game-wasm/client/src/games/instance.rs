//! A game's file, loaded and run by `www/instance.js`.

use std::rc::Rc;

use js_sys::{Promise, futures::JsFuture};
use parlor_file::Description;
use parlor_party::{FileGame, GameId, Instance, Listing};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Assets;
use crate::language;

#[wasm_bindgen]
extern "C" {
    pub(crate) type GameInstance;

    #[wasm_bindgen(js_name = loadGameFile)]
    fn load_game_file(address: &str) -> Promise;

    #[wasm_bindgen(method, getter)]
    fn file(this: &GameInstance) -> Blob;

    #[wasm_bindgen(method, getter)]
    fn description(this: &GameInstance) -> Vec<u8>;

    #[wasm_bindgen(method, catch)]
    fn call(this: &GameInstance, entry: u8, call: &[u8]) -> Result<Vec<u8>, JsValue>;
}

/// A game that is ready to play.
pub(super) struct LoadedGame {
    pub(super) listing: Listing,
    pub(super) game: FileGame,
    pub(super) file: Blob,
    pub(super) assets: Rc<Assets>,
    /// What the console was last told of it.
    pub(super) logged_failure: String,
}

/// An instance, and which of its module's games it runs.
struct Entry(GameInstance, u8);

impl Instance for Entry {
    fn call(&self, call: &[u8]) -> Result<Vec<u8>, String> {
        let answer = self.0.call(self.1, call);
        answer.map_err(|reason| reason.as_string().unwrap_or_default())
    }
}

impl LoadedGame {
    /// Fetches it from the page's own server, which is the only place that a game comes from.
    pub(super) async fn download(id: GameId) -> Result<Self, JsValue> {
        let instance = JsFuture::from(load_game_file(&parlor_file::file_path(id))).await?;
        let game = Self::new(id, instance.unchecked_into());
        let mut game = game.ok_or("this page can't read its description")?;
        game.assets = Assets::of(&game.game).await.into();
        Ok(game)
    }

    /// It has no assets yet.
    pub(super) fn new(id: GameId, instance: GameInstance) -> Option<Self> {
        let description = instance.description();
        let (Description { version, entry, .. }, about) = Description::about(&description)?;
        language::add_game(about);
        Some(Self {
            listing: Listing { id, about },
            file: instance.file(),
            assets: Rc::default(),
            logged_failure: String::new(),
            game: FileGame::new(Entry(instance, entry), version),
        })
    }
}
