//! Parlor's games and client as one WebAssembly module.
