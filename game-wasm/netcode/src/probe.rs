//! The simulator's way into a session. None of this is part of the public interface.

use crate::log::Entry;
use crate::replica::Role;
use crate::{Party, Session, Title};

pub const MAX_SNAPSHOT_BYTES: usize = crate::party::MAX_SNAPSHOT_BYTES;
pub const MAX_QUEUED_ACTIONS: usize = crate::queues::MAX_QUEUED_ACTIONS;
pub const MAX_PREDICTED_TICKS: u64 = crate::MAX_PREDICTED_TICKS;

/// What a session believes about itself.
#[derive(Clone, Copy, Debug)]
pub struct Insides {
    pub is_current: bool,
    pub is_hosting: bool,
    pub queued_actions: usize,
    /// How often it has taken a state from outside its own log.
    pub snapshots: u64,
    /// How often it has started a term without having followed the one before.
    pub reopenings: u64,
}

pub fn insides(session: &Session) -> Insides {
    Insides {
        is_current: session.role.is_current(),
        is_hosting: session.role.is_current() && matches!(session.role, Role::Host(_)),
        queued_actions: session.core.timeline.queued_actions(),
        snapshots: session.core.snapshots,
        reopenings: session.core.reopenings,
    }
}

/// The party's id, and its term's number and stamp.
pub fn lineage(party: &Party) -> (u64, u64, u32) {
    let claim = party.claim();
    (claim.party, claim.term.number, claim.term.stamp)
}

pub fn hash(party: &Party) -> u64 {
    party.hash()
}

pub fn snapshot(party: &Party) -> Vec<u8> {
    party.snapshot()
}

pub fn corrupt(session: &mut Session) {
    session.core.timeline.corrupt();
}

/// Opens a snapshot as a peer's would be, and runs it for `ticks`, the first of them with whatever
/// entries `log` decodes to. Returns the party at each tick.
pub fn run_snapshot(
    titles: &'static [Title],
    bytes: &[u8],
    log: &[u8],
    ticks: usize,
) -> Vec<Party> {
    let mut entries: Vec<Entry> = postcard::from_bytes(log).unwrap_or_default();
    let next = |party: &Party| {
        let mut party = party.clone();
        party.advance(&std::mem::take(&mut entries));
        Some(party)
    };
    std::iter::successors(Party::from_snapshot(titles, bytes), next)
        .take(ticks)
        .collect()
}

/// The picture between two states, which need not follow each other.
pub fn view<'a>(confirmed: &'a Party, ahead: &'a Party) -> Option<crate::View<'a>> {
    crate::View::new(confirmed, confirmed.world(), ahead, 0.5)
}
