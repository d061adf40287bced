//! Networks that misbehave on demand.

#[cfg(target_os = "linux")]
pub(crate) mod lossy_link;
pub(crate) mod proxy;
