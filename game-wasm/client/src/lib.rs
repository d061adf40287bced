//! Parlor in the browser: the screens, the controls, the canvas and the connection, around any
//! games that are handed to [`games!`].

mod action;
mod address;
mod app;
mod controls;
mod dom;
mod frames;
mod keepsake;
mod names;
mod picture;
mod places;
mod profile;
mod random;
mod screens;
mod stage;
mod storage;
mod transport;
mod web;

/// Makes a `cdylib` crate into a Parlor page that offers these games, in this order.
///
/// Each is a type that implements [`Game`](parlor_kit::Game), and no two may share a name.
#[macro_export]
macro_rules! games {
    ($($game:ty),+ $(,)?) => {
        const _: () = {
            use $crate::internal::{Title, run, wasm_bindgen};

            #[wasm_bindgen::prelude::wasm_bindgen(start)]
            fn start() {
                run(const { &[$(Title::of::<$game>()),+] });
            }
        };
    };
}

/// What [`games!`] expands to. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use parlor_netcode::Title;
    pub use wasm_bindgen;

    pub fn run(titles: &'static [Title]) {
        // A module has nowhere else to say why it stopped.
        std::panic::set_hook(Box::new(|panic| {
            web_sys::console::error_1(&panic.to_string().into());
        }));
        crate::app::run(titles);
    }
}
