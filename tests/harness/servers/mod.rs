//! The real servers: the relay, Redis, nginx and Caddy.

pub(crate) mod redis;
pub(crate) mod relay;
pub(crate) mod web_server;
