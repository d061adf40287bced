//! This member's copy of the party through time: what is confirmed, what is expected, and what is
//! remembered. It is the same whether the member hosts or follows.

use std::collections::VecDeque;

use parlor_wire::MemberId;

use crate::cues::CueFilter;
use crate::log::{Action, Entry, Seq};
use crate::party::Party;
use crate::prediction::Prediction;
use crate::queues::Queues;
use crate::replay::Recorder;
use crate::{Tick, View};

/// Twice a second finds a difference quickly, and hashing costs next to nothing.
pub(crate) const CHECKPOINT_TICKS: Tick = 30;

/// Ten seconds' worth, so that members who are asked at different times have some in common.
const KEPT_CHECKPOINTS: usize = 20;

/// This member's own hash of the party at a confirmed tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// A multiple of 30.
    pub tick: Tick,
    /// The hash of the serialised party, game included.
    pub hash: u64,
}

#[derive(Default)]
pub(crate) struct Timeline {
    confirmed: Option<Party>,
    prediction: Option<Prediction>,
    queues: Queues,
    cues: CueFilter,
    pub(crate) checkpoints: VecDeque<Checkpoint>,
    pub(crate) recorder: Recorder,
}

impl Timeline {
    pub(crate) fn party(&self) -> Option<&Party> {
        self.confirmed.as_ref()
    }

    pub(crate) fn tick(&self) -> Tick {
        self.party().map_or(0, Party::tick)
    }

    /// Carries on from a state that didn't come about here.
    pub(crate) fn adopt(&mut self, party: Party) {
        self.checkpoints.clear();
        self.queues.prune(&party);
        self.recorder.handle_jump(&party);
        self.confirmed = Some(party);
        self.outdate();
    }

    /// Applies the next tick. Returns the hash if it is a checkpoint.
    pub(crate) fn confirm(&mut self, entries: &[Entry]) -> Option<u64> {
        self.outdate();
        let party = self.confirmed.as_mut()?;
        let cues = party.advance(entries);
        self.cues.handle_confirmed(party.tick(), cues);
        self.queues.prune(party);
        self.recorder.handle_tick(entries, party);
        if !party.tick().is_multiple_of(CHECKPOINT_TICKS) {
            return None;
        }
        if self.checkpoints.len() == KEPT_CHECKPOINTS {
            self.checkpoints.pop_front();
        }
        let hash = party.hash();
        self.checkpoints.push_back(Checkpoint {
            tick: party.tick(),
            hash,
        });
        Some(hash)
    }

    /// Notes a member's unconfirmed actions. False if they are refused.
    pub(crate) fn expect(
        &mut self,
        member: MemberId,
        first: Seq,
        actions: &[(Tick, Action)],
    ) -> bool {
        self.outdate();
        self.queues
            .accept(self.confirmed.as_ref(), member, first, actions)
    }

    /// Forgets what one member was expected to do. It will say so again if it still means to.
    pub(crate) fn forget(&mut self, member: MemberId) {
        self.queues.forget(member);
        self.outdate();
    }

    pub(crate) fn forget_all(&mut self) {
        self.queues = Queues::default();
        self.outdate();
    }

    /// The actions for the next tick.
    pub(crate) fn due(&self, leader: MemberId) -> Vec<Entry> {
        self.party()
            .map(|party| self.queues.due(party, leader))
            .unwrap_or_default()
    }

    /// Drops the cues that nobody was looking at.
    pub(crate) fn skip_cues(&mut self) {
        self.cues.take();
    }

    /// The round at `clock`. Prediction runs only here, so a hidden tab never pays for it.
    pub(crate) fn view(&mut self, clock: f64, leader: MemberId) -> Option<View<'_>> {
        let confirmed = self
            .confirmed
            .as_ref()
            .filter(|party| party.world().is_some())?;
        let prediction = self
            .prediction
            .get_or_insert_with(|| Prediction::new(confirmed));
        let due = |party: &Party| self.queues.due(party, leader);
        let jumps = prediction.run_to(clock as Tick + 1, confirmed, due, &mut self.cues);
        let (previous, blend) = (prediction.previous.as_ref(), clock.fract() as f32);
        let view = View::new(confirmed, previous, &prediction.party, blend)?;
        Some(view.with(self.cues.take(), jumps))
    }

    fn outdate(&mut self) {
        if let Some(prediction) = &mut self.prediction {
            prediction.is_outdated = true;
        }
    }
}

#[cfg(feature = "probe")]
impl Timeline {
    pub(crate) fn party_mut(&mut self) -> Option<&mut Party> {
        self.confirmed.as_mut()
    }

    pub(crate) fn queued_actions(&self) -> usize {
        self.queues.len()
    }
}
