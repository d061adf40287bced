//! Joins the netcode's session to the relay.

mod connection;
mod fetch;
mod polling;
mod queue;
mod socket;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
