//! One member's data channel, from the offer to its end.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parlor_multipath::{Loss, Multipath};
use parlor_rooms::Address;
use parlor_udp::{Output, Peer};
use parlor_wire::{Credentials, UdpOffer};
use tokio::sync::mpsc;
use tokio::time::timeout_at;

use super::{Packet, Reach, UdpListener};
use crate::permits::Permit;
use crate::system::random::random;

/// A browser sends ICE checks every few seconds, and gives up itself after as long as this.
const SILENCE: Duration = Duration::from_secs(30);

/// Past this many packets that wait for their member's task, more are dropped.
const MAX_WAITING_PACKETS: usize = 32;

pub(crate) enum Event {
    Opened,
    Datagram(Vec<u8>),
    Ended,
}

/// Dropping it frees its route and its permit.
pub(crate) struct Channel {
    port: Arc<UdpListener>,
    address: SocketAddr,
    credentials: Credentials,
    /// From the client's answer on.
    peer: Option<Peer>,
    packets: mpsc::Receiver<Packet>,
    heard_at: Instant,
    /// What the metrics have been told: whether datagrams get through, and the loss.
    counted: (bool, Loss),
    _permit: Permit,
}

impl Channel {
    /// A channel for a client, unless it couldn't reach the port or there are too many.
    pub(crate) fn open(
        port: &Arc<UdpListener>,
        client: Option<Address>,
        reach: Reach,
    ) -> Option<Self> {
        let address = port.addresses.for_client(reach)?;
        let permit = port.pool.acquire(client).ok()?;
        let credentials = port.certificate.credentials(random());
        let (sender, packets) = mpsc::channel(MAX_WAITING_PACKETS);
        port.router.lock().insert(&credentials, sender);
        Some(Self {
            port: port.clone(),
            address,
            credentials,
            peer: None,
            packets,
            heard_at: Instant::now(),
            counted: Default::default(),
            _permit: permit,
        })
    }

    pub(crate) fn offer(&self) -> UdpOffer {
        UdpOffer {
            ip: self.address.ip().to_string(),
            port: self.address.port(),
            credentials: self.credentials.clone(),
        }
    }

    pub(crate) fn is_answered(&self) -> bool {
        self.peer.is_some()
    }

    /// Takes the client's answer, and returns whether it is of any use.
    pub(crate) fn accept(&mut self, theirs: &Credentials) -> bool {
        let (certificate, ours) = (&self.port.certificate, &self.credentials);
        self.peer = Peer::accept(Instant::now(), certificate, self.address, ours, theirs);
        self.is_answered()
    }

    /// The datagram leaves when [`next`](Self::next) is polled.
    pub(crate) fn send(&mut self, datagram: &[u8]) {
        self.peer.iter_mut().for_each(|peer| peer.send(datagram));
    }

    /// Sends and receives packets until something happens. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Event {
        loop {
            let (now, silent_at) = (Instant::now(), self.heard_at + SILENCE);
            let Some(peer) = self.peer.as_mut().filter(|_| now < silent_at) else {
                tokio::time::sleep_until(silent_at.into()).await;
                return Event::Ended;
            };
            match peer.poll(now) {
                // A full buffer loses the packet, as the network might have.
                Output::Transmit(to, packet) => _ = self.port.socket.try_send_to(&packet, to),
                Output::Opened => return Event::Opened,
                Output::Datagram(datagram) => return Event::Datagram(datagram),
                Output::Ended => return Event::Ended,
                Output::Wait(until) => {
                    let packet = timeout_at(until.min(silent_at).into(), self.packets.recv());
                    if let Ok(Some((source, packet))) = packet.await {
                        self.heard_at = Instant::now();
                        peer.handle_packet(self.heard_at, source, &packet);
                    }
                }
            }
        }
    }

    /// Brings the metrics up to date with the connection.
    pub(crate) fn count(&mut self, multipath: &Multipath) {
        let (is_working, loss) = (multipath.is_on_udp(), multipath.loss());
        let (was_working, before) = std::mem::replace(&mut self.counted, (is_working, loss));
        let counts = &self.port.counts;
        counts.working.fetch_add(is_working.into(), Relaxed);
        counts.working.fetch_sub(was_working.into(), Relaxed);
        let (received, lost) = (loss.received - before.received, loss.lost - before.lost);
        counts.datagrams_received.fetch_add(received, Relaxed);
        counts.datagrams_lost.fetch_add(lost, Relaxed);
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.port.router.lock().remove(&self.credentials);
        let (was_working, _) = self.counted;
        let working = &self.port.counts.working;
        working.fetch_sub(was_working.into(), Relaxed);
    }
}
