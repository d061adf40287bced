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
use std::sync::Arc;
use std::task::{Poll, ready};

use futures::future::{Either, select, try_join};
use futures::{FutureExt, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use parlor_rooms::{Refusal, read_hello};
use parlor_wire::Hello;
use tokio::net::TcpStream;
use tokio::time::timeout;
use warp::filters::BoxedFilter;
use warp::http::{Extensions, StatusCode};
use warp::reply::Response;
use warp::ws::Ws;
use warp::{Filter, Reply};

pub(crate) use self::outbox::Outbox;
use self::reader::{Incoming, Reader};
pub(crate) use self::worker::Workers;
use crate::http::{Caller, plain, with};
use crate::hub::{Hub, LINGER, Link, Place};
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
        .and(warp::ext::get::<Caller>())
        .and(warp::ext::get::<Arc<Slot>>())
        .and(with(hub))
        .map(|Upgrade(upgrade), ws: Ws, caller, http_slot, hub| {
            tokio::spawn(open(upgrade, caller, http_slot, hub));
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
    caller: Caller,
    http_slot: Arc<Slot>,
    hub: Arc<Hub>,
) -> Option<()> {
    let upgraded = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    let outbox = Outbox::new(hub.backlogs.open());
    let early = upgraded.read_buf.to_vec();
    drop(upgraded.read_buf);
    let mut reader = Reader::new(early, outbox.clone(), hub.limits.message_bytes).await;
    reader.attach(upgraded.io.into_inner(), None);
    let mut socket = Socket {
        reader,
        outbox,
        hub: hub.clone(),
    };

    let slot = match hub.admit(caller.address) {
        Ok(slot) => slot,
        Err(refusal) => return socket.refuse(Some(refusal)).await,
    };
    drop(http_slot);
    let hello = match socket.wait_for_hello().await {
        Ok(hello) => hello,
        Err(refusal) => return socket.refuse(refusal).await,
    };
    let stream = socket.reader.detach()?;
    let Some(place) = hub.enter(&slot, *hello, Link::Socket(socket.outbox.clone())) else {
        socket
            .reader
            .attach(TcpStream::from_std(stream).ok()?, None);
        return socket.finish(None).await;
    };

    let worker = hub.workers.for_room(place.room());
    let (mut socket, courier) = (Box::new(socket), worker.courier.clone());
    worker.runtime.spawn(async move {
        if let Ok(stream) = TcpStream::from_std(stream) {
            socket.reader.attach(stream, Some(courier));
            socket.forward_to(&place).await;
        }
        place.disconnect(socket.hub.now(), None);
        // Boxed, so that a connection doesn't carry the space for its ending all its life.
        Box::pin(socket.finish(Some(place))).await;
        drop(slot);
    });
    Some(())
}

struct Socket {
    reader: Reader,
    outbox: Arc<Outbox>,
    hub: Arc<Hub>,
}

impl Socket {
    async fn wait_for_hello(&mut self) -> Result<Box<Hello>, Option<Refusal>> {
        let hello = async {
            loop {
                if let Incoming::Message(bytes) = self.reader.next().await.ok_or(None)??
                    && let Some(hello) = read_hello(&bytes, &self.hub.limits)?
                {
                    return Ok(hello);
                }
            }
        };
        match select(hello.boxed(), self.hub.hello_deadline().boxed()).await {
            Either::Left((hello, _)) => hello,
            Either::Right((refusal, _)) => Err(Some(refusal)),
        }
    }

    /// Hands the room each message, until either end closes.
    async fn forward_to(&mut self, place: &Place) {
        poll_fn(|cx| {
            while self.outbox.poll_closed(cx).is_pending() {
                let Some(incoming) = ready!(self.reader.poll_next_unpin(cx)) else {
                    break;
                };
                self.reader.renew_allowance();
                let now = self.hub.now();
                match incoming {
                    Ok(Incoming::Message(bytes)) => place.handle_message(now, &bytes),
                    Ok(Incoming::Control(bytes)) => place.handle_noise(now, bytes),
                    Err(refusal) => place.disconnect(now, Some(refusal)),
                }
            }
            Poll::Ready(())
        })
        .await;
    }

    async fn refuse(&mut self, refusal: Option<Refusal>) -> Option<()> {
        self.outbox.close(refusal);
        self.finish(None).await
    }

    /// Closing with input unread would reset the connection and lose the final `error`. So this
    /// sends what is left, and reads until the other end closes too.
    async fn finish(&mut self, place: Option<Place>) -> Option<()> {
        self.hub.record_end(place.as_ref(), self.outbox.refusal());
        drop(place);
        let sent = poll_fn(|cx| self.outbox.poll_finish(cx).map(Ok::<_, io::Error>));
        let both = try_join(sent, self.reader.discard_input());
        timeout(LINGER, both).await.ok()?.ok().map(drop)
    }
}
