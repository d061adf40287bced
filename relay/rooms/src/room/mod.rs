//! One room: routes its members' messages, in one order that every member sees.
//!
//! Each `handle_*` call ends with the room settled: whoever could not take a message has been
//! disconnected, and there is a host if anyone is connected.

mod entry;
mod host;
mod leader;
mod member;

use std::collections::VecDeque;
use std::ops::AddAssign;
use std::sync::Arc;

use parlor_wire::{Code, LeftReason, MemberId, Settings, ToClient, ToRelay};

use self::host::Hosting;
use self::member::Member;
use crate::budget::Budget;
use crate::place::decode;
use crate::{Limits, Listing, Millis, Outlet, Refusal, Stats};

/// What has passed through rooms. Sizes are of encoded messages, without framing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Messages from members.
    pub messages_in: u64,
    /// Their size.
    pub bytes_in: u64,
    /// Messages to members, once for each recipient.
    pub messages_out: u64,
    /// Their size.
    pub bytes_out: u64,
    /// How often the host's role has moved.
    pub host_changes: u64,
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, more: Self) {
        self.messages_in += more.messages_in;
        self.bytes_in += more.bytes_in;
        self.messages_out += more.messages_out;
        self.bytes_out += more.bytes_out;
        self.host_changes += more.host_changes;
    }
}

/// One connection's stay in a place. The number tells it from a later one with the same key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Visit {
    pub(crate) id: MemberId,
    number: u64,
}

pub(crate) struct Room<O> {
    code: Code,
    instance: u64,
    settings: Settings,
    limits: Arc<Limits>,
    /// Oldest first.
    members: Vec<Member<O>>,
    /// Oldest first.
    banned: VecDeque<MemberId>,
    /// None only while nobody is connected.
    leader: Option<MemberId>,
    hosting: Hosting,
    /// Newcomers' names and pictures, which every member has to be sent.
    arrivals: Budget,
    visits: u64,
    emptied_at: Millis,
    pub(crate) traffic: Traffic,
}

impl<O: Outlet> Room<O> {
    pub(crate) fn new(
        now: Millis,
        code: Code,
        instance: u64,
        settings: Settings,
        limits: Arc<Limits>,
    ) -> Self {
        Self {
            code,
            instance,
            settings,
            limits,
            members: Vec::new(),
            banned: VecDeque::new(),
            leader: None,
            hosting: Hosting::default(),
            arrivals: Budget::default(),
            visits: 0,
            emptied_at: now,
            traffic: Traffic::default(),
        }
    }

    pub(crate) fn handle_message(&mut self, now: Millis, visit: Visit, bytes: &[u8]) {
        let Some(from) = self.visitor(visit) else {
            return;
        };
        self.traffic.messages_in += 1;
        self.traffic.bytes_in += bytes.len() as u64;
        let outcome = decode(bytes, &self.limits).and_then(|message| {
            self.charge(now, from, bytes.len())?;
            self.hear(now, from);
            message.map_or(Ok(()), |message| self.act(now, from, message))
        });
        if let Err(refusal) = outcome {
            self.hold(now, from, Some(refusal));
        }
        self.settle(now);
    }

    pub(crate) fn handle_noise(&mut self, now: Millis, visit: Visit, bytes: usize) {
        if let Some(from) = self.visitor(visit)
            && let Err(refusal) = self.charge(now, from, bytes)
        {
            self.handle_disconnect(now, visit, Some(refusal));
        }
    }

    pub(crate) fn handle_disconnect(&mut self, now: Millis, visit: Visit, why: Option<Refusal>) {
        if let Some(index) = self.visitor(visit) {
            self.hold(now, index, why);
            self.settle(now);
        }
    }

    pub(crate) fn handle_tick(&mut self, now: Millis) {
        let (idle_ms, hold_ms) = (self.limits.idle_timeout_ms, self.limits.hold_ms);
        while let Some(index) = self.find(|member| member.is_silent_for(now, idle_ms)) {
            self.hold(now, index, Some(Refusal::Silent));
        }
        while let Some(index) = self.find(|member| member.is_away_for(now, hold_ms)) {
            self.remove(now, index, LeftReason::TimedOut);
        }
        self.settle(now);
    }

    pub(crate) fn shut_down(&mut self, why: Refusal) {
        for member in &mut self.members {
            member.close(Some(why));
        }
    }

    pub(crate) fn empty_since(&self) -> Option<Millis> {
        self.members.is_empty().then_some(self.emptied_at)
    }

    pub(crate) fn listing(&self) -> Option<Listing> {
        self.is_listed().then(|| Listing {
            room: self.code,
            settings: self.settings.clone(),
            members: self.members.len(),
        })
    }

    pub(crate) fn add_to(&self, stats: &mut Stats) {
        let connected = self.members.iter().filter(|m| m.is_connected()).count();
        stats.connected_members += connected;
        stats.away_members += self.members.len() - connected;
        stats.empty_rooms += usize::from(self.members.is_empty());
        stats.occupied_rooms += usize::from(!self.members.is_empty());
        stats.traffic += self.traffic;
    }

    fn is_listed(&self) -> bool {
        self.settings.public && self.members.iter().any(Member::is_connected)
    }

    fn act(&mut self, now: Millis, from: usize, message: ToRelay) -> Result<(), Refusal> {
        let id = self.members[from].id;
        let leads = self.leader == Some(id);
        match message {
            ToRelay::ToAll(data) => self.send(&ToClient::From(id, data), |to| to != id),
            ToRelay::ToHost(data) => self.forward(id, self.hosting.host, data),
            ToRelay::To(target, data) => self.forward(id, Some(target), data),
            ToRelay::Ping(number) => self.send(&ToClient::Pong(number), |to| to == id),
            ToRelay::Fitness(fitness) => self.members[from].fitness = fitness,
            ToRelay::Profile { name, avatar } => {
                self.members[from].set_profile(name, avatar);
                self.announce(from);
            }
            ToRelay::Leave => self.remove(now, from, LeftReason::Left),
            ToRelay::Configure(settings) if leads => self.configure(settings),
            ToRelay::Kick(target) if leads && target != id => self.kick(now, target),
            ToRelay::Promote(target) if leads => self.promote(target),
            ToRelay::Configure(_) | ToRelay::Kick(_) | ToRelay::Promote(_) => {}
            ToRelay::Hello(_) => return Err(Refusal::SecondHello),
        }
        Ok(())
    }

    fn charge(&mut self, now: Millis, index: usize, bytes: usize) -> Result<(), Refusal> {
        let member = &mut self.members[index];
        let hosts = self.hosting.host == Some(member.id);
        member.charge(now, bytes, hosts, &self.limits)
    }

    fn settle(&mut self, now: Millis) {
        loop {
            self.review_host(now);
            self.review_leader(now);
            match self.find(|member| member.is_backlogged()) {
                Some(index) => self.hold(now, index, Some(Refusal::TooSlow)),
                None => return,
            }
        }
    }

    /// Ends a member's connection and keeps its place.
    fn hold(&mut self, now: Millis, index: usize, refusal: Option<Refusal>) {
        self.members[index].close(refusal);
        self.members[index].seen_at = now;
        self.announce(index);
    }

    fn remove(&mut self, now: Millis, index: usize, reason: LeftReason) {
        let mut member = self.members.remove(index);
        member.close((reason == LeftReason::Kicked).then_some(Refusal::Kicked));
        let id = member.id;
        self.broadcast(&ToClient::Left { id, reason });
        if self.members.is_empty() {
            self.members.shrink_to_fit();
            self.settings.locked = false;
            self.emptied_at = now;
        }
    }

    /// Tells the others how a member now stands.
    fn announce(&mut self, index: usize) {
        let member = self.members[index].describe();
        let id = member.id;
        self.send(&ToClient::Member(member), |to| to != id);
    }

    fn forward(&mut self, from: MemberId, target: Option<MemberId>, data: Vec<u8>) {
        let is_target = |to| to != from && Some(to) == target;
        self.send(&ToClient::From(from, data), is_target);
    }

    fn broadcast(&mut self, message: &ToClient) {
        self.send(message, |_| true);
    }

    fn send(&mut self, message: &ToClient, is_recipient: impl Fn(MemberId) -> bool) {
        let bytes = message.encode();
        for member in &mut self.members {
            if is_recipient(member.id) && member.send(&bytes) {
                self.traffic.messages_out += 1;
                self.traffic.bytes_out += bytes.len() as u64;
            }
        }
    }

    fn find(&self, test: impl Fn(&Member<O>) -> bool) -> Option<usize> {
        self.members.iter().position(test)
    }

    fn index_of(&self, id: MemberId) -> Option<usize> {
        self.find(|member| member.id == id)
    }

    fn visitor(&self, visit: Visit) -> Option<usize> {
        self.find(|member| member.visit() == Some(visit))
    }
}
