//! What must hold at every moment, whatever goes wrong.

use std::collections::{HashMap, VecDeque};

use parlor_netcode::probe::{self, Lineage};
use parlor_netcode::{Tick, Trouble};
use parlor_wire::ErrorCode;

use crate::tab::Tab;

/// A minute of ticks, which is longer than any fault holds a member back.
const REMEMBERED: usize = 3600;

/// A tick of a term, and the party's generator once a fault has been planted in someone's.
type Moment = (Lineage, Tick, Option<u64>);

#[derive(Default)]
pub(crate) struct Referee {
    hashes: HashMap<Moment, u64>,
    order: VecDeque<Moment>,
    /// A member's state has been corrupted, so some desyncs are right.
    pub(crate) expects_desyncs: bool,
    /// A host has been made to lie, so only the limits hold.
    pub(crate) expects_lies: bool,
}

impl Referee {
    /// Looks at a tab after its frame.
    pub(crate) fn watch(&mut self, index: usize, tab: &Tab) {
        let (Some(page), Some(party)) = (&tab.page, tab.party()) else {
            return;
        };
        let (stats, insides) = (page.stats(), tab.insides());
        let members = tab.room().map_or(0, |room| room.members.len());
        assert!(
            insides.queued_actions <= members * probe::MAX_QUEUED_ACTIONS,
            "tab {index} holds {} unconfirmed actions",
            insides.queued_actions
        );
        assert!(
            stats.predicted_tick <= stats.confirmed_tick + probe::MAX_PREDICTED_TICKS,
            "tab {index} predicts too far: {stats:?}"
        );
        if let (Some(Trouble::Refused(code, why)), None) = (page.trouble(), &tab.mischief) {
            use ErrorCode::{BadMessage, TooFast, TooLarge};
            assert!(
                !matches!(code, BadMessage | TooFast | TooLarge),
                "the relay refused tab {index}: {why}"
            );
        }
        if self.expects_lies {
            return;
        }
        assert!(
            self.expects_desyncs || stats.desyncs == 0,
            "tab {index} desynced at tick {}",
            party.tick()
        );
        assert!(
            insides.gaps == 0,
            "tab {index} followed its host, and still lost its place in the log at tick {}",
            party.tick()
        );
        let marker = self.expects_desyncs.then(|| probe::generator(party));
        let moment = (probe::lineage(party), party.tick(), marker);
        let hash = probe::hash(party);
        match self.hashes.insert(moment, hash) {
            Some(known) => assert!(
                known == hash,
                "tab {index} confirmed another history of one term at tick {}",
                party.tick()
            ),
            None => self.order.push_back(moment),
        }
        if self.order.len() > REMEMBERED
            && let Some(oldest) = self.order.pop_front()
        {
            self.hashes.remove(&oldest);
        }
    }
}
