//! Connecting, and playing across slow links, lossy links and hostile peers.

mod connecting;
mod latency;
mod peers;
mod udp;
