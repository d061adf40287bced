//! A member with no browser that takes up the relay's offer of UDP.

use std::{
    collections::VecDeque,
    net::{SocketAddr, UdpSocket},
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use parlor_multipath::{Millis, Multipath};
use parlor_udp::{Certificate, MAX_PACKET_BYTES, Output, Peer};
use parlor_wire::{ToClient, ToRelay, UdpOffer, Welcome};

use crate::{Client, HelloBuilder, TIMEOUT};

static CERTIFICATE: LazyLock<Certificate> = LazyLock::new(|| Certificate::generate().unwrap());

/// A WebSocket and a data channel. Neither moves but in [`step`](Self::step).
pub struct UdpClient {
    /// For what the protocol doesn't allow.
    pub client: Client,
    /// None if the relay has offered nothing, or the channel has ended.
    pub peer: Option<Peer>,
    /// The numbering of its messages.
    pub multipath: Multipath,
    /// Whether its UDP packets are lost, both ways.
    pub is_blocked: bool,
    /// The messages that have been delivered.
    pub received: VecDeque<ToClient>,
    udp: UdpSocket,
    started: Instant,
}

impl UdpClient {
    /// Connects, asks for UDP and joins a room.
    #[track_caller]
    pub fn join_room(relay: SocketAddr, hello: &HelloBuilder) -> (Self, Welcome) {
        let mut this = Self {
            client: Client::connect(relay),
            peer: None,
            multipath: Multipath::default(),
            is_blocked: false,
            received: VecDeque::new(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            started: Instant::now(),
        };
        this.udp.set_nonblocking(true).unwrap();
        this.client.socket.get_ref().set_nonblocking(true).unwrap();
        let mut hello = hello.clone();
        hello.0.udp = true;
        this.send(&hello.message());
        match this.receive() {
            ToClient::Welcome(welcome) => (this, welcome),
            other => panic!("{other:?} is no welcome"),
        }
    }

    /// Sends a message on the next step.
    pub fn send(&mut self, message: &ToRelay) {
        self.multipath.send(self.now(), message.encode());
    }

    /// The next message.
    #[track_caller]
    pub fn receive(&mut self) -> ToClient {
        self.step_until("a message", |it| !it.received.is_empty());
        self.received.pop_front().unwrap()
    }

    /// Pings until both ends have seen datagrams get through.
    #[track_caller]
    pub fn wait_for_udp(&mut self) {
        let mut proofs = 0;
        while proofs < 3 {
            assert!(self.started.elapsed() < TIMEOUT, "UDP never worked");
            proofs += u32::from(self.multipath.is_on_udp());
            self.send(&ToRelay::Ping(0));
            while self.receive() != ToClient::Pong(0) {}
            // Pings are not to pass the relay's limit on messages.
            thread::sleep(Duration::from_millis(5));
        }
    }

    /// Steps until `is_done`.
    #[track_caller]
    pub fn step_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.step();
        while !is_done(self) {
            assert!(start.elapsed() < TIMEOUT, "waited in vain for {what}");
            thread::sleep(Duration::from_millis(1));
            self.step();
        }
    }

    /// Reads and writes what it can without waiting.
    pub fn step(&mut self) {
        while let Ok(message) = self.client.socket.read() {
            let is_binary = message.is_binary();
            let bytes = message.into_data();
            if is_binary && self.multipath.handle_socket(&bytes).unwrap() {
                self.deliver(&bytes);
            }
        }
        let mut buffer = [0; MAX_PACKET_BYTES];
        while let Ok((length, source)) = self.udp.recv_from(&mut buffer) {
            if let Some(peer) = self.peer.as_mut().filter(|_| !self.is_blocked) {
                peer.handle_packet(Instant::now(), source, &buffer[..length]);
                self.run_peer();
            }
        }
        while let Some(message) = self.multipath.poll_socket(self.now()) {
            let _ = self.client.socket.send(message.into());
        }
        if let Some((datagram, peer)) =
            (self.multipath.poll_datagram(self.now())).zip(self.peer.as_mut())
        {
            peer.send(&datagram);
        }
        self.run_peer();
    }

    fn run_peer(&mut self) {
        while let Some(peer) = &mut self.peer {
            match peer.poll(Instant::now()) {
                Output::Transmit(..) if self.is_blocked => {}
                Output::Transmit(to, packet) => _ = self.udp.send_to(&packet, to),
                Output::Opened => self.multipath.open_datagrams(),
                Output::Datagram(bytes) => {
                    let messages = self.multipath.handle_datagram(self.now(), &bytes);
                    messages.unwrap().iter().for_each(|it| self.deliver(it));
                }
                Output::Wait(_) => return,
                Output::Ended => {
                    self.peer = None;
                    self.multipath.close_datagrams();
                }
            }
        }
    }

    fn deliver(&mut self, bytes: &[u8]) {
        match ToClient::decode(bytes).unwrap() {
            ToClient::UdpOffer(offer) => self.answer(&offer),
            message => self.received.push_back(message),
        }
    }

    fn answer(&mut self, offer: &UdpOffer) {
        assert_eq!(offer.ip, "127.0.0.1", "tests stay on loopback");
        let (ours, address) = (
            CERTIFICATE.credentials([7; 24]),
            self.udp.local_addr().unwrap(),
        );
        self.peer = Peer::connect(Instant::now(), &CERTIFICATE, address, &ours, offer);
        self.send(&ToRelay::UdpAnswer(ours));
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }
}
