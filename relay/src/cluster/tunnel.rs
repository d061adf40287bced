//! Joins a member on this node to a room on another, through a WebSocket of the member's own.
//!
//! The owner treats it as any other connection, limits included. Its headers give the client's
//! address, and are trusted only if they come with the owner's secret.

use std::future::pending;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use parlor_rooms::{Address, Outlet, Refusal};
use parlor_wire::{Code, ErrorCode, Hello, ToClient, ToRelay};
use subtle::ConstantTimeEq;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use warp::http::HeaderMap;

use super::{Cluster, Node};
use crate::rooms::connection::{Incoming, IncomingStream, LINGER, Origin, READ_BUFFER_BYTES};
use crate::rooms::local::LocalRooms;
use crate::rooms::outlet::MemberOutlet;
use crate::rooms::workers::Placement;
use crate::system::log::warn_throttled;
use crate::system::pause;

/// Nodes are near each other, so one that takes longer is paused or gone.
pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

const SECRET: &str = "parlor-secret";
const CLIENT: &str = "parlor-client";
const CHOSEN: &str = "parlor-room";

pub(crate) struct Tunnel {
    pub(crate) room: Code,
    owner: WebSocketStream<TcpStream>,
    /// The owner's `welcome` or `error`.
    first_reply: Bytes,
    _placement: Arc<Placement>,
}

impl Tunnel {
    /// Sends `hello` to the room's owner, and waits for its answer.
    pub(super) async fn open(
        rooms: &LocalRooms,
        node: Node,
        room: Code,
        origin: Origin,
        hello: &Hello,
    ) -> Option<Box<Self>> {
        let address = node.address.clone();
        let hello = ToRelay::Hello(Box::new(hello.clone())).encode();
        let placement = rooms.workers.place(room);
        let worker = placement.worker.clone();
        let connecting = connect(node, room, placement, origin, hello);
        let opening = async move { timeout(CONNECT_TIMEOUT, connecting).await };
        // The member's socket will move to the same thread, so neither has to wake another.
        let opened = worker.runtime.spawn(opening).await;
        let tunnel = opened.ok().and_then(Result::ok).flatten();
        if tunnel.is_none() {
            warn_throttled!(
                address,
                "cannot reach another node: if it is up, check its --advertise"
            );
        }
        tunnel
    }

    pub(super) fn was_refused(&self) -> bool {
        use ErrorCode::{Restarting, RoomFull, ServerFull, Unavailable};
        let Ok(ToClient::Error { code, .. }) = ToClient::decode(&self.first_reply) else {
            return false;
        };
        matches!(code, RoomFull | ServerFull | Restarting | Unavailable)
    }

    /// Passes messages both ways until either end closes, and then closes `outlet`.
    pub(crate) async fn run(
        &mut self,
        rooms: &LocalRooms,
        mut incoming_stream: impl IncomingStream,
        mut outlet: MemberOutlet,
    ) {
        let first_reply = Message::Binary(std::mem::take(&mut self.first_reply));
        let (mut to_owner, from_owner) = (&mut self.owner).split();
        let mut from_owner = futures::stream::iter([Ok(first_reply)]).chain(from_owner);
        // The owner times a silent member out. This is for when the owner is silent too.
        let max_wait = Duration::from_millis(rooms.limits.idle_timeout_ms) + LINGER;
        let upstream = async {
            let mut pass_one = async || {
                let message = match incoming_stream.next().await.ok_or(None)?? {
                    Incoming::Message(bytes) => Message::Binary(bytes),
                    Incoming::Control(bytes) => Message::Pong(vec![0; bytes].into()),
                };
                if to_owner.send(message).await.is_err() {
                    // The reason is still to be read from the other direction.
                    pending::<()>().await;
                }
                Ok(())
            };
            loop {
                let passed = pause::timeout(max_wait, pass_one()).await;
                if let Err(refusal) = passed.unwrap_or(Err(Some(Refusal::Silent))) {
                    return refusal;
                }
            }
        };
        let downstream = async {
            while let Some(Ok(message)) = from_owner.next().await {
                match message {
                    Message::Binary(bytes) if outlet.send(&bytes).is_err() => {
                        return Some(Refusal::TooSlow);
                    }
                    Message::Close(frame) => {
                        outlet.close_with(frame?.code);
                        return None;
                    }
                    _ => {}
                }
            }
            Some(Refusal::Unavailable)
        };
        let refusal = tokio::select! {
            refusal = upstream => refusal,
            refusal = downstream => refusal,
            () = rooms.stopping.cancelled() => Some(Refusal::Restarting),
        };
        outlet.close(refusal);
    }
}

async fn connect(
    node: Node,
    room: Code,
    placement: Arc<Placement>,
    origin: Origin,
    hello: Vec<u8>,
) -> Option<Box<Tunnel>> {
    let url = format!("ws://{}/ws", node.address).parse().ok()?;
    let mut request = ClientRequestBuilder::new(url).with_header(SECRET, node.secret);
    if let Some(address) = origin.address {
        request = request.with_header(CLIENT, IpAddr::from(address).to_string());
    }
    if let Some(chosen) = origin.chosen {
        request = request.with_header(CHOSEN, chosen.as_str());
    }
    let stream = TcpStream::connect(node.address).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    let handshake = client_async_with_config(request, stream, Some(config));
    let (mut owner, _) = handshake.await.ok()?;
    owner.send(hello.into()).await.ok()?;
    let first_reply = owner.next().await?.ok()?.into_data();
    Some(Box::new(Tunnel {
        room,
        owner,
        first_reply,
        _placement: placement,
    }))
}

/// How a WebSocket request from `address` came here, or None if it claims to be a tunnel without
/// this node's secret.
pub(crate) fn read_origin(
    cluster: Option<&Cluster>,
    address: Option<Address>,
    headers: &HeaderMap,
) -> Option<Origin> {
    let Some(secret) = headers.get(SECRET) else {
        return Some(Origin::direct(address));
    };
    let own = cluster?.me.secret.as_bytes();
    let text = |name| headers.get(name)?.to_str().ok();
    let client = text(CLIENT).and_then(|ip| ip.parse::<IpAddr>().ok());
    bool::from(secret.as_bytes().ct_eq(own)).then(|| Origin {
        address: client.map(Into::into),
        is_tunnelled: true,
        chosen: text(CHOSEN).and_then(|code| code.parse().ok()),
    })
}
