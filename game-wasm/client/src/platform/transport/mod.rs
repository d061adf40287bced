//! Connects the netcode's session to the relay.

mod connection;
mod data_channel;
mod driver;
mod fetch;
mod lag;
mod meter;
mod polling;
mod queue;
mod socket;
mod strategy;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;

pub(crate) use driver::Driver;
