//! Decides when to answer requests for a snapshot, so that no number of them can push the host
//! past the relay's limits.

use parlor_wire::MemberId;
use parlor_wire::limits::HOST_BYTE_RATE;

use crate::Millis;
use crate::message::DropReason;

/// Requests within this time share one answer.
const MIN_GAP_MS: Millis = 100.0;

/// Snapshots get this much of the host's allowance. The log needs a quarter at worst.
const BYTES_PER_MS: f64 = HOST_BYTE_RATE as f64 / 1000.0 / 2.0;

/// One member is answered no more often than this.
const MEMBER_GAP_MS: Millis = 500.0;

#[derive(Default)]
pub(super) struct SnapshotThrottle {
    /// One for each member of the room who has asked.
    askers: Vec<Asker>,
    next_at: Millis,
}

struct Asker {
    member: MemberId,
    /// Whether a request is waiting, and if so whether it came from this build.
    waiting: Option<bool>,
    served_at: Millis,
}

#[derive(Default)]
pub(super) struct Due {
    pub(super) for_snapshot: Vec<MemberId>,
    pub(super) other_build: Option<MemberId>,
}

impl SnapshotThrottle {
    pub(super) fn handle_request(
        &mut self,
        member: MemberId,
        is_same_build: bool,
    ) -> Result<(), DropReason> {
        let waiting = Some(is_same_build);
        match self.askers.iter_mut().find(|asker| asker.member == member) {
            Some(asker) => match std::mem::replace(&mut asker.waiting, waiting) {
                None => Ok(()),
                Some(_) => Err(DropReason::Duplicate),
            },
            None => {
                self.askers.push(Asker {
                    member,
                    waiting,
                    served_at: Millis::MIN,
                });
                Ok(())
            }
        }
    }

    pub(super) fn forget(&mut self, member: MemberId) {
        self.askers.retain(|asker| asker.member != member);
    }

    /// Those who should be answered now, among the requests that `can_serve`.
    pub(super) fn poll(&mut self, now: Millis, can_serve: impl Fn(MemberId) -> bool) -> Due {
        let mut due = Due::default();
        if now < self.next_at {
            return due;
        }
        for asker in self
            .askers
            .iter_mut()
            .filter(|asker| now - asker.served_at >= MEMBER_GAP_MS)
        {
            match asker.waiting {
                Some(true) if can_serve(asker.member) => due.for_snapshot.push(asker.member),
                Some(false) if due.other_build.is_none() => due.other_build = Some(asker.member),
                _ => continue,
            }
            (asker.waiting, asker.served_at) = (None, now);
            self.next_at = now + MIN_GAP_MS;
        }
        due
    }

    pub(super) fn handle_sent(&mut self, now: Millis, bytes: usize) {
        self.next_at = now + MIN_GAP_MS.max(bytes as f64 / BYTES_PER_MS);
    }
}
