//! A match outlives any member, its host and the relay.

mod best_hosts;
mod hosts;
mod members;
mod outages;
mod relay;
mod stand_ins;
