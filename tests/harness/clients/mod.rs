//! Members with no browser, one for each path to the relay.

pub(crate) mod client;
pub(crate) mod fallback_client;
pub(crate) mod udp_client;
