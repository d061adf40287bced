//! The real netcode and the real rooms, on virtual time.

mod chat;
mod checks;
mod connecting;
mod failing_games;
mod formats;
mod hosts;
mod latency;
mod leading;
mod loading_games;
mod members;
mod outages;
mod outcomes;
mod party;
mod peers;
mod relay;
mod replays;
mod taps;
mod teams;
mod turns;
