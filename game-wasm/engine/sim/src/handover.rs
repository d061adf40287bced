//! Records each change of host, with its cause. The cause is worked out from what the members have
//! told the relay and the rules in `docs/protocol.md`, so a relay that breaks those rules is caught.

use std::collections::HashMap;

use parlor_rooms::Millis;
use parlor_wire::{Fitness, HostCost, MemberId, ToClient, ToRelay};

use crate::tab::Tab;

/// How long a host keeps its role before a cheaper member may take it.
const MIN_TERM_MS: Millis = 5000;

/// How much cheaper that member must be, between rounds and during one.
const MARGIN_MS: u32 = 40;
const MARGIN_IN_ROUND_MS: u32 = 200;

/// Why the host's role moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The host had a game to load, and the match could not start without it.
    Loading,
    /// The successor is fitter to host: it is visible, is not on the fallback, or is a big screen.
    Fitter,
    /// The successor has a much better link or device.
    BetterPlaced,
    /// Anything else: the host left, went silent, lost its state or was reported by its guests.
    Failure,
}

/// One change of host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handover {
    /// When the relay decided it.
    pub at: Millis,
    /// The epoch that it began.
    pub epoch: u64,
    /// The tab that lost the role, unless that has been closed.
    pub from: Option<usize>,
    /// Why it did.
    pub cause: Cause,
}

/// What a member has told the relay on its latest connection.
#[derive(Clone, Copy, Default)]
struct Candidate {
    fitness: Fitness,
    cost: Option<HostCost>,
    is_screen: bool,
}

/// Watches the messages of one run of the relay.
#[derive(Default)]
pub(crate) struct HandoverLog {
    pub(crate) handovers: Vec<Handover>,
    /// By tab.
    candidates: HashMap<usize, Candidate>,
    epoch: u64,
    /// The host, and since when.
    host: Option<(MemberId, Millis)>,
}

impl HandoverLog {
    pub(crate) fn handle_received(&mut self, tab: usize, bytes: &[u8]) {
        let candidate = self.candidates.entry(tab).or_default();
        match ToRelay::decode(bytes) {
            Ok(ToRelay::Hello(hello)) => {
                *candidate = Candidate::default();
                candidate.is_screen = hello.screen;
            }
            Ok(ToRelay::Profile { screen, .. }) => candidate.is_screen = screen,
            Ok(ToRelay::Fitness(fitness)) => candidate.fitness = fitness,
            Ok(ToRelay::HostCost(cost)) => candidate.cost = Some(cost),
            _ => {}
        }
    }

    pub(crate) fn handle_sent(&mut self, now: Millis, bytes: &[u8], tabs: &[Tab]) {
        let (id, epoch) = match ToClient::decode(bytes) {
            Ok(ToClient::Host { id, epoch }) => (id, epoch),
            Ok(ToClient::Welcome(welcome)) => (welcome.host, welcome.epoch),
            _ => return,
        };
        if std::mem::replace(&mut self.epoch, epoch) != epoch
            && let Some((previous, since)) = self.host.replace((id, now))
        {
            let tab_of = |id| tabs.iter().position(|tab| tab.id() == Some(id));
            let candidate = |tab: Option<usize>| self.candidates.get(&tab?).copied();
            let from = tab_of(previous);
            let was_loading = from.is_some_and(|tab| tabs[tab].was_loading(now));
            let cause = match candidate(from).zip(candidate(tab_of(id))) {
                Some((host, successor)) => host.cause(successor, was_loading, now - since),
                None => Cause::Failure,
            };
            self.handovers.push(Handover {
                at: now,
                epoch,
                from,
                cause,
            });
        }
    }
}

impl Candidate {
    /// Why this host gave way to `successor`.
    fn cause(self, successor: Self, was_loading: bool, term_ms: Millis) -> Cause {
        let is_cheaper = self.cost.zip(successor.cost).is_some_and(|(own, other)| {
            let margin_ms = match own.in_round {
                true => MARGIN_IN_ROUND_MS,
                false => MARGIN_MS,
            };
            other.ms.saturating_add(margin_ms) < own.ms && term_ms >= MIN_TERM_MS
        });
        match self.fitness {
            _ if successor.rank() < self.rank() => Cause::Failure,
            Fitness::NoState if was_loading => Cause::Loading,
            Fitness::NoState => Cause::Failure,
            _ if successor.rank() > self.rank() => Cause::Fitter,
            _ if is_cheaper => Cause::BetterPlaced,
            _ => Cause::Failure,
        }
    }

    fn rank(self) -> (Fitness, bool) {
        let is_shown = self.is_screen && self.fitness == Fitness::Visible;
        (self.fitness, is_shown)
    }
}
