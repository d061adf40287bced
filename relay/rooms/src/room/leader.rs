//! Who is in charge of a room, and what only they can do.

use parlor_wire::limits::MAX_BANNED;
use parlor_wire::{LeftReason, MemberId, Settings, ToClient};

use super::{Member, Room};
use crate::{Millis, Outlet};

impl<O: Outlet> Room<O> {
    /// The leader, unless they have left or been away for too long.
    pub(super) fn valid_leader(&self, now: Millis) -> Option<MemberId> {
        let leader = &self.members[self.index_of(self.leader?)?];
        (!leader.is_away_for(now, self.limits.leader_away_ms)).then_some(leader.id)
    }

    /// A big screen leads only while nobody else is connected, so that nobody has to touch it.
    pub(super) fn update_leader(&mut self, now: Millis) {
        let leader = self.valid_leader(now).and_then(|id| self.index_of(id));
        let person = || self.find(|member| member.is_connected() && !member.is_screen);
        let successor = match leader {
            Some(leader) if self.members[leader].is_screen => person(),
            Some(_) => None,
            None => person().or_else(|| self.find(Member::is_connected)),
        };
        if let Some(successor) = successor {
            self.promote(self.members[successor].id);
        }
    }

    pub(super) fn promote(&mut self, id: MemberId) {
        if self.leader != Some(id) && self.index_of(id).is_some() {
            self.leader = Some(id);
            self.broadcast(&ToClient::Leader(id));
        }
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        if settings != self.settings {
            self.settings = settings.clone();
            self.broadcast(&ToClient::Settings(settings));
        }
    }

    pub(super) fn kick(&mut self, now: Millis, id: MemberId) {
        if let Some(index) = self.index_of(id) {
            self.ban(id);
            self.remove(now, index, LeftReason::Kicked);
        }
    }

    pub(super) fn ban(&mut self, id: MemberId) {
        if self.banned.contains(&id) {
            return;
        }
        if self.banned.len() == MAX_BANNED {
            self.banned.pop_front();
        }
        self.banned.push_back(id);
    }
}
