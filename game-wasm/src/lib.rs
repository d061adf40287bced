//! Parlor's games and client as one WebAssembly module.

use wasm_bindgen as _;
