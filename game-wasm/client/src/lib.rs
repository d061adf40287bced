//! Parlor in the browser: the screens, the controls, the canvas and the connection, around
//! games that it loads from files.

mod action;
mod address;
mod app;
mod controls;
mod dom;
mod find_code;
mod frames;
mod games;
mod hidden_code;
mod http;
mod language;
mod local_players;
mod maths;
mod names;
mod picture;
mod places;
mod profile;
mod random;
mod replay_export;
mod role;
mod score;
mod screens;
mod stage;
mod storage;
mod tap_guard;
mod text;
mod transport;

use wasm_bindgen::prelude::*;

use crate::games::{GameInstance, Games};

/// Takes over the page, and offers the games in `list`, which is the content of `games.json`.
#[wasm_bindgen]
pub fn start(list: &JsValue, is_complete: bool) {
    report_panics();
    app::run(Games::with_list(list, is_complete));
}

/// Takes over a page that is a saved replay of this game.
#[wasm_bindgen]
pub fn start_replay(game: JsValue) {
    report_panics();
    let id = replay_export::recording().and_then(|recording| app::game_of(&recording));
    let games = id.and_then(|id| Games::with_one(id, game.unchecked_into::<GameInstance>()));
    app::run(games.unwrap_or_else(|| replay_export::abort()));
}

/// A module has nowhere else to say why it stopped.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
    }));
}
