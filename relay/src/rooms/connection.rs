//! What a member's connection is on any transport: where it came from, the stream of what it
//! sends, and the wait for its `hello`.

use std::time::Duration;

use futures::future::{Either, select};
use futures::{FutureExt, Stream, StreamExt};
use hyper::body::Bytes;
use parlor_rooms::{Address, Refusal, read_hello};
use parlor_wire::{Code, Hello};

use crate::rooms::local::LocalRooms;
use crate::system::pause::timeout;

/// How long a closed connection has to collect its last messages.
pub(crate) const LINGER: Duration = Duration::from_secs(5);
/// tungstenite zeroes this much before each read, and nearly every message is under 100 bytes.
pub(crate) const READ_BUFFER_BYTES: usize = 1024;

pub(crate) enum Incoming {
    Message(Bytes),
    /// A WebSocket ping or pong of this size.
    Control(usize),
}

/// What a client sends, until either end closes.
pub(crate) trait IncomingStream:
    Stream<Item = Result<Incoming, Refusal>> + Send + Unpin
{
}

impl<S: Stream<Item = Result<Incoming, Refusal>> + Send + Unpin> IncomingStream for S {}

/// How a connection came to this relay.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// The IP address that limits are counted against, or None if the client is exempt.
    pub(crate) address: Option<Address>,
    /// Another node has tunnelled it here, so it goes no further.
    pub(crate) is_tunnelled: bool,
    /// The room that the other node chose, for a `hello` that names none.
    pub(crate) chosen: Option<Code>,
}

impl Origin {
    pub(crate) fn direct(address: Option<Address>) -> Self {
        Self {
            address,
            is_tunnelled: false,
            chosen: None,
        }
    }
}

/// Fails with the reason to give, unless the client has gone.
pub(crate) async fn wait_for_hello(
    rooms: &LocalRooms,
    stream: &mut impl IncomingStream,
) -> Result<Box<Hello>, Option<Refusal>> {
    let hello = async {
        loop {
            if let Incoming::Message(bytes) = stream.next().await.ok_or(None)??
                && let Some(hello) = read_hello(&bytes, &rooms.limits)?
            {
                return Ok(hello);
            }
        }
    };
    let max_wait = Duration::from_millis(rooms.limits.hello_timeout_ms);
    let stopping = timeout(max_wait, rooms.stopping.cancelled());
    match select(hello.boxed(), stopping.boxed()).await {
        Either::Left((hello, _)) => hello,
        Either::Right((Some(()), _)) => Err(Some(Refusal::Restarting)),
        Either::Right((None, _)) => Err(Some(Refusal::NoHello)),
    }
}
