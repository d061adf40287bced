//! Decides when to answer requests for a snapshot, so that no number of them can push the host
//! past the relay's limits.

use parlor_wire::MemberId;
use parlor_wire::limits::HOST_BYTE_RATE;

use crate::Millis;

/// Requests within this time share one answer.
const MIN_GAP_MS: Millis = 100.0;

/// Snapshots get this much of the host's allowance. The log needs a quarter at worst.
const BYTES_PER_MS: f64 = HOST_BYTE_RATE as f64 / 1000.0 / 2.0;

/// One member is answered no more often than this.
const COOL_OFF_MS: Millis = 500.0;

#[derive(Default)]
pub(super) struct Desk {
    /// One for each member of the room who has asked.
    visitors: Vec<Visitor>,
    opens_at: Millis,
}

struct Visitor {
    member: MemberId,
    /// Whether a request is waiting, and if so whether it came from this build.
    waiting: Option<bool>,
    served_at: Millis,
}

#[derive(Default)]
pub(super) struct Queue {
    pub(super) for_snapshot: Vec<MemberId>,
    pub(super) other_build: Option<MemberId>,
}

impl Desk {
    /// False if this member is already waiting.
    pub(super) fn handle_request(&mut self, member: MemberId, is_same_build: bool) -> bool {
        let waiting = Some(is_same_build);
        match self
            .visitors
            .iter_mut()
            .find(|visitor| visitor.member == member)
        {
            Some(visitor) => std::mem::replace(&mut visitor.waiting, waiting).is_none(),
            None => {
                self.visitors.push(Visitor {
                    member,
                    waiting,
                    served_at: Millis::MIN,
                });
                true
            }
        }
    }

    pub(super) fn forget(&mut self, member: MemberId) {
        self.visitors.retain(|visitor| visitor.member != member);
    }

    /// Those who should be answered now, among the requests that `can_serve`.
    pub(super) fn poll(&mut self, now: Millis, can_serve: impl Fn(MemberId) -> bool) -> Queue {
        let mut queue = Queue::default();
        if now < self.opens_at {
            return queue;
        }
        for visitor in self
            .visitors
            .iter_mut()
            .filter(|visitor| now - visitor.served_at >= COOL_OFF_MS)
        {
            match visitor.waiting {
                Some(true) if can_serve(visitor.member) => queue.for_snapshot.push(visitor.member),
                Some(false) if queue.other_build.is_none() => {
                    queue.other_build = Some(visitor.member)
                }
                _ => continue,
            }
            (visitor.waiting, visitor.served_at) = (None, now);
            self.opens_at = now + MIN_GAP_MS;
        }
        queue
    }

    pub(super) fn is_waiting(&self, member: MemberId) -> bool {
        self.visitors
            .iter()
            .any(|visitor| visitor.member == member && visitor.waiting == Some(true))
    }

    pub(super) fn handle_sent(&mut self, now: Millis, bytes: usize) {
        self.opens_at = now + MIN_GAP_MS.max(bytes as f64 / BYTES_PER_MS);
    }
}
