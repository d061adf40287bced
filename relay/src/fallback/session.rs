//! One member's connection over HTTP: takes each numbered message exactly once, in order.

use futures::channel::mpsc::{self, Receiver, Sender};
use futures::{FutureExt, SinkExt, StreamExt};
use parlor_wire::Batch;
use tokio::sync::Mutex;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use warp::http::StatusCode;

use super::{Downlink, Failure};
use crate::entry::{Arrival, Entry, Incoming, Uplink, wait_for_hello};
use crate::hub::{Hub, LINGER, Link};

/// Messages that the room has yet to take. A post waits for space.
const MAX_WAITING: usize = 4;

pub(super) struct Session {
    pub(super) downlink: Downlink,
    inbox: Mutex<Inbox>,
    hung_up: CancellationToken,
}

struct Inbox {
    received: u64,
    messages: Sender<Vec<u8>>,
}

impl Session {
    /// The session, and the messages to hand to [`Self::live`].
    pub(super) fn new(hub: &Hub) -> (Self, Receiver<Vec<u8>>) {
        let (messages, receiver) = mpsc::channel(MAX_WAITING);
        let session = Self {
            downlink: Downlink::new(hub.backlogs.open()),
            inbox: Mutex::new(Inbox {
                received: 0,
                messages,
            }),
            hung_up: CancellationToken::new(),
        };
        (session, receiver)
    }

    /// Returns when the session can be forgotten. Once it is in a room, the room times it out.
    pub(super) async fn live(&self, hub: &Hub, arrival: Arrival, messages: Receiver<Vec<u8>>) {
        let messages = messages.map(|bytes| Ok(Incoming::Message(bytes.into())));
        let uplink = messages.take_until(self.downlink.closed().boxed());
        let entry = self.serve(hub, arrival, uplink).await;
        hub.record_end(entry, self.downlink.closed().await);
        let _ = timeout(LINGER, self.hung_up.cancelled()).await;
    }

    async fn serve(&self, hub: &Hub, arrival: Arrival, mut uplink: impl Uplink) -> Option<Entry> {
        let hello = wait_for_hello(hub, &mut uplink).await;
        let hello = hello.inspect_err(|&why| self.downlink.close(why)).ok()?;
        let link = Link::Fallback(self.downlink.clone());
        let mut entry = Entry::new(hub, arrival, *hello, link).await?;
        entry.serve(hub, uplink).await;
        Some(entry)
    }

    pub(super) async fn receive(&self, batch: Batch) -> Result<(), Failure> {
        let mut inbox = self.inbox.lock().await;
        let repeated = inbox.received.checked_sub(batch.seq);
        let repeated = repeated.and_then(|count| usize::try_from(count).ok());
        for message in batch
            .messages
            .into_iter()
            .skip(repeated.unwrap_or(usize::MAX))
        {
            // If the session has ended, its next poll says why.
            let _ = inbox.messages.feed(message).await;
            inbox.received += 1;
        }
        if batch.closed {
            inbox.messages.close_channel();
            self.hung_up.cancel();
        } else if repeated.is_none() {
            let sentence = format!("The next message is number {}.", inbox.received);
            return Err(Failure(StatusCode::CONFLICT, sentence));
        }
        Ok(())
    }
}
