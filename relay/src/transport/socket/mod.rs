//! A member's WebSocket, from the upgrade to the last byte.
//!
//! warp checks the handshake, and then we take the bare TCP stream: `warp::ws` would keep a
//! 128 KiB buffer for each connection. After `hello` the stream moves to its room's worker, so
//! forwarding a message never crosses threads.

mod multipath;
mod reader;

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures::future::try_join;
use futures::{Stream, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use parlor_rooms::Refusal;
use tokio::net::TcpStream;
use tokio::time::timeout;
use warp::http::header::{CONNECTION, SEC_WEBSOCKET_VERSION, UPGRADE};
use warp::http::{Extensions, HeaderMap, HeaderValue, StatusCode};
use warp::reply::Response;
use warp::ws::Ws;
use warp::{Filter, Reply};

use self::multipath::MultipathConnection;
use self::reader::Reader;
use crate::cluster::{RoomRoute, read_origin};
use crate::permits::Permit;
use crate::request::client_info::ClientInfo;
use crate::request::filters::{Routes, text_reply, with};
use crate::rooms::connection::{Incoming, LINGER, Origin, wait_for_hello};
use crate::rooms::outlet::{MemberOutlet, SendBuffer};
use crate::server::Server;
use crate::system::log::warn_throttled;
use crate::udp::{Channel, Reach};

/// A request's upgrade, kept where warp won't look. Otherwise it would race us for the stream.
#[derive(Clone)]
struct Upgrade(OnUpgrade);

/// Call it on each request before the routes see it.
pub(crate) fn claim_upgrade(extensions: &mut Extensions) {
    if let Some(upgrade) = extensions.remove() {
        extensions.insert(Upgrade(upgrade));
    }
}

pub(crate) fn route(server: &Arc<Server>) -> Routes {
    let upgrade = warp::ext::get()
        .and(warp::ws())
        .and(warp::ext::get())
        .and(warp::header::headers_cloned())
        .and(warp::ext::get())
        .and(with(server))
        .map(accept);
    let not_upgraded = warp::get().map(|| {
        warn_throttled!(
            "a request for /ws was not a WebSocket upgrade: a proxy is probably stripping the \
             Upgrade and Connection headers, so players must use the slower HTTP fallback"
        );
        let text = "This is a WebSocket. A proxy must pass on Upgrade and Connection.";
        let mut reply = text_reply(StatusCode::UPGRADE_REQUIRED, text);
        reply.headers_mut().extend([
            (CONNECTION, HeaderValue::from_static("upgrade")),
            (UPGRADE, HeaderValue::from_static("websocket")),
            (SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13")),
        ]);
        reply
    });
    let either = upgrade.or(not_upgraded).unify();
    warp::path!("ws").and(either).boxed()
}

fn accept(
    Upgrade(upgrade): Upgrade,
    ws: Ws,
    client: ClientInfo,
    headers: HeaderMap,
    http_permit: Arc<Mutex<Permit>>,
    server: Arc<Server>,
) -> Response {
    let Some(origin) = read_origin(server.cluster.as_ref(), client.address, &headers) else {
        return text_reply(StatusCode::FORBIDDEN, "That is not this node's secret.");
    };
    tokio::spawn(open(upgrade, origin, headers, http_permit, server));
    // The upgrade has been taken, so this only writes the 101.
    ws.on_upgrade(async |_| {}).into_response()
}

async fn open(
    upgrade: OnUpgrade,
    origin: Origin,
    headers: HeaderMap,
    http_permit: Arc<Mutex<Permit>>,
    server: Arc<Server>,
) -> Option<()> {
    let upgraded = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    let reach = Reach::of(headers, upgraded.io.inner());
    let send_buffer = SendBuffer::new(server.open_backlog(origin.address));
    let early = upgraded.read_buf.to_vec();
    drop(upgraded.read_buf);
    let max_message = server.rooms.limits.message_bytes;
    let mut reader = Reader::new(early, send_buffer.clone(), max_message).await;
    reader.attach(upgraded.io.into_inner(), None);
    let mut socket = Socket {
        reader,
        send_buffer,
    };

    let permit = match server.admit(origin.address) {
        Ok(permit) => permit,
        Err(refusal) => return socket.refuse(&server, Some(refusal)).await,
    };
    drop(http_permit);
    let hello = match wait_for_hello(&server.rooms, &mut socket.reader).await {
        Ok(hello) => hello,
        Err(refusal) => return socket.refuse(&server, refusal).await,
    };
    let stream = socket.reader.detach()?;
    // For a tunnelled member, it is the node with their WebSocket that offers UDP.
    let wants_udp = hello.udp && !origin.is_tunnelled;
    let udp = server.udp.as_ref().filter(|_| wants_udp);
    let channel = udp.and_then(|udp| Channel::open(udp, origin.address, reach));
    let multipath = channel.map(|it| MultipathConnection::new(socket.send_buffer.clone(), it));
    let outlet = match &multipath {
        Some(multipath) => multipath.outlet(),
        None => MemberOutlet::Socket(socket.send_buffer.clone()),
    };
    let Some(mut room_route) = server.join(origin, *hello, outlet).await else {
        let stream = TcpStream::from_std(stream).ok()?;
        socket.reader.attach(stream, None);
        return socket.finish(&server, None).await;
    };

    let placement = server.rooms.workers.place(room_route.room());
    let worker = placement.worker.clone();
    let (mut socket, flusher, server) = (Box::new(socket), worker.flusher.clone(), server.clone());
    worker.runtime.spawn(async move {
        match TcpStream::from_std(stream) {
            Ok(stream) => socket.reader.attach(stream, Some(flusher)),
            Err(_) => socket.send_buffer.close(None),
        }
        match multipath {
            Some(multipath) => {
                Box::pin(room_route.serve(&server.rooms, multipath.join(&mut *socket))).await
            }
            None => room_route.serve(&server.rooms, &mut *socket).await,
        }
        // Boxed, so that an open connection doesn't hold the memory that closing it takes.
        Box::pin(socket.finish(&server, Some(room_route))).await;
        drop((permit, placement));
    });
    Some(())
}

struct Socket {
    reader: Reader,
    send_buffer: Arc<SendBuffer>,
}

/// What a member sends from within a room. Polling it also writes whatever a stall has left in the
/// send buffer.
impl Stream for Socket {
    type Item = Result<Incoming, Refusal>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.send_buffer.poll_closed(cx).is_ready() {
            return Poll::Ready(None);
        }
        let incoming = ready!(self.reader.poll_next_unpin(cx));
        self.reader.reset_read_limit();
        Poll::Ready(incoming)
    }
}

impl Socket {
    async fn refuse(&mut self, server: &Server, refusal: Option<Refusal>) -> Option<()> {
        self.send_buffer.close(refusal);
        self.finish(server, None).await
    }

    /// Closing with input unread would reset the connection and lose the final `error`. So this
    /// sends what is left, and reads until the other end closes too.
    async fn finish(&mut self, server: &Server, room_route: Option<RoomRoute>) -> Option<()> {
        server.record_close(room_route, self.send_buffer.refusal());
        let sent = poll_fn(|cx| self.send_buffer.poll_finish(cx).map(Ok::<_, io::Error>));
        let both = try_join(sent, self.reader.discard_input());
        timeout(LINGER, both).await.ok()?.ok().map(drop)
    }
}
