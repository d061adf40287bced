//! A member's WebSocket, from the upgrade to the last byte.
//!
//! warp checks the handshake, and then we take the bare TCP stream: `warp::ws` would keep a
//! 128 KiB buffer for each connection. After `hello` the stream moves to its room's worker, so
//! forwarding a message never crosses threads.

mod courier;
mod outbox;
mod reader;
mod worker;

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures::future::try_join;
use futures::{Stream, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use parlor_rooms::Refusal;
use tokio::net::TcpStream;
use tokio::time::timeout;
use warp::filters::BoxedFilter;
use warp::http::{Extensions, StatusCode};
use warp::reply::Response;
use warp::ws::Ws;
use warp::{Filter, Reply};

pub(crate) use self::outbox::Outbox;
pub(crate) use self::reader::READ_BUFFER_BYTES;
use self::reader::Reader;
pub(crate) use self::worker::Workers;
use crate::cluster;
use crate::entry::{Arrival, Entry, Incoming, wait_for_hello};
use crate::http::{plain, with};
use crate::hub::{Hub, LINGER, Link};
use crate::log::warn_sparingly;
use crate::slots::Slot;

/// A request's upgrade, kept where warp won't look. Otherwise it would race us for the stream.
#[derive(Clone)]
struct Upgrade(OnUpgrade);

/// Call it on each request before the routes see it.
pub(crate) fn claim_upgrade(extensions: &mut Extensions) {
    if let Some(upgrade) = extensions.remove() {
        extensions.insert(Upgrade(upgrade));
    }
}

pub(crate) fn route(hub: &Arc<Hub>) -> BoxedFilter<(Response,)> {
    let upgrade = warp::ext::get::<Upgrade>()
        .and(warp::ws())
        .and(cluster::arrival(hub))
        .and(warp::ext::get::<Arc<Slot>>())
        .and(with(hub))
        .map(|Upgrade(upgrade), ws: Ws, arrival, http_slot, hub| {
            let Some(arrival) = arrival else {
                return plain(StatusCode::FORBIDDEN, "That is not this node's secret.");
            };
            tokio::spawn(open(upgrade, arrival, http_slot, hub));
            // The upgrade has been taken, so this only writes the 101.
            ws.on_upgrade(async |_| {}).into_response()
        });
    let not_upgraded = warp::get().map(|| {
        warn_sparingly!(
            "a request for /ws was not a WebSocket upgrade: a proxy is probably stripping the \
             Upgrade and Connection headers, so players must use the slower HTTP fallback"
        );
        let sentence = "This is a WebSocket. A proxy must pass on Upgrade and Connection.";
        plain(StatusCode::UPGRADE_REQUIRED, sentence)
    });
    let either = upgrade.or(not_upgraded).unify();
    warp::path!("ws").and(either).boxed()
}

async fn open(
    upgrade: OnUpgrade,
    arrival: Arrival,
    http_slot: Arc<Slot>,
    hub: Arc<Hub>,
) -> Option<()> {
    let upgraded = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    let outbox = Outbox::new(hub.backlogs.open());
    let early = upgraded.read_buf.to_vec();
    drop(upgraded.read_buf);
    let mut reader = Reader::new(early, outbox.clone(), hub.limits.message_bytes).await;
    reader.attach(upgraded.io.into_inner(), None);
    let mut socket = Socket { reader, outbox };

    let slot = match hub.admit(arrival.address) {
        Ok(slot) => slot,
        Err(refusal) => return socket.refuse(&hub, Some(refusal)).await,
    };
    drop(http_slot);
    let hello = match wait_for_hello(&hub, &mut socket.reader).await {
        Ok(hello) => hello,
        Err(refusal) => return socket.refuse(&hub, refusal).await,
    };
    let stream = socket.reader.detach()?;
    let link = Link::Socket(socket.outbox.clone());
    let Some(mut entry) = Entry::new(&hub, arrival, *hello, link).await else {
        socket
            .reader
            .attach(TcpStream::from_std(stream).ok()?, None);
        return socket.finish(&hub, None).await;
    };

    let worker = hub.workers.for_room(entry.room());
    let (mut socket, courier, hub) = (Box::new(socket), worker.courier.clone(), hub.clone());
    worker.runtime.spawn(async move {
        match TcpStream::from_std(stream) {
            Ok(stream) => socket.reader.attach(stream, Some(courier)),
            Err(_) => socket.outbox.close(None),
        }
        entry.serve(&hub, &mut *socket).await;
        // Boxed, so that a connection doesn't carry the space for its ending all its life.
        Box::pin(socket.finish(&hub, Some(entry))).await;
        drop(slot);
    });
    Some(())
}

struct Socket {
    reader: Reader,
    outbox: Arc<Outbox>,
}

/// What a member sends from within a room. Polling it also works off any stall of the outbox.
impl Stream for Socket {
    type Item = Result<Incoming, Refusal>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.outbox.poll_closed(cx).is_ready() {
            return Poll::Ready(None);
        }
        let incoming = ready!(self.reader.poll_next_unpin(cx));
        self.reader.renew_allowance();
        Poll::Ready(incoming)
    }
}

impl Socket {
    async fn refuse(&mut self, hub: &Hub, refusal: Option<Refusal>) -> Option<()> {
        self.outbox.close(refusal);
        self.finish(hub, None).await
    }

    /// Closing with input unread would reset the connection and lose the final `error`. So this
    /// sends what is left, and reads until the other end closes too.
    async fn finish(&mut self, hub: &Hub, entry: Option<Entry>) -> Option<()> {
        hub.record_end(entry, self.outbox.refusal());
        let sent = poll_fn(|cx| self.outbox.poll_finish(cx).map(Ok::<_, io::Error>));
        let both = try_join(sent, self.reader.discard_input());
        timeout(LINGER, both).await.ok()?.ok().map(drop)
    }
}
