//! Joins a member on this node to a room on another, through a WebSocket of the member's own.
//!
//! The owner treats it as any other connection, limits included. Its headers give the client's
//! address, and are believed only beside the owner's secret.

use std::future::pending;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use parlor_rooms::{Outlet, Refusal};
use parlor_wire::{Code, ErrorCode, Hello, ToClient, ToRelay};
use subtle::ConstantTimeEq;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use warp::Filter;
use warp::http::HeaderMap;

use super::Node;
use crate::entry::{Arrival, Incoming, Uplink};
use crate::http::{Caller, with};
use crate::hub::{Hub, LINGER, Link};
use crate::log::warn_sparingly;
use crate::socket::READ_BUFFER_BYTES;

/// Nodes are near each other, so one that takes longer is paused or gone.
pub(super) const CONNECT_PATIENCE: Duration = Duration::from_secs(1);

const SECRET: &str = "parlor-secret";
const CLIENT: &str = "parlor-client";
const CHOSEN: &str = "parlor-room";

pub(crate) struct Pipe {
    pub(crate) room: Code,
    owner: WebSocketStream<TcpStream>,
    /// The owner's `welcome` or `error`.
    answer: Bytes,
}

impl Pipe {
    /// Says `hello` to the room's owner, and waits for its answer.
    pub(super) async fn open(
        hub: &Hub,
        node: Node,
        room: Code,
        arrival: Arrival,
        hello: &Hello,
    ) -> Option<Box<Self>> {
        let address = node.address.clone();
        let hello = ToRelay::Hello(Box::new(hello.clone())).encode();
        let opening =
            async move { timeout(CONNECT_PATIENCE, greet(node, room, arrival, hello)).await };
        // The member's socket will move to the same thread, so neither has to wake another.
        let opened = hub.workers.for_room(room).runtime.spawn(opening).await;
        let pipe = opened.ok().and_then(Result::ok).flatten();
        if pipe.is_none() {
            warn_sparingly!(
                address,
                "cannot reach another node: if it is up, check its --advertise"
            );
        }
        pipe
    }

    pub(super) fn was_turned_away(&self) -> bool {
        use ErrorCode::{Restarting, RoomFull, ServerFull, Unavailable};
        matches!(
            ToClient::decode(&self.answer),
            Ok(ToClient::Error {
                code: RoomFull | ServerFull | Restarting | Unavailable,
                ..
            })
        )
    }

    /// Passes messages both ways until either end closes, and then closes `link`.
    pub(crate) async fn carry(&mut self, hub: &Hub, mut uplink: impl Uplink, mut link: Link) {
        let answer = Message::Binary(std::mem::take(&mut self.answer));
        let (mut to_owner, from_owner) = (&mut self.owner).split();
        let mut from_owner = futures::stream::iter([Ok(answer)]).chain(from_owner);
        // The owner times a silent member out. This is for when the owner is silent too.
        let patience = Duration::from_millis(hub.limits.idle_timeout_ms) + LINGER;
        let up = async {
            let mut pass_one = async || {
                let message = match uplink.next().await.ok_or(None)?? {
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
                let passed = timeout(patience, pass_one()).await;
                if let Err(refusal) = passed.unwrap_or(Err(Some(Refusal::Silent))) {
                    return refusal;
                }
            }
        };
        let down = async {
            while let Some(Ok(message)) = from_owner.next().await {
                match message {
                    Message::Binary(bytes) if link.send(&bytes).is_err() => {
                        return Some(Refusal::TooSlow);
                    }
                    Message::Close(_) => return None,
                    _ => {}
                }
            }
            Some(Refusal::Unavailable)
        };
        let refusal = tokio::select! {
            refusal = up => refusal,
            refusal = down => refusal,
            () = hub.stopping.cancelled() => Some(Refusal::Restarting),
        };
        link.close(refusal);
    }
}

async fn greet(node: Node, room: Code, arrival: Arrival, hello: Vec<u8>) -> Option<Box<Pipe>> {
    let url = format!("ws://{}/ws", node.address).parse().ok()?;
    let mut request = ClientRequestBuilder::new(url).with_header(SECRET, node.secret);
    if let Some(address) = arrival.address {
        request = request.with_header(CLIENT, IpAddr::from(address).to_string());
    }
    if let Some(chosen) = arrival.chosen {
        request = request.with_header(CHOSEN, chosen.as_str());
    }
    let stream = TcpStream::connect(node.address).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    let (mut owner, _) = client_async_with_config(request, stream, Some(config))
        .await
        .ok()?;
    owner.send(hello.into()).await.ok()?;
    let answer = owner.next().await?.ok()?.into_data();
    Some(Box::new(Pipe {
        room,
        owner,
        answer,
    }))
}

/// How a WebSocket request came here, or None if it claims to be a pipe without the secret.
pub(crate) fn arrival(
    hub: &Arc<Hub>,
) -> impl Filter<Extract = (Option<Arrival>,), Error = warp::Rejection> + Clone + use<> {
    let read = |caller: Caller, headers: HeaderMap, hub: Arc<Hub>| {
        let Some(secret) = headers.get(SECRET) else {
            return Some(Arrival::direct(caller.address));
        };
        let own = hub.cluster.as_ref()?.me.secret.as_bytes();
        let text = |name| headers.get(name)?.to_str().ok();
        let client = text(CLIENT).and_then(|ip| ip.parse::<IpAddr>().ok());
        bool::from(secret.as_bytes().ct_eq(own)).then(|| Arrival {
            address: client.map(Into::into),
            is_piped: true,
            chosen: text(CHOSEN).and_then(|code| code.parse().ok()),
        })
    };
    let parts = warp::ext::get().and(warp::header::headers_cloned());
    parts.and(with(hub)).map(read)
}
