//! Where a room puts each member's messages: a WebSocket's send buffer, the same with UDP beside it,
//! or a fallback session's poll queue.
//! Rooms fill them and the transports drain them, so they depend on neither.

mod flusher;
mod multipath;
mod poll_queue;
mod send_buffer;

use std::sync::Arc;

use parlor_rooms::{Backlogged, Outlet, Refusal};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

pub(crate) use self::flusher::Flusher;
pub(crate) use self::multipath::MultipathOutlet;
pub(crate) use self::poll_queue::{PollQueue, SeqTooHigh};
pub(crate) use self::send_buffer::SendBuffer;

/// The sending side of a member's connection, on any transport.
pub(crate) enum MemberOutlet {
    Socket(Arc<SendBuffer>),
    Multipath(Arc<MultipathOutlet>),
    Fallback(PollQueue),
}

impl MemberOutlet {
    /// Closes as another node has, whose `error` has been passed on already.
    pub(crate) fn close_with(&self, code: CloseCode) {
        match self {
            Self::Socket(send_buffer) => send_buffer.close_with(None, code),
            Self::Multipath(outlet) => outlet.finish().close_with(None, code),
            Self::Fallback(poll_queue) => poll_queue.close(None),
        }
    }
}

impl Outlet for MemberOutlet {
    fn send(&mut self, message: &[u8]) -> Result<(), Backlogged> {
        match self {
            Self::Socket(send_buffer) => send_buffer.send(message),
            Self::Multipath(outlet) => outlet.send(message),
            Self::Fallback(poll_queue) => poll_queue.send(message),
        }
    }

    fn close(self, refusal: Option<Refusal>) {
        match self {
            Self::Socket(send_buffer) => send_buffer.close(refusal),
            Self::Multipath(outlet) => outlet.finish().close(refusal),
            Self::Fallback(poll_queue) => poll_queue.close(refusal),
        }
    }
}
