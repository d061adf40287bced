//! The real netcode and the real rooms, on virtual time.

mod checks;
mod hosts;
mod latency;
mod link;
mod members;
mod party;
mod peers;
mod relay;
mod replays;
mod taps;
