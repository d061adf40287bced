//! Picks out the first copy of each message, in order. It keeps none: the socket is never ahead of
//! what has been delivered, and what a datagram brings too early is repeated by a later one.

use parlor_wire::SocketSeq;
use parlor_wire::limits::MAX_DATAGRAM_BYTES;

use crate::Misnumbered;

#[derive(Default)]
pub(crate) struct Receiver {
    /// The number of the first message that hasn't been delivered.
    pub(crate) next: u64,
    socket_next: u64,
}

impl Receiver {
    /// No rate limit sees what this passes over, so it allows one small copy or one `seq` for each
    /// message that has been delivered.
    pub(crate) fn handle_socket(&mut self, message: &[u8]) -> Result<bool, Misnumbered> {
        let is_next = self.socket_next == self.next;
        match SocketSeq::decode(message) {
            Some(SocketSeq { seq }) if self.socket_next < seq && seq <= self.next => {
                self.socket_next = seq;
                Ok(false)
            }
            None if is_next || message.len() <= MAX_DATAGRAM_BYTES => {
                self.socket_next += 1;
                self.next += u64::from(is_next);
                Ok(is_next)
            }
            _ => Err(Misnumbered),
        }
    }

    pub(crate) fn handle_datagram(&mut self, seq: u64, mut messages: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let copies = self.next.checked_sub(seq).unwrap_or(u64::MAX);
        messages.drain(..copies.min(messages.len() as u64) as usize);
        self.next += messages.len() as u64;
        messages
    }
}
