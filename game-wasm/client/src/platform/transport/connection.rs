//! One connection to the relay, from the first attempt to its end, as a queue of typed events.
//!
//! The events are `Opened`, any number of messages and `Closed`, or `FailedToConnect` alone. Which
//! transport is in use shows only in `Opened`. Where the relay offers UDP, each message takes the
//! socket or a data channel, and the events are the same.

use std::{collections::VecDeque, mem};

use parlor_multipath::{Millis, Multipath};
use parlor_netcode::Path;
use parlor_wire::{DecodeError, ToClient, ToRelay};

use super::fetch::{self, Requests};
use super::queue::{ChannelEvent, RawEvent, ReceiveQueue, SendQueue};
use super::{data_channel::DataChannel, polling::Polling};
use super::{socket::Socket, strategy::ConnectStrategy};
use crate::platform::frames;

/// A probe can hang on a dead connection that the browser kept, which a new socket never uses.
const PROBE_TIMEOUT_MS: f64 = 1000.0;

/// Some proxies never answer an upgrade instead of refusing it. A slow phone's handshake fits in
/// this.
const SOCKET_TIMEOUT_MS: f64 = 2500.0;

/// What happened to a connection.
#[derive(Debug, PartialEq)]
pub(super) enum Event {
    Opened { fallback: bool },
    Message { message: ToClient, bytes: usize },
    Undecodable,
    FailedToConnect,
    Closed,
}

/// Dropping it sends what is queued, closes it and frees every closure.
pub(super) struct Connection {
    relay: String,
    transport: Transport,
    /// When the current transport was first tried, or `None` once it has opened.
    trying_since: Option<f64>,
    receive_queue: ReceiveQueue,
    send_queue: SendQueue,
    /// Every message passes through it, since they are numbered from the first.
    multipath: Multipath,
    channel: Option<DataChannel>,
    /// The rest of the last datagram's messages, and when it arrived.
    arrived: VecDeque<(f64, Vec<u8>)>,
}

enum Transport {
    Probe { _request: Requests },
    Socket { socket: Socket, or_http: bool },
    Http(Polling),
    None,
}

impl Connection {
    /// `relay` is the URL of the page's folder.
    pub(super) fn open(relay: &str, strategy: ConnectStrategy) -> Self {
        let mut connection = Self {
            relay: relay.into(),
            transport: Transport::None,
            trying_since: None,
            receive_queue: ReceiveQueue::default(),
            send_queue: SendQueue::default(),
            multipath: Multipath::default(),
            channel: None,
            arrived: VecDeque::new(),
        };
        match strategy {
            ConnectStrategy::SocketOrHttp => connection.try_socket(true),
            ConnectStrategy::SocketOnly => connection.try_socket(false),
            ConnectStrategy::HttpOnly => connection.try_http(),
            ConnectStrategy::ProbeFirst => {
                connection.attempt(|relay, receive_queue| Transport::Probe {
                    _request: fetch::probe(relay, receive_queue),
                })
            }
        }
        connection
    }

    /// The next event, with the time when the browser reported it.
    pub(super) fn poll(&mut self) -> Option<(f64, Event)> {
        loop {
            let (at, event) = match self.arrived.pop_front() {
                Some((at, message)) => (at, self.decode(&message)),
                None => match self.receive_queue.pop() {
                    Some((at, raw)) => (at, self.read(at, raw)),
                    None => break,
                },
            };
            if let Some(event) = event {
                return Some((at, event));
            }
        }
        let now = frames::now();
        let waited = self.trying_since.map_or(0.0, |since| now - since);
        match self.transport {
            Transport::None => {}
            _ if self.send_queue.overflowed => return Some((now, self.overflow("send"))),
            Transport::Probe { .. } if waited > PROBE_TIMEOUT_MS => self.try_socket(false),
            Transport::Socket { or_http: true, .. } if waited > SOCKET_TIMEOUT_MS => {
                self.try_http()
            }
            _ => {}
        }
        None
    }

    /// Queues an encoded message for the next [`flush`](Self::flush).
    pub(super) fn send(&mut self, message: Vec<u8>) {
        self.multipath.send(frames::now() as Millis, message);
        self.queue_for_transport();
    }

    pub(super) fn path(&self) -> Path {
        match self.transport {
            Transport::Http(_) => Path::Fallback,
            _ if self.multipath.is_on_udp() => Path::Udp(self.multipath.loss().share),
            _ => Path::Socket,
        }
    }

    /// Hands the browser as much of the queue as the network is keeping up with.
    pub(super) fn flush(&mut self) {
        self.queue_for_transport();
        if let Some(channel) = &self.channel
            && let Some(datagram) = self.multipath.poll_datagram(frames::now() as Millis)
        {
            channel.send(&datagram);
        }
        match &self.transport {
            Transport::Socket { socket, .. } => socket.send(&mut self.send_queue),
            Transport::Http(polling) => polling.send(&mut self.send_queue),
            Transport::Probe { .. } | Transport::None => {}
        }
    }

    fn queue_for_transport(&mut self) {
        while let Some(message) = self.multipath.poll_socket(frames::now() as Millis) {
            self.send_queue.push(message);
        }
    }

    fn read(&mut self, at: f64, raw: RawEvent) -> Option<Event> {
        let opened = self.trying_since.is_none();
        match (raw, &self.transport) {
            (RawEvent::Opened, Transport::Probe { .. }) => self.try_socket(true),
            (RawEvent::Ended, Transport::Socket { or_http: true, .. }) if !opened => {
                self.try_http()
            }
            (RawEvent::Opened, transport) => {
                self.trying_since = None;
                return Some(Event::Opened {
                    fallback: matches!(transport, Transport::Http(_)),
                });
            }
            (RawEvent::Binary(bytes), _) => match self.multipath.handle_socket(&bytes) {
                Ok(true) => return self.decode(&bytes),
                Ok(false) => {}
                Err(_) => return Some(self.end()),
            },
            (RawEvent::Channel(event), _) => return self.read_channel(at, event),
            (RawEvent::NotBinary, _) => return Some(Event::Undecodable),
            (RawEvent::Ended, _) => return Some(self.end()),
            (RawEvent::Overflowed, _) => return Some(self.overflow("receive")),
        }
        None
    }

    fn read_channel(&mut self, at: f64, event: ChannelEvent) -> Option<Event> {
        match event {
            ChannelEvent::Answered(answer) => self.send(ToRelay::UdpAnswer(answer).encode()),
            ChannelEvent::Opened => self.multipath.open_datagrams(),
            ChannelEvent::Closed => self.close_channel(),
            ChannelEvent::Datagram(bytes) => {
                match self.multipath.handle_datagram(at as Millis, &bytes) {
                    Ok(messages) => self.arrived.extend(messages.into_iter().map(|it| (at, it))),
                    Err(_) => return Some(self.end()),
                }
            }
        }
        None
    }

    fn decode(&mut self, bytes: &[u8]) -> Option<Event> {
        match ToClient::decode(bytes) {
            Ok(ToClient::UdpOffer(offer)) => {
                self.channel = DataChannel::open(&offer, &self.receive_queue);
                None
            }
            Ok(message) => Some(Event::Message {
                message,
                bytes: bytes.len(),
            }),
            Err(DecodeError::UnknownMessage) => None,
            Err(_) => Some(Event::Undecodable),
        }
    }

    fn close_channel(&mut self) {
        self.channel = None;
        self.multipath.close_datagrams();
        self.queue_for_transport();
    }

    fn try_socket(&mut self, or_http: bool) {
        self.attempt(|relay, queue| match Socket::open(relay, queue) {
            Some(socket) => Transport::Socket { socket, or_http },
            // The browser itself forbids the socket.
            None => Transport::Http(Polling::open(relay, queue)),
        });
    }

    fn try_http(&mut self) {
        self.attempt(|relay, receive_queue| Transport::Http(Polling::open(relay, receive_queue)));
    }

    /// Each transport gets a new receive queue, so that a late event from the previous one is not
    /// mistaken for its own.
    fn attempt(&mut self, start: impl FnOnce(&str, &ReceiveQueue) -> Transport) {
        self.receive_queue = ReceiveQueue::default();
        self.transport = start(&self.relay, &self.receive_queue);
        self.trying_since = Some(frames::now());
    }

    fn overflow(&mut self, queue: &str) -> Event {
        web_sys::console::warn_1(&format!("Disconnected: the {queue} queue is full.").into());
        self.end()
    }

    fn end(&mut self) -> Event {
        (self.send_queue, self.multipath) = Default::default();
        self.close();
        self.receive_queue = ReceiveQueue::default();
        match self.trying_since {
            Some(_) => Event::FailedToConnect,
            None => Event::Closed,
        }
    }

    fn close(&mut self) {
        self.close_channel();
        match mem::replace(&mut self.transport, Transport::None) {
            Transport::Socket { socket, .. } => socket.finish(&mut self.send_queue),
            Transport::Http(polling) => polling.finish(&mut self.send_queue),
            Transport::Probe { .. } | Transport::None => {}
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}
