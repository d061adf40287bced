//! The fallback where a proxy blocks WebSockets: POSTs to send, and long polls to receive.
//!
//! Messages are numbered in each direction, so any request can be repeated without a message
//! being lost or delivered twice.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::futures::spawn_local;
use parlor_wire::{Batch, limits::MAX_MESSAGE_BYTES};
use web_sys::AbortSignal;

use super::fetch::{self, Failure, Requests};
use super::queue::{RawEvent, ReceiveQueue, SendQueue};

/// A request that is lost this many times running ends the connection, and the session's own
/// backoff takes over.
const MAX_TRIES: usize = 3;

/// A batch takes no more messages once it is this big, which keeps it within the relay's limit.
const FULL_BATCH_BYTES: usize = MAX_MESSAGE_BYTES;

/// The last batch has room for a `leave` behind the largest that can be in flight.
const FULL_LAST_BATCH_BYTES: usize = FULL_BATCH_BYTES + MAX_MESSAGE_BYTES;

/// Dropping it aborts its requests.
pub(super) struct Polling {
    shared: Rc<Shared>,
    _requests: Requests,
}

/// What the requests in flight share.
struct Shared {
    relay: String,
    signal: AbortSignal,
    receive_queue: ReceiveQueue,
    /// The messages that the relay has not acknowledged, under the session's secret once known.
    unacked: RefCell<Batch>,
    sending: Cell<bool>,
}

impl Polling {
    pub(super) fn open(relay: &str, receive_queue: &ReceiveQueue) -> Self {
        let requests = Requests::new();
        let shared = Rc::new(Shared {
            relay: relay.into(),
            signal: requests.signal(),
            receive_queue: receive_queue.clone(),
            unacked: RefCell::default(),
            sending: Cell::new(false),
        });
        let receiver = Rc::clone(&shared);
        spawn_local(async move {
            let _ = receiver.receive().await;
            receiver.receive_queue.push(RawEvent::Ended);
        });
        Self {
            shared,
            _requests: requests,
        }
    }

    /// Posts what is waiting, unless the last post is still on its way.
    pub(super) fn send(&self, send_queue: &mut SendQueue) {
        if self.shared.sending.get() || !self.shared.fill(FULL_BATCH_BYTES, send_queue) {
            return;
        }
        self.shared.sending.set(true);
        let shared = Rc::clone(&self.shared);
        spawn_local(async move {
            let body = shared.unacked.borrow().encode();
            if shared.post("send", &body).await.is_err() {
                return shared.receive_queue.push(RawEvent::Ended);
            }
            let mut unacked = shared.unacked.borrow_mut();
            unacked.seq += unacked.messages.len() as u64;
            unacked.messages.clear();
            shared.sending.set(false);
        });
    }

    /// Closes with a last batch. It repeats the one in flight, which is about to be aborted.
    pub(super) fn finish(self, send_queue: &mut SendQueue) {
        self.shared.fill(FULL_LAST_BATCH_BYTES, send_queue);
        let mut last = self.shared.unacked.borrow_mut();
        last.closed = true;
        if !last.session.is_empty() {
            let reply = fetch::post(&self.shared.url("send"), &last.encode(), None);
            spawn_local(async { drop(reply.await) });
        }
    }
}

impl Shared {
    /// Opens a session and polls it until either side ends it.
    async fn receive(&self) -> Result<(), Failure> {
        let mut batch = self.exchange("open", &[]).await?;
        let mut poll = Batch {
            session: batch.session.clone(),
            ..Batch::default()
        };
        self.unacked.borrow_mut().session = batch.session;
        self.receive_queue.push(RawEvent::Opened);
        loop {
            poll.seq += batch.messages.len() as u64;
            for message in batch.messages {
                self.receive_queue.push(RawEvent::Binary(message));
            }
            if batch.closed {
                return Ok(());
            }
            batch = self.exchange("poll", &poll.encode()).await?;
        }
    }

    /// Moves messages into the next batch, and says whether there is one to send.
    fn fill(&self, full_bytes: usize, send_queue: &mut SendQueue) -> bool {
        let mut unacked = self.unacked.borrow_mut();
        let mut bytes: usize = unacked.messages.iter().map(Vec::len).sum();
        while !unacked.session.is_empty()
            && bytes < full_bytes
            && let Some(message) = send_queue.pop()
        {
            bytes += message.len();
            unacked.messages.push(message);
        }
        !unacked.messages.is_empty()
    }

    async fn exchange(&self, route: &str, body: &[u8]) -> Result<Batch, Failure> {
        Batch::decode(&self.post(route, body).await?).map_err(|_| Failure::Refused)
    }

    async fn post(&self, route: &str, body: &[u8]) -> Result<Vec<u8>, Failure> {
        for _ in 0..MAX_TRIES {
            match fetch::post(&self.url(route), body, Some(&self.signal)).await {
                Err(Failure::Lost) => {}
                answer => return answer,
            }
        }
        Err(Failure::Lost)
    }

    fn url(&self, route: &str) -> String {
        format!("{}http/{route}", self.relay)
    }
}
