//! One place in a room. Its budgets outlast its connections, so reconnecting refills nothing.

use parlor_wire::{Fitness, MemberId};

use super::Visit;
use crate::budget::Budget;
use crate::identity::KeyHash;
use crate::{Limits, Millis, Outlet, Refusal};

pub(super) struct Member<O> {
    pub(super) id: MemberId,
    /// Unknown for a restored place until its owner is back.
    pub(super) key: Option<KeyHash>,
    pub(super) fitness: Fitness,
    /// When it was last heard if it is connected, and otherwise when it went away.
    pub(super) seen_at: Millis,
    name: String,
    avatar: Option<Vec<u8>>,
    connection: Option<Connection<O>>,
    messages: Budget,
    /// One budget for each role, so that a deposed host isn't cut off for what it sent as host.
    host_bytes: Budget,
    guest_bytes: Budget,
}

struct Connection<O> {
    outlet: O,
    visit: Visit,
    /// It has missed a message, so it must get no other.
    backlogged: bool,
}

impl<O: Outlet> Member<O> {
    pub(super) fn held(now: Millis, id: MemberId, name: String) -> Self {
        Self {
            id,
            key: None,
            fitness: Fitness::NoState,
            seen_at: now,
            name,
            avatar: None,
            connection: None,
            messages: Budget::default(),
            host_bytes: Budget::default(),
            guest_bytes: Budget::default(),
        }
    }

    pub(super) fn connect(&mut self, visit: Visit, key: KeyHash, outlet: O) {
        self.key = Some(key);
        self.fitness = Fitness::NoState;
        self.connection = Some(Connection {
            outlet,
            visit,
            backlogged: false,
        });
    }

    pub(super) fn close(&mut self, refusal: Option<Refusal>) {
        if let Some(connection) = self.connection.take() {
            connection.outlet.close(refusal);
        }
    }

    pub(super) fn set_profile(&mut self, name: String, avatar: Option<Vec<u8>>) {
        (self.name, self.avatar) = (name, avatar);
    }

    pub(super) fn describe(&self) -> parlor_wire::Member {
        parlor_wire::Member {
            id: self.id,
            name: self.name.clone(),
            avatar: self.avatar.clone(),
            away: !self.is_connected(),
        }
    }

    /// Says whether the message is on its way.
    pub(super) fn send(&mut self, message: &[u8]) -> bool {
        let Some(connection) = &mut self.connection else {
            return false;
        };
        connection.backlogged = connection.backlogged || connection.outlet.send(message).is_err();
        !connection.backlogged
    }

    pub(super) fn charge(
        &mut self,
        now: Millis,
        bytes: usize,
        hosts: bool,
        limits: &Limits,
    ) -> Result<(), Refusal> {
        if !self.messages.spend(now, 1, limits.messages) {
            return Err(Refusal::TooManyMessages);
        }
        let allowed = if hosts {
            self.host_bytes.spend(now, bytes, limits.host_bytes)
        } else {
            self.guest_bytes.spend(now, bytes, limits.guest_bytes)
        };
        allowed.then_some(()).ok_or(Refusal::TooManyBytes)
    }

    pub(super) fn visit(&self) -> Option<Visit> {
        self.connection.as_ref().map(|connection| connection.visit)
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    pub(super) fn is_backlogged(&self) -> bool {
        self.connection.as_ref().is_some_and(|c| c.backlogged)
    }

    pub(super) fn is_silent_for(&self, now: Millis, ms: Millis) -> bool {
        self.is_connected() && now.saturating_sub(self.seen_at) >= ms
    }

    pub(super) fn is_away_for(&self, now: Millis, ms: Millis) -> bool {
        !self.is_connected() && now.saturating_sub(self.seen_at) >= ms
    }
}
