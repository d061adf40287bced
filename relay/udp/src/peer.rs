//! One data channel, unordered and never retransmitted, with the ICE, DTLS and SCTP beneath it.

use std::net::SocketAddr;
use std::time::Instant;

use parlor_wire::Credentials;
use parlor_wire::limits::MAX_DATAGRAM_BYTES;
use str0m::channel::{ChannelConfig, ChannelId, Reliability};
use str0m::config::{DtlsCert, Fingerprint};
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, IceCreds, Input, Rtc};

use crate::crypto::CRYPTO;

/// What is in flight or waiting. Any more would be out of date before it left.
const MAX_BUFFERED_BYTES: usize = 8 * 1024;

/// Until DTLS has shown that the client is at its address, it is sent at most this many times what
/// it has sent. QUIC has the same rule.
const MAX_AMPLIFICATION: usize = 3;

/// A self-signed certificate. Clients know it by the fingerprint in their offer.
pub struct Certificate(DtlsCert);

impl Certificate {
    /// None if the system gives no random bytes.
    pub fn generate() -> Option<Self> {
        CRYPTO.dtls_provider.generate_certificate().map(Self)
    }

    /// Those for one connection. `random` must be secret.
    pub fn credentials(&self, random: [u8; 24]) -> Credentials {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        let fingerprint = Fingerprint {
            hash_func: "sha-256".into(),
            bytes: CRYPTO.sha256_provider.sha256(&self.0.certificate).into(),
        };
        Credentials {
            ufrag: hex(&random[..8]),
            password: hex(&random[8..]),
            fingerprint: fingerprint.to_string(),
        }
    }
}

/// What a [`Peer`] wants done, or has to tell.
#[derive(Debug, PartialEq)]
pub enum Output {
    /// Send this packet.
    Transmit(SocketAddr, Vec<u8>),
    /// Datagrams can be sent from now on.
    Opened,
    /// One has arrived.
    Datagram(Vec<u8>),
    /// There is nothing more until then, or until it is fed.
    Wait(Instant),
    /// The channel has failed or been closed, for good.
    Ended,
}

/// One end of a data channel. After each call that feeds it, [`poll`](Self::poll) until it waits.
pub struct Peer {
    rtc: Box<Rtc>,
    channel: ChannelId,
    address: SocketAddr,
    /// How many more bytes it may send, until the other end's address is proven.
    allowance: Option<usize>,
    timeout: Instant,
}

impl Peer {
    /// The relay's end, which clients reach at `address`. None if `theirs` is malformed.
    pub fn accept(
        now: Instant,
        certificate: &Certificate,
        address: SocketAddr,
        ours: &Credentials,
        theirs: &Credentials,
    ) -> Option<Self> {
        Self::new(now, certificate, address, [ours, theirs], None)
    }

    /// A client's end, as a browser would be.
    #[cfg(feature = "probe")]
    pub fn connect(
        now: Instant,
        certificate: &Certificate,
        address: SocketAddr,
        ours: &Credentials,
        offer: &parlor_wire::UdpOffer,
    ) -> Option<Self> {
        let relay = SocketAddr::new(offer.ip.parse().ok()?, offer.port);
        let theirs = &offer.credentials;
        Self::new(now, certificate, address, [ours, theirs], Some(relay))
    }

    /// Only a client has a `relay` to call.
    fn new(
        now: Instant,
        certificate: &Certificate,
        address: SocketAddr,
        [ours, theirs]: [&Credentials; 2],
        relay: Option<SocketAddr>,
    ) -> Option<Self> {
        let is_client = relay.is_some();
        let ice = |credentials: &Credentials| IceCreds {
            ufrag: credentials.ufrag.clone(),
            pass: credentials.password.clone(),
        };
        let config = Rtc::builder()
            .clear_codecs()
            .set_crypto_provider(CRYPTO.clone())
            .set_dtls_cert(certificate.0.clone())
            .set_ice_lite(!is_client)
            .set_local_ice_credentials(ice(ours))
            .set_sctp_max_buffered_amount(MAX_BUFFERED_BYTES)
            .set_sctp_max_message_size(MAX_DATAGRAM_BYTES as u32);
        let mut rtc = Box::new(config.build(now));
        rtc.add_local_candidate(Candidate::host(address, Protocol::Udp).ok()?)?;
        if let Some(relay) = relay {
            rtc.add_remote_candidate(Candidate::host(relay, Protocol::Udp).ok()?);
        }
        let mut set_up = rtc.direct_api();
        set_up.set_ice_controlling(is_client);
        set_up.set_remote_ice_credentials(ice(theirs));
        set_up.set_remote_fingerprint(theirs.fingerprint.parse().ok()?);
        set_up.start_dtls(is_client).ok()?;
        set_up.start_sctp(is_client);
        let channel = set_up.create_data_channel(ChannelConfig {
            ordered: false,
            reliability: Reliability::MaxRetransmits { retransmits: 0 },
            negotiated: Some(0),
            ..ChannelConfig::default()
        });
        Some(Self {
            rtc,
            channel,
            address,
            allowance: (!is_client).then_some(0),
            timeout: now,
        })
    }

    /// Takes in a packet. One that makes no sense is dropped, or ends the channel.
    pub fn handle_packet(&mut self, now: Instant, source: SocketAddr, packet: &[u8]) {
        if let Some(allowance) = &mut self.allowance {
            *allowance += MAX_AMPLIFICATION * packet.len();
        }
        if let Ok(packet) = Receive::new(Protocol::Udp, source, self.address, packet) {
            self.handle(Input::Receive(now, packet));
        }
    }

    /// Sends a datagram, or drops it if the link isn't keeping up.
    pub fn send(&mut self, datagram: &[u8]) {
        if let Some(mut channel) = self.rtc.channel(self.channel) {
            let _ = channel.write(true, datagram);
        }
    }

    /// The next thing to do.
    pub fn poll(&mut self, now: Instant) -> Output {
        use str0m::Output::{Event as Happened, Timeout, Transmit};
        if now >= self.timeout {
            self.handle(Input::Timeout(now));
        }
        while self.rtc.is_alive()
            && let Ok(output) = self.rtc.poll_output()
        {
            match output {
                Timeout(at) => {
                    self.timeout = at;
                    return Output::Wait(at);
                }
                Transmit(packet) if self.try_spend(packet.contents.len()) => {
                    return Output::Transmit(packet.destination, packet.contents.into());
                }
                Happened(Event::Connected) => self.allowance = None,
                Happened(Event::ChannelOpen(..)) => return Output::Opened,
                Happened(Event::ChannelData(message)) => return Output::Datagram(message.data),
                Happened(Event::ChannelClose(_) | Event::Closed) => break,
                Transmit(_) | Happened(_) => {}
            }
        }
        Output::Ended
    }

    fn handle(&mut self, input: Input<'_>) {
        if self.rtc.handle_input(input).is_err() {
            self.rtc.disconnect();
        }
    }

    fn try_spend(&mut self, bytes: usize) -> bool {
        let Some(allowance) = &mut self.allowance else {
            return true;
        };
        let left = allowance.checked_sub(bytes);
        left.map(|left| *allowance = left).is_some()
    }
}
