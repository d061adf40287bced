//! Parlor's client as a WebAssembly module. `www/loader.js` calls one of these.

mod maths;

pub use parlor_client::{start, start_replay};
