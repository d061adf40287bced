//! What the tests and benchmarks drive: the real relay, real browsers, and a network that
//! misbehaves on demand. All of it stays on loopback, and stops when dropped.
//!
//! A helper that can't do what it was asked panics, saying what it was waiting for.

mod browser;
mod party;
mod process;
mod proxy;
mod relay;
mod wait;

pub use browser::{Browser, Element, Engine, Status, take_turn};
pub use party::{GAMES, Party, Player, agree};
pub use process::{free_port, npm_file, workspace};
pub use proxy::Proxy;
pub use relay::Relay;
pub use wait::{PATIENCE, wait_for, wait_within};
