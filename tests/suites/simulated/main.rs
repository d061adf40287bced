//! The real netcode and the real rooms, on virtual time.

mod best_hosts;
mod big_screens;
mod catalogues;
mod chat;
mod checks;
mod clocks;
mod connecting;
mod cups;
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
mod stand_ins;
mod taps;
mod teams;
mod turns;
mod udp;
