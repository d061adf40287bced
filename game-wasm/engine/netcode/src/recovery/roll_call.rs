//! A host's record of which state each member holds, and of fetching the best.

use std::cmp::Reverse;

use parlor_wire::{Member, MemberId, ToRelay, limits::IDLE_TIMEOUT_MS};

use super::Entry;
use crate::context::Context;
use crate::history::Claim;
use crate::message::{HostMessage, PeerMessage};
use crate::{Millis, Room};

/// How long a host that holds a state, or is a newcomer, waits to hear of better ones. It calls this
/// often, too.
const ANSWER_MS: Millis = 500.0;

/// A member that doesn't deliver within this time gives way to the others.
const FETCH_MS: Millis = 1000.0;

/// By now the relay has marked a frozen page as away, so one that is still connected and hasn't
/// answered is no page of ours.
const CONNECTED_PATIENCE_MS: Millis = IDLE_TIMEOUT_MS as Millis + 2000.0;

pub(super) struct RollCall {
    started_at: Millis,
    called_at: Millis,
    /// When one of those who haven't answered was last away.
    missed_at: Millis,
    /// One for each member of the room who has asked.
    answers: Vec<Answer>,
    /// From whom, and since when.
    fetching: Option<(MemberId, Millis)>,
}

struct Answer {
    member: MemberId,
    is_same_build: bool,
    /// Taken when it is fetched. A member that still holds it says so again.
    claim: Option<Claim>,
    fetches: u32,
}

impl RollCall {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            started_at: now,
            called_at: Millis::MIN,
            missed_at: now,
            answers: Vec::new(),
            fetching: None,
        }
    }

    pub(super) fn handle_answer(
        &mut self,
        member: MemberId,
        is_same_build: bool,
        claim: Option<Claim>,
    ) {
        let fetches = self.answer(member).map_or(0, |answer| answer.fetches);
        self.answers.retain(|answer| answer.member != member);
        self.answers.push(Answer {
            member,
            is_same_build,
            claim,
            fetches,
        });
    }

    /// Whether an offer from this member was fetched. One that is late still counts.
    pub(super) fn expects_offer(&self, member: MemberId) -> bool {
        self.answer(member).is_some_and(|it| it.fetches > 0)
    }

    pub(super) fn handle_offer(&mut self, member: MemberId) {
        self.fetching.take_if(|(from, _)| *from == member);
        for answer in self.answers.iter_mut().filter(|it| it.member == member) {
            answer.claim = None;
        }
    }

    pub(super) fn forget(&mut self, member: MemberId) {
        self.answers.retain(|answer| answer.member != member);
        self.fetching.take_if(|(from, _)| *from == member);
    }

    /// Those who have answered, and can play this build.
    pub(super) fn present(&self) -> impl Iterator<Item = MemberId> {
        let answers = self.answers.iter().filter(|answer| answer.is_same_build);
        answers.map(|answer| answer.member)
    }

    /// Whether to stop looking for a state that is more advanced than `own`. A host that has none
    /// waits for everyone who could have one, unless it is a newcomer.
    pub(super) fn is_over(&mut self, own: Option<Claim>, entry: Entry, context: &Context) -> bool {
        let Context { now, room, .. } = *context;
        if self.unanswered(room).any(|member| member.away) {
            self.missed_at = now;
        }
        let deadline = match own.is_some() || entry == Entry::Newcomer {
            true => self.started_at + ANSWER_MS,
            false => self.missed_at + CONNECTED_PATIENCE_MS,
        };
        // A first fetch is waited for, so that a false claim can't hold the room up for good.
        let is_pending = |answer: &Answer| match self.fetching_from(now) {
            Some(member) if member == answer.member => answer.fetches == 1,
            _ => answer.fetches == 0 && answer.claim > own,
        };
        (now >= deadline || self.unanswered(room).next().is_none())
            && !self.answers.iter().any(is_pending)
    }

    /// Whether this member has had time to answer, and hasn't.
    pub(super) fn is_overdue(&self, member: MemberId) -> bool {
        self.called_at >= self.started_at + ANSWER_MS && self.answer(member).is_none()
    }

    /// Asks everyone what they hold. Saying it again shows them that this host is still at work.
    pub(super) fn poll_call(&mut self, context: &Context) -> Option<ToRelay> {
        (context.now >= self.called_at + ANSWER_MS).then(|| {
            self.called_at = context.now;
            PeerMessage::from_host(context.room, HostMessage::RollCall).to_all()
        })
    }

    /// Whom to fetch from now: the best of the claims that are `wanted`, one at a time. A member
    /// that has failed to deliver comes after the others.
    pub(super) fn best_claim(
        &self,
        now: Millis,
        wanted: impl Fn(Claim) -> bool,
    ) -> Option<MemberId> {
        let answers = self.answers.iter();
        let candidates = answers.filter(|answer| answer.claim.is_some_and(&wanted));
        let best = candidates.max_by_key(|answer| (Reverse(answer.fetches), answer.claim))?;
        self.fetching_from(now).is_none().then_some(best.member)
    }

    pub(super) fn fetch(&mut self, member: MemberId, context: &Context) -> ToRelay {
        for answer in self.answers.iter_mut().filter(|it| it.member == member) {
            (answer.claim, answer.fetches) = (None, answer.fetches.saturating_add(1));
        }
        self.fetching = Some((member, context.now));
        PeerMessage::from_host(context.room, HostMessage::Fetch).to(member)
    }

    fn unanswered<'a>(&self, room: &'a Room) -> impl Iterator<Item = &'a Member> {
        let others = room.members.iter().filter(|member| member.id != room.you);
        others.filter(|member| self.answer(member.id).is_none())
    }

    fn answer(&self, member: MemberId) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.member == member)
    }

    fn fetching_from(&self, now: Millis) -> Option<MemberId> {
        let (member, since) = self.fetching?;
        (now - since <= FETCH_MS).then_some(member)
    }
}
