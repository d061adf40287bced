//! Brings a room back after an outage: from its members' memory if the relay has restarted, and
//! from its own if only their connections were lost.
//!
//! A `restore` can't be verified. So after the one that creates the room, each member that a
//! counted one lists has one chance to give a later one, and only for a short time.

use parlor_wire::limits::{CAPACITY, MAX_BANNED, RESTORE_WINDOW_MS};
use parlor_wire::{Hello, LeftReason, MemberId, Restore, Settings, ToClient};

use super::{Member, Room};
use crate::{Millis, Outlet};

const MAX_PLACES: usize = *CAPACITY.end() as usize;

/// Leaves a JavaScript number room to go on counting.
const MAX_REVISION: u64 = 1 << 52;

/// Who may still correct a room that was created from a `restore`.
#[derive(Default)]
pub(super) struct Reopening {
    until: Millis,
    /// That of the latest `restore` to count. The room's own has counted other changes since.
    revision: u64,
    /// Those whose places were restored, and who haven't said `hello` since.
    awaited: Vec<MemberId>,
}

/// What a room has given up since its last connection ended.
pub(super) struct Lapsed<O> {
    members: Vec<Member<O>>,
    was_locked: bool,
    leader: Option<MemberId>,
    /// Set once someone else has entered. After it, the room is theirs.
    until: Option<Millis>,
}

impl Reopening {
    pub(super) fn forget(&mut self, id: MemberId) {
        self.awaited.retain(|&awaited| awaited != id);
    }
}

impl<O: Outlet> Room<O> {
    /// Makes a new room into the one that its first member remembers.
    pub(crate) fn reopen(&mut self, now: Millis, restore: &Restore) {
        self.reopening.until = now + RESTORE_WINDOW_MS;
        self.ban_all(restore);
        self.hold_places(now, restore);
        self.leader = Some(restore.leader);
        self.revision = restore.revision.unwrap_or(0).min(MAX_REVISION);
        self.reopening.revision = self.revision;
    }

    /// Acts on the `restore` in a member's `hello`, before the member is let in or refused.
    pub(super) fn handle_restore(&mut self, now: Millis, id: MemberId, hello: &Hello) {
        let is_awaited = now < self.reopening.until && self.reopening.awaited.contains(&id);
        self.reopening.forget(id);
        let (Some(restore), Some(settings)) = (&hello.restore, &hello.create) else {
            return;
        };
        let Some(revision) = restore.revision.filter(|_| !self.banned.contains(&id)) else {
            return;
        };
        self.discount_outage(now, id);
        let revision = revision.min(MAX_REVISION);
        if is_awaited && revision > self.reopening.revision {
            self.correct(now, restore, settings, revision);
        } else if is_awaited && revision == self.reopening.revision {
            self.hold_places(now, restore);
        }
    }

    /// Frees a place that has been held for too long. If nobody is connected, the cause may be the
    /// network that they all share, so the room remembers it.
    pub(super) fn time_out(&mut self, now: Millis, index: usize) {
        if self.find(Member::is_connected).is_none() {
            self.lapsed.take_if(|lapsed| lapsed.until.is_some());
            let lapsed = self.lapsed.get_or_insert_with(|| Lapsed {
                members: Vec::new(),
                was_locked: self.settings.locked,
                leader: self.leader,
                until: None,
            });
            lapsed
                .members
                .push(self.members[index].place_only(&self.limits));
        }
        self.remove(now, index, LeftReason::TimedOut);
    }

    /// Someone is entering. Those whose places lapsed have a short time left to return.
    pub(super) fn end_outage(&mut self, now: Millis) {
        if let Some(lapsed) = &mut self.lapsed {
            lapsed.until.get_or_insert(now + RESTORE_WINDOW_MS);
        }
    }

    /// For the first member back, puts the room as it was when its last connection ended.
    fn discount_outage(&mut self, now: Millis, id: MemberId) {
        let is_in_time = |lapsed: &mut Lapsed<O>| {
            let has_lapsed = || lapsed.members.iter().any(|member| member.id == id);
            lapsed.until.is_none_or(|until| now < until && has_lapsed())
        };
        match self.lapsed.take_if(is_in_time) {
            Some(lapsed) if lapsed.until.is_some() => return self.undo_lapse(now, lapsed),
            Some(lapsed) => {
                self.members.splice(..0, lapsed.members);
                self.settings.locked = lapsed.was_locked;
            }
            None => {}
        }
        if self.find(Member::is_connected).is_some() {
            return;
        }
        let ended_at = self.members.iter().map(|member| member.seen_at).max();
        let outage_ms = now.saturating_sub(ended_at.unwrap_or(now));
        for member in &mut self.members {
            member.seen_at += outage_ms;
        }
    }

    /// The same in a room that a newcomer has found empty, who stays and is told.
    fn undo_lapse(&mut self, now: Millis, lapsed: Lapsed<O>) {
        for member in lapsed.members {
            self.hold_place(now, member.id, member.to_wire().name);
        }
        lapsed.leader.into_iter().for_each(|id| self.promote(id));
        self.configure(Settings {
            locked: lapsed.was_locked,
            ..self.settings.clone()
        });
    }

    /// Takes the leader and the settings from a later `restore`, and adds its bans and places.
    fn correct(&mut self, now: Millis, restore: &Restore, settings: &Settings, revision: u64) {
        self.ban_all(restore);
        while let Some(index) = self.find(|member| self.banned.contains(&member.id)) {
            self.remove(now, index, LeftReason::Kicked);
        }
        self.hold_places(now, restore);
        self.promote(restore.leader);
        self.configure(settings.clone());
        self.reopening.revision = revision;
        self.revision = self.revision.max(revision);
        let (revision, banned) = (self.revision, self.banned.iter().copied().collect());
        self.broadcast(&ToClient::Restored { revision, banned });
    }

    fn ban_all(&mut self, restore: &Restore) {
        let kept = restore.banned.len().saturating_sub(MAX_BANNED);
        restore.banned[kept..].iter().for_each(|&id| self.ban(id));
    }

    /// False if the member has a place already, or can't have one.
    fn hold_place(&mut self, now: Millis, id: MemberId, name: String) -> bool {
        let is_new = self.index_of(id).is_none() && !self.banned.contains(&id);
        let is_held = is_new && self.members.len() < MAX_PLACES;
        if is_held {
            self.members.push(Member::held(now, id, name, &self.limits));
            self.broadcast_member(self.members.len() - 1);
        }
        is_held
    }

    fn hold_places(&mut self, now: Millis, restore: &Restore) {
        for held in &restore.members {
            if self.hold_place(now, held.id, held.name.clone()) {
                self.reopening.awaited.push(held.id);
            }
        }
        for &id in &restore.reserved {
            if !self.reserved.contains(&id) && self.reserved.len() < MAX_PLACES {
                self.reserved.push(id);
            }
        }
    }
}
