//! Keeps the games on offer in step with the server's list.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, futures::JsFuture, futures::spawn_local};
use parlor_file::{Description, INCOMPLETE_HEADER, LIST_PATH};
use parlor_party::{Catalog, GameId, GameInfo};
use wasm_bindgen::prelude::*;

use crate::platform::{dom, frames, http, language, storage};

/// An operator's new game is on every open menu this soon.
const FETCH_EVERY_MS: f64 = 10_000.0;

/// And this soon while the server is reading its files.
const FETCH_INCOMPLETE_EVERY_MS: f64 = 1_000.0;

thread_local!(static CARDS: RefCell<Vec<(GameId, String)>> = const { RefCell::new(Vec::new()) });

/// The address of an offered game's card, if it has one.
pub(super) fn card_of(id: GameId) -> Option<String> {
    CARDS.with_borrow(|cards| Some(cards.iter().find(|it| it.0 == id)?.1.clone()))
}

pub(super) struct GameList {
    fetched_ms: Cell<f64>,
    catalog: Catalog,
    pub(super) is_complete: Cell<bool>,
    /// Numbers the requests, so that a slow answer doesn't undo a later one.
    requests: Cell<u32>,
}

impl GameList {
    pub(super) fn new(catalog: &Catalog, list: &JsValue, is_complete: bool) -> Rc<Self> {
        let games = Self {
            fetched_ms: Cell::new(frames::now()),
            catalog: catalog.clone(),
            is_complete: Cell::default(),
            requests: Cell::default(),
        };
        games.update(list, is_complete);
        Rc::new(games)
    }

    /// Fetches the list again if it is old, or `at_once`. If that fails, the old one stays.
    pub(super) fn refresh(self: &Rc<Self>, now_ms: f64, at_once: bool) {
        // A request holds the list until it is answered, and a slow one must get the time for that.
        let every_ms = match self.is_complete.get() || Rc::strong_count(self) > 1 {
            true => FETCH_EVERY_MS,
            false => FETCH_INCOMPLETE_EVERY_MS,
        };
        if !at_once && now_ms < self.fetched_ms.get() + every_ms {
            return;
        }
        self.fetched_ms.set(now_ms);
        self.requests.update(|it| it + 1);
        let (games, number) = (Rc::clone(self), self.requests.get());
        spawn_local(async move {
            let answer = fetch().await.filter(|_| games.requests.get() == number);
            if let Some((list, is_complete)) = answer {
                games.update(&list, is_complete);
            }
        });
    }

    /// A list that is incomplete takes no game away.
    fn update(&self, list: &JsValue, is_complete: bool) {
        let Some(list) = list.dyn_ref::<Array>() else {
            return;
        };
        let mut games = Vec::from_iter(list.iter().filter_map(|it| entry(&it)));
        for old in self.catalog.offered() {
            if !is_complete && games.iter().all(|(it, _)| it.about.name != old.about.name) {
                games.push((old, card_of(old.id)));
            }
        }
        self.is_complete.set(is_complete);
        self.catalog.offer(games.iter().map(|it| it.0).collect());
        let cards = games
            .into_iter()
            .filter_map(|(it, card)| Some((it.id, card?)));
        CARDS.set(cards.collect());
    }
}

/// The list, and whether it is complete.
async fn fetch() -> Option<(JsValue, bool)> {
    let response = http::get(LIST_PATH).await.ok()?;
    let list = JsFuture::from(response.json().ok()?).await.ok()?;
    Some((list, !response.headers().has(INCOMPLETE_HEADER).ok()?))
}

/// A game and its card's address. `None` for one that needs a later page, as after an upgrade of
/// the server.
fn entry(json: &JsValue) -> Option<(GameInfo, Option<String>)> {
    let field = |name: &str| dom::property(json, name).as_string();
    let id = GameId::from_str_radix(&field("hash")?, 16).ok()?;
    let (_, about) = Description::about(&storage::from_base64(&field("description")?)?)?;
    language::add_game(about);
    Some((GameInfo { id, about }, field("card")))
}
