//! Finds and fetches the best state in the room, for a host that may not hold it.

use parlor_wire::MemberId;

use crate::Millis;
use crate::party::Claim;

/// A member that doesn't deliver within this time is passed over.
const FETCH_MS: Millis = 1000.0;

#[derive(Default)]
pub(super) struct Search {
    /// One for each member of the room who has asked.
    answers: Vec<Answer>,
    fetching: Option<(MemberId, Millis)>,
}

struct Answer {
    member: MemberId,
    claim: Option<Claim>,
    has_failed: bool,
}

pub(super) enum Step {
    Fetch(MemberId),
    Wait,
    /// Nobody has anything better.
    Done,
}

impl Search {
    pub(super) fn handle_claim(&mut self, member: MemberId, claim: Option<Claim>) {
        match self
            .answers
            .iter_mut()
            .find(|answer| answer.member == member)
        {
            Some(answer) => answer.claim = claim,
            None => self.answers.push(Answer {
                member,
                claim,
                has_failed: false,
            }),
        }
    }

    pub(super) fn forget(&mut self, member: MemberId) {
        self.answers.retain(|answer| answer.member != member);
        self.fetching.take_if(|(from, _)| *from == member);
    }

    /// Gives those who failed to deliver another chance, if they claim again.
    pub(super) fn forgive(&mut self) {
        self.answers.retain(|answer| !answer.has_failed);
    }

    pub(super) fn has_heard(&self, member: MemberId) -> bool {
        self.answers.iter().any(|answer| answer.member == member)
    }

    /// What this member has promised, if it is being fetched from.
    pub(super) fn promise_of(&self, member: MemberId) -> Option<Claim> {
        self.fetching.filter(|(from, _)| *from == member)?;
        self.answers
            .iter()
            .find(|answer| answer.member == member)?
            .claim
    }

    /// What to do about the best of the claims that are `wanted`.
    pub(super) fn poll(&mut self, now: Millis, wanted: impl Fn(Claim) -> bool) -> Step {
        if let Some((late, _)) = self.fetching.take_if(|(_, deadline)| now > *deadline) {
            self.answers
                .iter_mut()
                .for_each(|answer| answer.has_failed |= answer.member == late);
        }
        if self.fetching.is_some() {
            return Step::Wait;
        }
        let offered = self.answers.iter().filter(|answer| !answer.has_failed);
        let claims = offered.filter_map(|answer| {
            Some((answer.claim.filter(|&claim| wanted(claim))?, answer.member))
        });
        let Some((_, member)) = claims.max_by_key(|(claim, _)| claim.rank()) else {
            return Step::Done;
        };
        self.fetching = Some((member, now + FETCH_MS));
        Step::Fetch(member)
    }
}
