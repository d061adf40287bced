//! Keeps the host's role with the fittest and best-placed live member, and takes it from one whose guests say
//! that it is not hosting.

use std::cmp::Reverse;

use parlor_wire::{Fitness, MemberId, ToClient};

use super::{Member, Room};
use crate::{Millis, Outlet};

/// How long a host that was deposed on reports is passed over. It doubles each time, up to about
/// ten minutes.
const BAR_MS: Millis = 10_000;
const MAX_BAR_DOUBLINGS: u32 = 6;

/// The same for a host that resigns: long enough for others like it to resign too.
const RESIGNED_BAR_MS: Millis = 2_000;

/// How much less a guest must cost than the host, to take over between rounds and during one.
const WORTH_A_CHANGE_MS: u32 = 40;
const WORTH_A_CHANGE_IN_ROUND_MS: u32 = 200;

/// Costs alone change the host no more often than this, whatever members say of them.
const MIN_TERM_MS: Millis = 5_000;

#[derive(Default)]
pub(super) struct HostState {
    /// None while nobody is connected.
    pub(super) host: Option<MemberId>,
    pub(super) epoch: u64,
    since: Millis,
    silence: Option<HostSilence>,
    /// Someone has said that this host is not working. Until then, reports need no counting.
    is_doubted: bool,
}

/// How long the host has sent nothing while other members' messages were arriving.
#[derive(Clone, Copy)]
struct HostSilence {
    counted_ms: Millis,
    others_active_at: Millis,
}

impl HostSilence {
    /// When no message at all arrives, it may be the relay that has paused. Such a gap counts for
    /// half a lease at most: more than a heartbeat, and too little to replace the host.
    fn length(self, now: Millis, lease_ms: Millis) -> Millis {
        self.counted_ms + now.saturating_sub(self.others_active_at).min(lease_ms / 2)
    }
}

impl<O: Outlet> Member<O> {
    fn should_replace(&self, host: &Self, term_ms: Millis) -> bool {
        let is_worth_it = host.host_cost.is_some_and(|cost| {
            let margin_ms = match cost.in_round {
                true => WORTH_A_CHANGE_IN_ROUND_MS,
                false => WORTH_A_CHANGE_MS,
            };
            term_ms >= MIN_TERM_MS && self.cost_ms() < cost.ms.saturating_sub(margin_ms)
        });
        (self.host_rank(), is_worth_it) > (host.host_rank(), false)
    }

    /// A member that has failed as host is not believed.
    fn cost_ms(&self) -> u32 {
        let cost = self.host_cost.filter(|_| self.times_deposed == 0);
        cost.map_or(u32::MAX, |cost| cost.ms)
    }
}

impl<O: Outlet> Room<O> {
    pub(super) fn record_activity(&mut self, now: Millis, index: usize) {
        self.members[index].seen_at = now;
        let counted_ms = self.host_silence(now);
        let is_guest = self.host_state.host != Some(self.members[index].id);
        self.host_state.silence = is_guest.then_some(HostSilence {
            counted_ms,
            others_active_at: now,
        });
    }

    pub(super) fn handle_report(&mut self, index: usize, epoch: u64, working: bool) {
        if epoch == self.host_state.epoch {
            self.members[index].report = Some(working);
            self.host_state.is_doubted |= !working;
        }
    }

    pub(super) fn update_host(&mut self, now: Millis) {
        let lease_ms = self.limits.lease_ms;
        let host = self.host_state.host.and_then(|id| self.index_of(id));
        let host = host.filter(|&index| self.members[index].is_connected());
        let live = self.best_guest(now, |member| !member.is_silent_for(now, lease_ms));
        let successor = match (host, live) {
            (None, _) => {
                self.host_state.host = None;
                live.or_else(|| self.best_guest(now, |_| true))
            }
            (Some(host), Some(guest)) if self.yield_role(now, host, guest) => live,
            (Some(_), _) => None,
        };
        if let Some(index) = successor {
            let id = self.set_host(now, self.members[index].id);
            let epoch = self.host_state.epoch;
            self.broadcast(&ToClient::Host { id, epoch });
        }
    }

    pub(super) fn set_host(&mut self, now: Millis, id: MemberId) -> MemberId {
        self.traffic.host_changes += u64::from(self.host_state.epoch > 0);
        self.host_state = HostState {
            host: Some(id),
            epoch: self.host_state.epoch + 1,
            since: now,
            silence: None,
            is_doubted: false,
        };
        self.members.iter_mut().for_each(|it| it.report = None);
        id
    }

    /// Decides whether the role passes from `host` to `guest`, and if it is for failing, marks the host.
    fn yield_role(&mut self, now: Millis, host: usize, guest: usize) -> bool {
        let guest_bar = self.bar_ms(now, guest);
        let term_ms = now.saturating_sub(self.host_state.since);
        let is_guest_better = self.members[guest].should_replace(&self.members[host], term_ms);
        if self.host_silence(now) < self.limits.lease_ms {
            if guest_bar > self.bar_ms(now, host) {
                return false;
            }
            let is_outvoted = self.is_host_outvoted(now);
            let host = &mut self.members[host];
            if host.report == Some(false) {
                host.barred_until = host.barred_until.max(now + RESIGNED_BAR_MS);
            } else if is_outvoted {
                host.barred_until = now + (BAR_MS << host.times_deposed);
                host.times_deposed = (host.times_deposed + 1).min(MAX_BAR_DOUBLINGS);
            } else {
                return is_guest_better;
            }
        }
        self.members[host].fitness = Fitness::NoState;
        true
    }

    /// Whether more live guests say that the host is not working than that it is. They get a
    /// lease to say so first.
    fn is_host_outvoted(&self, now: Millis) -> bool {
        let (state, lease_ms) = (&self.host_state, self.limits.lease_ms);
        let count = |working| {
            let guests = self.guests().map(|index| &self.members[index]);
            let live = guests.filter(|guest| !guest.is_silent_for(now, lease_ms));
            live.filter(|guest| guest.report == Some(working)).count()
        };
        state.is_doubted
            && now.saturating_sub(state.since) >= lease_ms
            && count(false) > count(true)
    }

    fn bar_ms(&self, now: Millis, index: usize) -> Millis {
        self.members[index].barred_until.saturating_sub(now)
    }

    fn host_silence(&self, now: Millis) -> Millis {
        let silence = self.host_state.silence;
        silence.map_or(0, |silence| silence.length(now, self.limits.lease_ms))
    }

    /// The least barred, then the highest in rank, then the least costly, then the oldest.
    fn best_guest(&self, now: Millis, test: impl Fn(&Member<O>) -> bool) -> Option<usize> {
        let candidates = self.guests().filter(|&index| test(&self.members[index]));
        candidates.min_by_key(|&index| {
            let member = &self.members[index];
            let rank = Reverse(member.host_rank());
            (self.bar_ms(now, index), rank, member.cost_ms())
        })
    }

    /// The indexes of the connected members who are not the host.
    fn guests(&self) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(|&index| {
            let member = &self.members[index];
            member.is_connected() && Some(member.id) != self.host_state.host
        })
    }
}
