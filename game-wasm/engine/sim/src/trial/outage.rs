//! The second half of a trial. Some members sleep while the others play on and the leader runs the
//! room. Then everyone is cut off, and they return in any order.

use parlor_netcode::{Room, Trouble};
use parlor_rooms::Millis;
use parlor_wire::{ErrorCode, MemberId, Settings};

use super::fault::any_link;
use super::{DEADLINE_MS, Trial};
use crate::sim::Sim;

/// With the time that it takes to return: several rounds of most games, and too little for a
/// sleeper's place to be freed.
const MAX_SLEEP_MS: Millis = 55_000;

/// Long enough for everyone who is awake to hear of a change to the room.
const HEARD_MS: Millis = 1500;

/// Networks return within this time of each other, so that every restore can count.
const RETURN_SPREAD_MS: u32 = 5000;

/// Or within this time, in which those who are first play on and a second history grows.
const WIDE_RETURN_SPREAD_MS: u32 = 35_000;

impl Trial<'_> {
    pub(super) fn run_outage(&mut self) {
        let mut awake = self.members();
        for tab in (0..self.sim.tabs.len()).filter(|tab| !awake.contains(tab)) {
            self.sim.leave(tab);
        }
        let is_wide = self.sim.rng.chance(15);
        let spread_ms = if is_wide {
            WIDE_RETURN_SPREAD_MS
        } else {
            RETURN_SPREAD_MS
        };
        // It stays awake and keeps its page, so the latest state and room are never lost.
        let holder = awake[self.sim.rng.below(awake.len() as u32) as usize];
        let sleepers: Vec<_> = awake
            .extract_if(.., |tab| *tab != holder && self.sim.rng.chance(35))
            .collect();
        sleepers.iter().for_each(|&tab| self.sim.sleep(tab));
        self.note(format!("{sleepers:?} sleep, and {holder} holds the match"));

        if !sleepers.is_empty() {
            self.play_rounds(holder, MAX_SLEEP_MS - Millis::from(spread_ms));
        }
        if !is_wide {
            self.run_room(holder, &awake);
        }
        let before = self.room(holder).clone();
        let leads = |&tab: &usize| !sleepers.contains(&tab) && self.id(tab) == before.leader;
        let is_leader_awake = self.members().iter().any(leads);
        let rounds = self.sim.tabs[holder].internals().claim.finished_rounds;

        self.cut_off_and_return(holder, spread_ms);
        self.converge();
        self.check_calm();

        let log = format!("\n{}{}", self.log, self.sim.describe());
        for tab in self.members() {
            let (after, progress) = (self.room(tab), self.sim.party(tab).progress());
            assert!(progress.finished_rounds >= rounds, "rounds are lost{log}");
            // The lead passes on from a big screen, and from a leader who is away for long.
            let is_screen = before.member(before.leader).is_some_and(|it| it.screen);
            let may_pass = is_screen || !is_leader_awake || is_wide;
            assert!(
                may_pass || after.leader == before.leader,
                "the leader has changed{log}"
            );
            let mut expected = before.settings.clone();
            // A cup moves on from game to game.
            if self.sim.party(tab).cup().is_some() {
                expected.game.clone_from(&after.settings.game);
            }
            assert!(after.settings == expected, "the lock has changed{log}");
        }
        if let Some(tab) = self.kicked {
            let trouble = self.sim.page(tab).trouble();
            let is_out = matches!(trouble, Some(Trouble::Refused(ErrorCode::Kicked, _)));
            assert!(is_out, "tab {tab} was kicked, and is back{log}");
        }
    }

    /// Lets up to three rounds finish.
    fn play_rounds(&mut self, holder: usize, limit_ms: Millis) {
        let finished = |trial: &Self| trial.sim.party(holder).progress().finished_rounds;
        let (first, until) = (finished(self), self.sim.now + limit_ms);
        let wanted = self.sim.rng.below(4);
        while finished(self) < first + wanted && self.sim.now < until {
            self.sim.run_for(100);
        }
        let missed = finished(self) - first;
        self.count(format!("outages after {missed} rounds slept through"), 1);
    }

    /// Someone may join, and the leader may kick, lock and pass the lead.
    fn run_room(&mut self, holder: usize, awake: &[usize]) {
        let mut awake = awake.to_vec();
        if self.sim.rng.chance(15) {
            let link = any_link(&mut self.sim.rng);
            let tab = self.sim.join(link);
            let is_in = |sim: &Sim| sim.tabs[tab].party().is_some();
            self.sim.run_until(DEADLINE_MS, "a newcomer", is_in);
            awake.push(tab);
        }
        let leader = self.room(holder).leader;
        // A page that has yet to hear that it leads offers none of this.
        let leads = |tab: &&usize| [self.id(**tab), self.room(**tab).leader] == [leader; 2];
        if let Some(&leader) = awake.iter().find(leads) {
            let is_kickable = |tab: &usize| ![holder, leader].contains(tab);
            let kickable: Vec<_> = self.members().into_iter().filter(is_kickable).collect();
            self.kicked = self.sim.rng.pick(&kickable).copied();
            self.kicked.take_if(|_| self.sim.rng.chance(50));
            if let Some(id) = self.kicked.map(|tab| self.id(tab)) {
                self.sim.page(leader).kick(id);
            }
            let settings = Settings {
                locked: self.sim.rng.chance(50),
                ..self.room(leader).settings.clone()
            };
            self.sim.page(leader).configure(settings);
            awake.retain(|&tab| Some(tab) != self.kicked);
            let heir = self.sim.rng.pick(&awake).copied().unwrap_or(leader);
            let (id, kicked) = (self.id(heir), self.kicked);
            self.sim.page(leader).promote(id);
            self.note(format!("{leader} kicks {kicked:?}, and {heir} leads"));
        }
        self.sim.run_for(HEARD_MS);
    }

    fn cut_off_and_return(&mut self, holder: usize, spread_ms: u32) {
        let rng = &mut self.sim.rng;
        let longest = [3000, 20_000, 120_000][rng.below(3) as usize];
        let (outage_ms, is_restart) = (Millis::from(rng.below(longest)), rng.chance(75));
        let tabs = self.members().into_iter().chain(self.kicked);
        let mut returns: Vec<_> = tabs
            .map(|tab| (outage_ms + Millis::from(self.sim.rng.below(spread_ms)), tab))
            .collect();
        returns.sort_unstable();
        self.note(format!("a restart: {is_restart}; back after {returns:?}"));
        let kind = if is_restart {
            "the relay"
        } else {
            "the network"
        };
        self.count(format!("outages of {kind} under {:3} s", longest / 1000), 1);

        let start = self.sim.now;
        for &(after_ms, tab) in &returns {
            self.sim.silence(tab, after_ms);
        }
        if is_restart {
            self.sim.kill_relay();
            self.sim.start_relay();
        }
        for (after_ms, tab) in returns {
            self.sim.run_for(start + after_ms - self.sim.now);
            self.start_without_the_others();
            let is_reloaded = tab != holder && self.sim.rng.chance(20);
            if is_reloaded || Some(tab) == self.kicked {
                self.note(format!("{tab} reloads"));
                self.sim.open_tab(tab);
            } else if self.sim.tabs[tab].is_frozen || self.sim.rng.chance(50) {
                self.sim.wake(tab);
            }
        }
    }

    /// Half of those who are asked to wait with no state don't.
    fn start_without_the_others(&mut self) {
        for tab in self.members() {
            let is_waiting = self.sim.page(tab).expected().next().is_some();
            if is_waiting && self.sim.rng.chance(50) {
                self.note(format!("{tab} stops waiting"));
                self.sim.stop_waiting(tab);
            }
        }
    }

    fn room(&self, tab: usize) -> &Room {
        self.sim.tabs[tab].room().expect("a member")
    }

    fn id(&self, tab: usize) -> MemberId {
        self.room(tab).you
    }
}
