//! A member on the HTTP fallback, with no browser. Each request may go to any relay.

use std::{collections::VecDeque, net::SocketAddr};

use parlor_wire::{Batch, ToClient, ToRelay};

/// An open session.
pub struct FallbackClient {
    session: Vec<u8>,
    sent: u64,
    received: u64,
    unread: VecDeque<Vec<u8>>,
}

impl FallbackClient {
    /// Opens a session.
    pub fn open(relay: SocketAddr) -> Self {
        let reply = Self::post(relay, "open", Vec::new());
        Self {
            session: Batch::decode(reply.as_bytes()).unwrap().session,
            sent: 0,
            received: 0,
            unread: VecDeque::new(),
        }
    }

    /// Posts any body to one of the fallback's routes.
    pub fn post(relay: SocketAddr, route: &str, body: Vec<u8>) -> minreq::Response {
        let request = minreq::post(format!("http://{relay}/http/{route}"));
        request.with_body(body).send().unwrap()
    }

    /// A batch with this session's secret, numbered as given.
    pub fn batch(&self, seq: u64, messages: &[ToRelay]) -> Batch {
        Batch {
            session: self.session.clone(),
            seq,
            messages: messages.iter().map(ToRelay::encode).collect(),
            closed: false,
        }
    }

    /// Sends the next message.
    #[track_caller]
    pub fn send(&mut self, relay: SocketAddr, message: ToRelay) {
        let body = self.batch(self.sent, &[message]).encode();
        assert_eq!(Self::post(relay, "send", body).status_code, 204);
        self.sent += 1;
    }

    /// The next message.
    #[track_caller]
    pub fn receive(&mut self, relay: SocketAddr) -> ToClient {
        if self.unread.is_empty() {
            let reply = Self::post(relay, "poll", self.batch(self.received, &[]).encode());
            self.unread = Batch::decode(reply.as_bytes()).unwrap().messages.into();
            self.received += self.unread.len() as u64;
        }
        ToClient::decode(&self.unread.pop_front().expect("a message")).unwrap()
    }
}
