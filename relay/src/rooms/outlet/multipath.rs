//! The outlet of a member who has been offered UDP. What needs the socket goes to its send buffer
//! at once, and the connection's task is woken to send the datagrams.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_multipath::{Millis, Multipath};
use parlor_rooms::Backlogged;
use tokio::sync::Notify;

use super::SendBuffer;

pub(crate) struct MultipathOutlet {
    /// Locked before the send buffer, never after.
    multipath: Mutex<Multipath>,
    /// The socket has missed a message, so any later one would get the wrong number.
    has_overflowed: AtomicBool,
    send_buffer: Arc<SendBuffer>,
    started: Instant,
    /// A datagram may be due sooner than it was.
    pub(crate) changed: Notify,
}

impl MultipathOutlet {
    pub(crate) fn new(send_buffer: Arc<SendBuffer>) -> Arc<Self> {
        Arc::new(Self {
            multipath: Mutex::default(),
            has_overflowed: AtomicBool::new(false),
            send_buffer,
            started: Instant::now(),
            changed: Notify::new(),
        })
    }

    pub(crate) fn send(&self, message: &[u8]) -> Result<(), Backlogged> {
        let has_timeout = self.update(|multipath, now| {
            multipath.send(now, message.to_vec());
            multipath.poll_timeout().is_some()
        })?;
        if has_timeout {
            self.changed.notify_one();
        }
        Ok(())
    }

    /// Acts on the multipath, and then gives the socket what it has for it.
    pub(crate) fn update<T>(
        &self,
        act: impl FnOnce(&mut Multipath, Millis) -> T,
    ) -> Result<T, Backlogged> {
        let mut multipath = self.multipath.lock();
        let now = self.started.elapsed().as_millis() as Millis;
        let result = act(&mut multipath, now);
        while let Some(message) = multipath.poll_socket(now) {
            if self.has_overflowed.load(Relaxed) || self.send_buffer.send(&message).is_err() {
                self.has_overflowed.store(true, Relaxed);
                return Err(Backlogged);
            }
        }
        Ok(result)
    }

    pub(crate) fn instant(&self, at: Millis) -> Instant {
        self.started + Duration::from_millis(at)
    }

    /// Leaves all that is unacknowledged to the socket, which can then be closed.
    pub(super) fn finish(&self) -> &SendBuffer {
        // What doesn't fit is lost with the connection, as it would be on the socket alone.
        let _ = self.update(|multipath, _| multipath.close_datagrams());
        &self.send_buffer
    }
}

#[cfg(test)]
mod tests {
    use parlor_rooms::Refusal;

    use super::*;
    use crate::permits::PermitPool;
    use crate::permits::backlog::Backlog;

    #[test]
    fn after_a_message_that_did_not_fit_no_smaller_one_is_sent() {
        let permit = PermitPool::new(usize::MAX, usize::MAX, Refusal::TooSlow).open(None);
        let outlet = MultipathOutlet::new(SendBuffer::new(Backlog::new(100, permit)));

        let results = [10, 200, 10].map(|length| outlet.send(&vec![0; length]));

        assert_eq!(results, [Ok(()), Err(Backlogged), Err(Backlogged)]);
    }
}
