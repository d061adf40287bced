//! One member's connection over HTTP: takes each numbered message exactly once, in order.

use std::sync::Arc;

use parking_lot::Mutex;
use parlor_rooms::{Refusal, read_hello};
use parlor_wire::Batch;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use warp::http::StatusCode;

use super::{Downlink, Failure};
use crate::hub::{Hub, LINGER, Link, Place};
use crate::slots::Slot;

pub(super) struct Session {
    pub(super) downlink: Downlink,
    uplink: Mutex<Uplink>,
    hung_up: CancellationToken,
    slot: Slot,
    hub: Arc<Hub>,
}

#[derive(Default)]
struct Uplink {
    received: u64,
    place: Option<Place>,
}

impl Session {
    pub(super) fn new(hub: Arc<Hub>, slot: Slot) -> Self {
        Self {
            downlink: Downlink::new(hub.backlogs.open()),
            uplink: Mutex::default(),
            hung_up: CancellationToken::new(),
            slot,
            hub,
        }
    }

    /// Returns when the session can be forgotten. Once it is in a room, the room times it out.
    pub(super) async fn live(&self) {
        tokio::select! {
            _ = self.downlink.closed() => {}
            refusal = self.hub.hello_deadline() => self.refuse_unless_entered(refusal),
        }
        let refusal = self.downlink.closed().await;
        let place = self.uplink.lock().place.take();
        self.hub.record_end(place.as_ref(), refusal);
        let _ = timeout(LINGER, self.hung_up.cancelled()).await;
    }

    pub(super) fn receive(&self, batch: &Batch) -> Result<(), Failure> {
        let mut uplink = self.uplink.lock();
        let repeated = uplink.received.checked_sub(batch.seq);
        let repeated = repeated.and_then(|count| usize::try_from(count).ok());
        for message in batch.messages.iter().skip(repeated.unwrap_or(usize::MAX)) {
            uplink.received += 1;
            match &uplink.place {
                Some(place) => place.handle_message(self.hub.now(), message),
                None => uplink.place = self.greet(message),
            }
        }
        if batch.closed {
            match &uplink.place {
                Some(place) => place.disconnect(self.hub.now(), None),
                None => self.downlink.close(None),
            }
            self.hung_up.cancel();
        } else if repeated.is_none() {
            let sentence = format!("The next message is number {}.", uplink.received);
            return Err(Failure(StatusCode::CONFLICT, sentence));
        }
        Ok(())
    }

    fn greet(&self, message: &[u8]) -> Option<Place> {
        if self.downlink.is_closed() {
            return None;
        }
        let hello = read_hello(message, &self.hub.limits)
            .inspect_err(|&refusal| self.downlink.close(Some(refusal)));
        let link = Link::Fallback(self.downlink.clone());
        self.hub.enter(&self.slot, *hello.ok()??, link)
    }

    fn refuse_unless_entered(&self, refusal: Refusal) {
        let uplink = self.uplink.lock();
        if uplink.place.is_none() {
            self.downlink.close(Some(refusal));
        }
    }
}
