//! The stand-in for a WebSocket where a proxy blocks them: posts going up, long polls coming down.
//!
//! Messages are numbered in each direction, so any request can be repeated without a message
//! being lost or delivered twice.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use js_sys::futures::spawn_local;
use parlor_wire::{Batch, limits::MAX_MESSAGE_BYTES};
use web_sys::AbortSignal;

use super::{
    fetch::{self, Failure, Requests},
    queue::{Arrival, Inbox, Outbox},
};

/// A request that is lost this many times running ends the connection, and the session's own
/// backoff takes over.
const MAX_TRIES: usize = 3;

/// A batch takes no more messages once it is this big, which keeps it within the relay's limit.
const FULL_BATCH_BYTES: usize = MAX_MESSAGE_BYTES;

/// The last batch has room for a `leave` behind the largest that can be in flight.
const FULL_LAST_BATCH_BYTES: usize = FULL_BATCH_BYTES + MAX_MESSAGE_BYTES;

/// Dropping it aborts its requests.
pub(super) struct Polling {
    line: Rc<Line>,
    _requests: Requests,
}

/// What the requests in flight share.
struct Line {
    relay: String,
    signal: AbortSignal,
    inbox: Inbox,
    /// The messages that the relay has not acknowledged, under the session's secret once known.
    unsent: RefCell<Batch>,
    sending: Cell<bool>,
}

impl Polling {
    pub(super) fn open(relay: &str, inbox: &Inbox) -> Self {
        let requests = Requests::new();
        let line = Rc::new(Line {
            relay: relay.into(),
            signal: requests.signal(),
            inbox: inbox.clone(),
            unsent: RefCell::default(),
            sending: Cell::new(false),
        });
        let receiver = Rc::clone(&line);
        spawn_local(async move {
            let _ = receiver.receive().await;
            receiver.inbox.push(Arrival::Ended);
        });
        Self {
            line,
            _requests: requests,
        }
    }

    /// Posts what is waiting, unless the last post is still on its way.
    pub(super) fn send(&self, outbox: &mut Outbox) {
        if self.line.sending.get() || !self.line.fill(FULL_BATCH_BYTES, outbox) {
            return;
        }
        self.line.sending.set(true);
        let line = Rc::clone(&self.line);
        spawn_local(async move {
            let body = line.unsent.borrow().encode();
            if line.post("send", &body).await.is_err() {
                return line.inbox.push(Arrival::Ended);
            }
            let mut unsent = line.unsent.borrow_mut();
            unsent.seq += unsent.messages.len() as u64;
            unsent.messages.clear();
            line.sending.set(false);
        });
    }

    /// Hangs up with a last batch. It repeats the one in flight, which is about to be aborted.
    pub(super) fn finish(self, outbox: &mut Outbox) {
        self.line.fill(FULL_LAST_BATCH_BYTES, outbox);
        let mut last = self.line.unsent.borrow_mut();
        last.closed = true;
        if !last.session.is_empty() {
            let reply = fetch::post(&self.line.url("send"), &last.encode(), None);
            spawn_local(async { drop(reply.await) });
        }
    }
}

impl Line {
    /// Opens a session and polls it until either side ends it.
    async fn receive(&self) -> Result<(), Failure> {
        let mut batch = self.exchange("open", &[]).await?;
        let mut poll = Batch {
            session: batch.session.clone(),
            ..Batch::default()
        };
        self.unsent.borrow_mut().session = batch.session;
        self.inbox.push(Arrival::Opened);
        loop {
            poll.seq += batch.messages.len() as u64;
            for message in batch.messages {
                self.inbox.push(Arrival::Binary(message));
            }
            if batch.closed {
                return Ok(());
            }
            batch = self.exchange("poll", &poll.encode()).await?;
        }
    }

    /// Moves messages into the next batch, and says whether there is one to send.
    fn fill(&self, full_bytes: usize, outbox: &mut Outbox) -> bool {
        let mut unsent = self.unsent.borrow_mut();
        let mut bytes: usize = unsent.messages.iter().map(Vec::len).sum();
        while !unsent.session.is_empty()
            && bytes < full_bytes
            && let Some(message) = outbox.pop()
        {
            bytes += message.len();
            unsent.messages.push(message);
        }
        !unsent.messages.is_empty()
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
