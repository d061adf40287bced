//! What must hold of a room that nothing is disturbing: it runs at full rate for everyone, everyone
//! is heard, and the host changes only for a good reason.

use parlor_kit::TICKS_PER_SECOND;
use parlor_party::{Command, Tick};
use parlor_rooms::Millis;

use super::DEADLINE_MS;
use crate::handover::{Cause, Handover};
use crate::sim::Sim;

/// How long the room is watched.
const CALM_MS: Millis = 2000;

/// A host seals ticks on its frames, so at 30 frames a second its log is up to two behind its clock.
const SEALING_TICKS: Tick = 2;

/// A tick waits for a second one to be sent with, for the host's frame, and for the guest's.
const FRAMES_MS: Millis = 100;

/// Long enough on the worst link for the successor to hear of a handover and send the state.
const HANDOVER_MS: Millis = 1000;

impl Sim {
    /// Runs for a little over two seconds with `members` together, and returns the handovers in that
    /// time. If a slow download gets in the way, it waits for that and measures once more.
    ///
    /// # Errors
    ///
    /// What went wrong, if the room didn't run as it should without faults.
    pub fn run_calm(&mut self, members: &[usize]) -> Result<Vec<Handover>, String> {
        let (start, epoch) = (self.now, self.oldest_epoch(members));
        let was_loading = |sim: &Self, at| members.iter().any(|&tab| sim.tabs[tab].was_loading(at));
        let mut result = self.check_play(members);
        if result.is_err() && was_loading(self, start) {
            self.run_until(DEADLINE_MS, "the downloads", |sim| {
                !was_loading(sim, sim.now) && sim.is_together(members)
            });
            result = self.check_play(members);
        }
        let handovers = Vec::from_iter(self.handovers_since(epoch));
        match handovers.iter().find(|it| it.cause == Cause::Failure) {
            Some(handover) => Err(format!("the host changed for no good reason: {handover:?}")),
            None => result.map(|()| handovers),
        }
    }

    /// The room runs at full rate, everyone's actions reach the log, and nobody needs a snapshot.
    fn check_play(&mut self, members: &[usize]) -> Result<(), String> {
        let actions = |sim: &Self, tab: usize| {
            Some(sim.party(tab).people().find(sim.tabs[tab].id()?)?.actions)
        };
        let adoptions = |sim: &Self, tab: usize| sim.tabs[tab].internals().adoptions;
        let figures = |&tab: &usize| (actions(self, tab), adoptions(self, tab));
        let before: Vec<_> = members.iter().map(figures).collect();
        let epoch = self.oldest_epoch(members);
        for &tab in members {
            self.page(tab).command(Command::Ready(true));
        }

        self.check_rate(members)?;

        for (&tab, (old_actions, old_adoptions)) in members.iter().zip(before) {
            if actions(self, tab) <= old_actions {
                return Err(format!("tab {tab} is not heard"));
            }
            // A host that hands over takes the room's state, as its last ticks may not have counted.
            let terms_ended = self
                .handovers_since(epoch)
                .filter(|it| it.from == Some(tab));
            if adoptions(self, tab) > old_adoptions + terms_ended.count() as u64 {
                return Err(format!("tab {tab} needed a snapshot"));
            }
        }
        Ok(())
    }

    /// The log grows by 60 ticks a second, and each member has them all as soon as its link allows.
    fn check_rate(&mut self, members: &[usize]) -> Result<(), String> {
        let tick = |sim: &Self, tab: usize| sim.party(tab).tick();
        let latest = |sim: &Self| members.iter().map(|&tab| tick(sim, tab)).max().unwrap_or(0);
        let (start, first) = (self.now, latest(self));
        self.run_for(CALM_MS);
        // The log has no end to measure in the middle of a handover.
        while !self.is_together(members) && self.now < start + CALM_MS + HANDOVER_MS {
            self.run_for(1);
        }
        let (end, last) = (self.now, latest(self));

        let (ticks, wanted) = (
            last.saturating_sub(first),
            (end - start) * Tick::from(TICKS_PER_SECOND) / 1000,
        );
        if ticks + SEALING_TICKS < wanted {
            return Err(format!("the log grew by {ticks} ticks instead of {wanted}"));
        }

        let mut waiting = members.to_vec();
        while !waiting.is_empty() {
            let delay_ms = |tab: usize| self.tabs[tab].network.link.longest_delay_ms();
            let handover_end = self.handovers().last().map_or(0, |it| it.at + HANDOVER_MS);
            let sent_by = (end + self.host().map_or(0, delay_ms)).max(handover_end);
            waiting.retain(|&tab| tick(self, tab) < last);
            let is_late = |tab: &&usize| self.now > sent_by + delay_ms(**tab) + FRAMES_MS;
            if let Some(tab) = waiting.iter().find(is_late) {
                let late_ms = self.now - end;
                return Err(format!(
                    "tab {tab} is behind: it lacks tick {last} after {late_ms} ms"
                ));
            }
            self.run_for(1);
        }
        Ok(())
    }

    /// Some member has yet to hear of every handover after this.
    fn oldest_epoch(&self, members: &[usize]) -> u64 {
        let epochs = members.iter().map(|&tab| self.tabs[tab].epoch());
        epochs.min().unwrap_or(0)
    }

    fn handovers_since(&self, epoch: u64) -> impl Iterator<Item = Handover> {
        let handovers = self.handovers().iter().copied();
        handovers.filter(move |handover| handover.epoch > epoch)
    }
}
