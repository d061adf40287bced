//! Parlor's games and client as one WebAssembly module.

use parlor_client::Title;
use parlor_games::{Arena, Bomber, Snake};
use wasm_bindgen::prelude::wasm_bindgen;

static TITLES: [Title; 3] = [
    Title::of::<Snake>(),
    Title::of::<Bomber>(),
    Title::of::<Arena>(),
];

#[wasm_bindgen(start)]
fn start() {
    parlor_client::run(&TITLES);
}
