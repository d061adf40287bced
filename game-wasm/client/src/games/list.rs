//! Keeps the games on offer in step with the server's list.

use std::{cell::Cell, rc::Rc};

use js_sys::{Array, Reflect, futures::spawn_local};
use parlor_file::Description;
use parlor_party::{Catalog, GameId, Listing};
use wasm_bindgen::prelude::*;

use crate::{frames, http, language, storage};

/// An operator's new game is on every open menu this soon.
const FETCH_EVERY_MS: f64 = 10_000.0;

pub(super) struct GameList {
    catalog: Catalog,
    fetched_ms: f64,
    /// Numbers the requests, so that a slow answer doesn't undo a later one.
    requests: Rc<Cell<u32>>,
}

impl GameList {
    pub(super) fn new(catalog: &Catalog, list: &JsValue) -> Self {
        offer(catalog, list);
        Self {
            catalog: catalog.clone(),
            fetched_ms: frames::now(),
            requests: Rc::default(),
        }
    }

    /// Fetches the list again if it is old, or `at_once`. If that fails, the old one stays.
    pub(super) fn refresh(&mut self, now_ms: f64, at_once: bool) {
        if !at_once && now_ms < self.fetched_ms + FETCH_EVERY_MS {
            return;
        }
        self.fetched_ms = now_ms;
        self.requests.update(|it| it + 1);
        let (catalog, requests) = (self.catalog.clone(), Rc::clone(&self.requests));
        let number = requests.get();
        spawn_local(async move {
            let list = http::json(parlor_file::LIST_PATH).await;
            if let Some(list) = list.filter(|_| requests.get() == number) {
                offer(&catalog, &list);
            }
        });
    }
}

fn offer(catalog: &Catalog, list: &JsValue) {
    if let Some(list) = list.dyn_ref::<Array>() {
        catalog.offer(list.iter().filter_map(|it| listing(&it)).collect());
    }
}

/// `None` for a game that needs a later page, as after an upgrade of the server.
fn listing(entry: &JsValue) -> Option<Listing> {
    let field = |name: &str| Reflect::get(entry, &name.into()).ok()?.as_string();
    let id = GameId::from_str_radix(&field("hash")?, 16).ok()?;
    let (_, about) = Description::about(&storage::from_base64(&field("description")?)?)?;
    language::add_game(about);
    Some(Listing { id, about })
}
