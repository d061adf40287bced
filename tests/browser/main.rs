//! The page in real browsers, against the real relay. The tests take turns.

mod hosting;
mod party;
mod play;
mod playing;
mod recovery;
mod refusals;
mod starter;
mod wasm;
