//! Keeps the public rooms' listings, and the open ones in order. Quick match visits only those that
//! it has to pass over.
//!
//! Rooms change without the directory's lock. Each notes its code in [`ChangedRooms`], and the
//! directory passes on their new listings before it reads anything here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use parlor_wire::{Code, Settings};

use crate::share::Share;
use crate::{Millis, lock};

/// Only so many of the rooms led from one address come ahead of other addresses' rooms:
/// this many that are open, and this many that aren't.
const FAVOURED_PER_ADDRESS: usize = 16;
/// Added to their ranks. It is more than any room's own.
const FAVOURED: u32 = 1 << 24;

/// A public room with someone connected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Its code.
    pub room: Code,
    /// Its settings.
    pub settings: Settings,
    /// How many places are taken or held.
    pub members: usize,
    /// How many people play on those members' devices.
    pub players: usize,
    /// Its host's build, if the host has named one.
    pub build: Option<String>,
    /// Higher comes first, in the list and in quick match. One more player adds at least 1.
    pub rank: u32,
}

impl Listing {
    /// A room that its creator is about to enter.
    pub fn of_new_room(room: Code, settings: Settings, build: Option<String>) -> Self {
        Self {
            room,
            settings,
            members: 1,
            players: 1,
            build,
            rank: FAVOURED + Self::rank(1, 1),
        }
    }

    /// One address can bring any number of players, so addresses count first.
    pub(crate) fn rank(addresses: usize, players: usize) -> u32 {
        (addresses << 12 | players) as u32
    }

    /// Whether it is neither locked nor full.
    pub fn is_open(&self) -> bool {
        !self.settings.locked && self.players < self.settings.capacity.into()
    }

    /// A room is offered to those who name its build, and to those who name none.
    fn offers(&self) -> impl Iterator<Item = (Wanted, (Reverse<u32>, Code))> {
        let builds = [None].into_iter().chain(self.build.clone().map(Some));
        builds.filter(|_| self.is_open()).map(|build| {
            let wanted = (self.settings.game.clone(), build);
            (wanted, (Reverse(self.rank), self.room))
        })
    }
}

/// A game, and perhaps a build.
type Wanted = (String, Option<String>);

/// The rooms whose listings may be out of date.
#[derive(Clone, Default)]
pub(crate) struct ChangedRooms(Arc<Mutex<BTreeSet<Code>>>);

impl ChangedRooms {
    pub(crate) fn insert(&self, code: Code) {
        lock(&self.0).insert(code);
    }

    pub(crate) fn take(&self) -> BTreeSet<Code> {
        std::mem::take(&mut lock(&self.0))
    }
}

#[derive(Default)]
pub(crate) struct PublicRooms {
    /// Each with its leader's share.
    listed: BTreeMap<Code, (Listing, Share)>,
    open: BTreeMap<Wanted, BTreeSet<(Reverse<u32>, Code)>>,
}

impl PublicRooms {
    pub(crate) fn update(&mut self, code: Code, listed: Option<(Listing, Share)>) {
        let old = self.listed.remove(&code);
        for (wanted, offer) in old.iter().flat_map(|(listing, _)| listing.offers()) {
            let offers = self.open.entry(wanted.clone()).or_default();
            if offers.remove(&offer) && offers.is_empty() {
                self.open.remove(&wanted);
            }
        }
        for (wanted, offer) in listed.iter().flat_map(|(listing, _)| listing.offers()) {
            self.open.entry(wanted).or_default().insert(offer);
        }
        self.listed.extend(listed.map(|listed| (code, listed)));
    }

    /// The rooms that have a vacancy, best first.
    pub(crate) fn open(&self, wanted: &Wanted) -> impl Iterator<Item = Code> {
        let offers = self.open.get(wanted).into_iter().flatten();
        offers.map(|&(_, code)| code)
    }

    /// All of them, best first. An address's rooms go behind the rest if it has many, and while
    /// it has had its share of strangers.
    pub(crate) fn ranked(&self, now: Millis) -> Vec<Listing> {
        let mut listed = Vec::from_iter(self.listed.values());
        listed.sort_by_key(|(listing, _)| Reverse(listing.rank));
        let mut counts = BTreeMap::<_, usize>::new();
        let mut ranked = Vec::from_iter(listed.into_iter().map(|(listing, leader)| {
            let count = counts
                .entry((leader.address(), listing.is_open()))
                .or_default();
            *count += 1;
            let is_among_best = *count <= FAVOURED_PER_ADDRESS || leader.address().is_none();
            let is_favoured = is_among_best && !leader.has_had_its_strangers(now);
            let rank = listing.rank + FAVOURED * u32::from(is_favoured);
            let listing = listing.clone();
            Listing { rank, ..listing }
        }));
        ranked.sort_by_key(|listing| Reverse(listing.rank));
        ranked
    }
}
