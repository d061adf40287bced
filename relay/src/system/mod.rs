//! What the relay takes from the operating system: a log, timers and random bytes.

pub(crate) mod log;
pub(crate) mod pause;
pub(crate) mod random;
