//! The relay's end of WebRTC data channels, free of IO and clocks.
//!
//! The relay is an ICE-lite peer, so it only ever answers. A [`Router`] says whose each packet on
//! the one port is, and that member's [`Peer`] turns packets into datagrams and back.

mod crypto;
mod peer;
#[cfg(feature = "probe")]
pub mod probe;
mod router;
mod sctp_filter;

pub use peer::{Certificate, Output, Peer};
pub use router::Router;

/// Browsers send no larger a packet.
pub const MAX_PACKET_BYTES: usize = 1500;
