//! The one thing that a room knows of a connection.

use crate::Refusal;

/// Where a member's messages go. It is called with the room locked, so it must only queue.
pub trait Outlet {
    /// Queues one encoded message, unless too much is waiting already.
    fn send(&mut self, message: &[u8]) -> Result<(), Backlogged>;

    /// Ends the connection after what is queued, with an `error` as its last message if there
    /// is a reason to give.
    fn close(self, refusal: Option<Refusal>);
}

/// A member isn't keeping up. The room disconnects it rather than skip a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backlogged;
