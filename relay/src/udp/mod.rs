//! The one UDP port: reads it, and passes each packet to its member's [`Channel`].

mod address;
mod channel;
mod given;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;
use parlor_rooms::{Millis, Refusal};
use parlor_udp::{Certificate, MAX_PACKET_BYTES, Router};
use tokio::net::UdpSocket;
use tokio::sync::mpsc;

use self::address::Addresses;
pub(crate) use self::address::Reach;
pub(crate) use self::channel::{Channel, Event};
use crate::config::flags::Flags;
use crate::permits::PermitPool;

/// One IP address may have one in this many of the channels.
const SHARES: usize = 4;

/// A packet, and where it came from.
type Packet = (SocketAddr, Vec<u8>);

pub(crate) struct UdpListener {
    socket: UdpSocket,
    addresses: Addresses,
    certificate: Certificate,
    router: Mutex<Router<mpsc::Sender<Packet>>>,
    pool: Arc<PermitPool>,
    pub(crate) counts: Counts,
}

/// For the metrics.
#[derive(Default)]
pub(crate) struct Counts {
    /// Connections whose datagrams get through now.
    pub(crate) working: AtomicU64,
    pub(crate) datagrams_received: AtomicU64,
    pub(crate) datagrams_lost: AtomicU64,
    pub(crate) packets_dropped: AtomicU64,
}

impl UdpListener {
    /// None if a relay with these flags, whose TCP port is `bound`, offers no UDP.
    pub(crate) async fn open(flags: &Flags, bound: SocketAddr) -> io::Result<Option<Arc<Self>>> {
        let Some(addresses) = Addresses::of(flags, bound).await? else {
            tracing::info!("offering no UDP");
            return Ok(None);
        };
        let socket = match UdpSocket::bind(addresses.bind).await {
            Ok(socket) => socket,
            Err(error) => {
                let problem = format!(
                    "cannot listen for UDP on {}: {error}. Choose another port with --udp-address, \
                     or do without with --no-udp.",
                    addresses.bind
                );
                // Failing to open the port stops the relay only if the operator asked for UDP.
                if flags.udp_address.is_some() {
                    return Err(io::Error::new(error.kind(), problem));
                }
                tracing::warn!("{problem}");
                return Ok(None);
            }
        };
        addresses.log();
        let no_certificate = io::Error::other("cannot make a certificate for UDP");
        let channels = flags.limits.max_udp_connections;
        let per_address = channels.div_ceil(SHARES);
        Ok(Some(Arc::new(Self {
            socket,
            addresses,
            certificate: Certificate::generate().ok_or(no_certificate)?,
            router: Mutex::default(),
            pool: PermitPool::new(channels, per_address, Refusal::TooManyConnections),
            counts: Counts::default(),
        })))
    }

    /// Runs for as long as the relay does.
    pub(crate) async fn run(self: Arc<Self>) {
        let (mut buffer, started) = ([0; MAX_PACKET_BYTES], Instant::now());
        loop {
            // An error is about one packet: on Windows, even one that was sent earlier.
            let Ok((length, source)) = self.socket.recv_from(&mut buffer).await else {
                continue;
            };
            let (now, packet) = (started.elapsed().as_millis() as Millis, &buffer[..length]);
            let mut router = self.router.lock();
            let member = router.route(now, source, packet);
            match member.map(mpsc::Sender::try_reserve) {
                Some(Ok(slot)) => slot.send((source, packet.to_vec())),
                _ => _ = self.counts.packets_dropped.fetch_add(1, Relaxed),
            }
        }
    }
}
