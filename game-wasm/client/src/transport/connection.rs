//! One connection to the relay, from the first attempt to its end, as a queue of typed events.
//!
//! The events are `Opened`, any number of messages and `Closed`, or `FailedToConnect` alone.
//! Which way the connection came about shows only in `Opened`.

use std::mem;

use parlor_wire::{DecodeError, ToClient};

use super::{
    fetch::{self, Requests},
    polling::Polling,
    queue::{Arrival, Inbox, Outbox},
    socket::Socket,
};
use crate::frames;

/// A probe can hang on a dead connection that the browser kept, which a new socket never uses.
const PROBE_PATIENCE_MS: f64 = 1000.0;

/// Some proxies swallow an upgrade instead of refusing it. A slow phone's handshake fits in this.
const SOCKET_PATIENCE_MS: f64 = 2500.0;

/// What happened to a connection.
#[derive(Debug, PartialEq)]
pub(super) enum Event {
    Opened { fallback: bool },
    Message { message: ToClient, bytes: usize },
    Undecodable,
    FailedToConnect,
    Closed,
}

/// How to go about connecting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Approach {
    /// Try a socket, and fall back to HTTP.
    #[default]
    SocketOrHttp,
    /// Try only a socket. Where one has worked, its failure means an outage, and falling back
    /// just as that ends would leave the player on the slower transport.
    SocketOnly,
    /// Ask `healthz` first. Each failed socket makes the browser hold back the next, Chromium
    /// for up to 5 s and Firefox for up to a minute, while a failed request costs nothing.
    ProbeFirst,
}

/// Dropping it sends what is queued, closes it and frees every closure.
pub(super) struct Connection {
    relay: String,
    carrier: Carrier,
    /// When the present carrier was first tried, or `None` once it has opened.
    trying_since: Option<f64>,
    inbox: Inbox,
    outbox: Outbox,
}

enum Carrier {
    Probe { _request: Requests },
    Socket { socket: Socket, or_http: bool },
    Http(Polling),
    None,
}

impl Connection {
    /// `relay` is the URL of the page's folder.
    pub(super) fn open(relay: &str, approach: Approach) -> Self {
        let mut connection = Self {
            relay: relay.into(),
            carrier: Carrier::None,
            trying_since: None,
            inbox: Inbox::default(),
            outbox: Outbox::default(),
        };
        match approach {
            Approach::SocketOrHttp => connection.try_socket(true),
            Approach::SocketOnly => connection.try_socket(false),
            Approach::ProbeFirst => connection.attempt(|relay, inbox| Carrier::Probe {
                _request: fetch::probe(relay, inbox),
            }),
        }
        connection
    }

    /// The next event, with the time when the browser reported it.
    pub(super) fn poll(&mut self) -> Option<(f64, Event)> {
        while let Some((at, arrival)) = self.inbox.pop() {
            if let Some(event) = self.read(arrival) {
                return Some((at, event));
            }
        }
        let now = frames::now();
        let waited = self.trying_since.map_or(0.0, |since| now - since);
        match self.carrier {
            Carrier::None => {}
            _ if self.outbox.overflowed() => return Some((now, self.overflow("send"))),
            Carrier::Probe { .. } if waited > PROBE_PATIENCE_MS => self.try_socket(false),
            Carrier::Socket { or_http: true, .. } if waited > SOCKET_PATIENCE_MS => self.try_http(),
            _ => {}
        }
        None
    }

    /// Queues an encoded message for the next [`flush`](Self::flush).
    pub(super) fn send(&mut self, message: Vec<u8>) {
        self.outbox.push(message);
    }

    /// Hands the browser as much of the queue as the network is keeping up with.
    pub(super) fn flush(&mut self) {
        match &self.carrier {
            Carrier::Socket { socket, .. } => socket.send(&mut self.outbox),
            Carrier::Http(polling) => polling.send(&mut self.outbox),
            Carrier::Probe { .. } | Carrier::None => {}
        }
    }

    fn read(&mut self, arrival: Arrival) -> Option<Event> {
        let opened = self.trying_since.is_none();
        match (arrival, &self.carrier) {
            (Arrival::Opened, Carrier::Probe { .. }) => self.try_socket(true),
            (Arrival::Ended, Carrier::Socket { or_http: true, .. }) if !opened => self.try_http(),
            (Arrival::Opened, carrier) => {
                self.trying_since = None;
                return Some(Event::Opened {
                    fallback: matches!(carrier, Carrier::Http(_)),
                });
            }
            (Arrival::Binary(bytes), _) => return decode(&bytes),
            (Arrival::Garbled, _) => return Some(Event::Undecodable),
            (Arrival::Ended, _) => return Some(self.end()),
            (Arrival::Overflowed, _) => return Some(self.overflow("receive")),
        }
        None
    }

    fn try_socket(&mut self, or_http: bool) {
        self.attempt(|relay, inbox| match Socket::open(relay, inbox) {
            Some(socket) => Carrier::Socket { socket, or_http },
            // The browser itself forbids the socket.
            None => Carrier::Http(Polling::open(relay, inbox)),
        });
    }

    fn try_http(&mut self) {
        self.attempt(|relay, inbox| Carrier::Http(Polling::open(relay, inbox)));
    }

    /// Each carrier gets a new inbox, so that nothing late from the last is taken for its own.
    fn attempt(&mut self, start: impl FnOnce(&str, &Inbox) -> Carrier) {
        self.inbox = Inbox::default();
        self.carrier = start(&self.relay, &self.inbox);
        self.trying_since = Some(frames::now());
    }

    fn overflow(&mut self, queue: &str) -> Event {
        web_sys::console::warn_1(&format!("Disconnected: the {queue} queue is full.").into());
        self.end()
    }

    fn end(&mut self) -> Event {
        self.outbox = Outbox::default();
        self.hang_up();
        self.inbox = Inbox::default();
        match self.trying_since {
            Some(_) => Event::FailedToConnect,
            None => Event::Closed,
        }
    }

    fn hang_up(&mut self) {
        match mem::replace(&mut self.carrier, Carrier::None) {
            Carrier::Socket { socket, .. } => socket.finish(&mut self.outbox),
            Carrier::Http(polling) => polling.finish(&mut self.outbox),
            Carrier::Probe { .. } | Carrier::None => {}
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn decode(bytes: &[u8]) -> Option<Event> {
    match ToClient::decode(bytes) {
        Ok(message) => Some(Event::Message {
            message,
            bytes: bytes.len(),
        }),
        Err(DecodeError::UnknownMessage) => None,
        Err(_) => Some(Event::Undecodable),
    }
}
