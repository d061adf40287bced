//! The latest unacknowledged messages, as many as fit one datagram, and how far each path has
//! carried them. None leaves until it has been acknowledged or written to the socket.

use std::collections::VecDeque;

use parlor_wire::SocketSeq;
use parlor_wire::limits::MAX_DATAGRAM_BYTES;

use crate::{Millis, Misnumbered};

/// The most that a datagram's numbers take, and that each of its messages adds.
const HEADER_BYTES: usize = 40;
const ENTRY_BYTES: usize = 3;

/// Which earlier messages a datagram has before its new ones.
pub(crate) enum Repeat {
    Nothing,
    /// Those that were new in the last datagram.
    Last,
    All,
}

#[derive(Default)]
pub(crate) struct Window {
    /// Each with the time when it was first to be sent.
    messages: VecDeque<(Millis, Vec<u8>)>,
    bytes: usize,
    /// The number of the first of `messages`.
    start: u64,
    /// The number that the other end will give to the socket's next message.
    socket_next: u64,
    /// The number of the first message that no datagram has had.
    datagram_next: u64,
    /// What that was before the last datagram.
    datagram_last: u64,
}

impl Window {
    pub(crate) fn push(&mut self, now: Millis, message: Vec<u8>) {
        self.bytes += ENTRY_BYTES + message.len();
        self.messages.push_back((now, message));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn is_over_full(&self) -> bool {
        HEADER_BYTES + self.bytes > MAX_DATAGRAM_BYTES
    }

    pub(crate) fn has_new(&self) -> bool {
        self.get(self.datagram_next).is_some()
    }

    /// Since when the oldest message that the socket hasn't had has waited.
    pub(crate) fn off_socket_since(&self) -> Option<Millis> {
        self.get(self.socket_next).map(|(since, _)| *since)
    }

    pub(crate) fn handle_ack(&mut self, ack: u64) -> Result<(), Misnumbered> {
        if ack > self.end() {
            return Err(Misnumbered);
        }
        (self.start..ack).for_each(|_| self.pop());
        Ok(())
    }

    /// Drops messages that the socket has had: all of them, or enough for the rest to fit.
    pub(crate) fn trim(&mut self, all: bool) {
        while self.start < self.socket_next && (all || self.is_over_full()) {
            self.pop();
        }
    }

    /// What the socket needs first, if acknowledged messages have passed it by.
    pub(crate) fn poll_seq(&mut self) -> Option<Vec<u8>> {
        (self.socket_next < self.start).then(|| {
            self.socket_next = self.start;
            SocketSeq { seq: self.start }.encode()
        })
    }

    pub(crate) fn poll_socket(&mut self) -> Option<Vec<u8>> {
        let message = self.get(self.socket_next)?.1.clone();
        self.socket_next += 1;
        Some(message)
    }

    /// The messages, and the number of the first.
    pub(crate) fn for_datagram(&mut self, repeat: Repeat) -> (u64, Vec<Vec<u8>>) {
        let first = self.start.max(match repeat {
            Repeat::Nothing => self.datagram_next,
            Repeat::Last => self.datagram_last,
            Repeat::All => 0,
        });
        (self.datagram_last, self.datagram_next) = (self.datagram_next, self.end());
        let messages = self.messages.iter().skip((first - self.start) as usize);
        (first, messages.map(|(_, it)| it.clone()).collect())
    }

    /// The first message whose number is at least this.
    fn get(&self, number: u64) -> Option<&(Millis, Vec<u8>)> {
        (self.messages).get(number.saturating_sub(self.start) as usize)
    }

    fn end(&self) -> u64 {
        self.start + self.messages.len() as u64
    }

    fn pop(&mut self) {
        if let Some((_, message)) = self.messages.pop_front() {
            self.bytes -= ENTRY_BYTES + message.len();
            self.start += 1;
        }
    }
}
