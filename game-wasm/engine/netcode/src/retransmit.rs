//! Keeps what was sent until the relay has had it, and sends it again on each new connection.

use std::collections::VecDeque;

use crate::Millis;

/// Its owner limits its length.
pub(crate) struct RetransmitQueue<T> {
    /// Oldest first, each with when it was sent on this connection.
    items: VecDeque<(T, Option<Millis>)>,
}

impl<T> Default for RetransmitQueue<T> {
    fn default() -> Self {
        let items = VecDeque::new();
        Self { items }
    }
}

impl<T> RetransmitQueue<T> {
    pub(crate) fn push(&mut self, item: T) {
        self.items.push_back((item, None));
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&T) -> bool) {
        self.items.retain(|(item, _)| is_kept(item));
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.items.iter().map(|(item, _)| item)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(crate) fn handle_new_connection(&mut self) {
        self.items.iter_mut().for_each(|(_, sent)| *sent = None);
    }

    /// The next item to send now.
    pub(crate) fn poll_unsent(&mut self, now: Millis) -> Option<&T> {
        let (item, sent) = self.items.iter_mut().find(|(_, sent)| sent.is_none())?;
        *sent = Some(now);
        Some(item)
    }

    /// The next item that the relay has had.
    pub(crate) fn poll_acked(&mut self, acked_at: Millis) -> Option<T> {
        let is_acked = |(_, sent): &mut (T, Option<Millis>)| sent.is_some_and(|at| at <= acked_at);
        Some(self.items.pop_front_if(is_acked)?.0)
    }
}
