//! Players in one room, each with a browser and a network of their own.

use std::{collections::BTreeMap, ops::Deref, time::Duration};

use crate::{Browser, Engine, Proxy, Relay, Status, wait_for, wait_within};

/// Longer than the longest round, with a draw or two.
const MATCH_TIMEOUT: Duration = Duration::from_secs(420);

/// A second and a half of play, which holds three checkpoints.
const AGREEMENT_TICKS: u64 = 90;

/// A browser, and the network between it and the relay.
pub struct Player {
    browser: Browser,
    /// Faults here touch this player only.
    pub network: Proxy,
    /// The page's URL on that network. Where the engine allows, it is not a secure context.
    pub url: String,
}

/// A room, and those who have come to it.
pub struct Party {
    /// The first created the room.
    pub players: Vec<Player>,
    /// The room's code.
    pub code: String,
}

impl Player {
    /// Starts a browser that has not opened the page yet.
    pub fn new(engine: Engine, relay: &Relay) -> Self {
        let network = Proxy::to(relay.address());
        let url = match engine {
            Engine::WebKit => network.url(),
            _ => format!("http://parlor.test:{}/", network.address().port()),
        };
        Self {
            browser: Browser::start(engine),
            network,
            url,
        }
    }

    /// Starts Chromium for a page that is served by something in front of `relay`.
    pub fn at(relay: &Relay, url: String) -> Self {
        Self {
            url,
            ..Self::new(Engine::Chromium, relay)
        }
    }

    /// Starts Chromium as a phone, held upright.
    pub fn phone(relay: &Relay) -> Self {
        let phone = Self::new(Engine::Chromium, relay);
        phone.set_screen(360, 740, 1.0, true);
        phone
    }

    /// Opens an invitation, and waits to be let in.
    pub fn join(&self, code: &str) -> Status {
        self.open(&format!("{}#{code}", self.url));
        self.wait_until("the room", |status| {
            status.connection == "online" && status.phase != "menu"
        })
    }
}

impl Deref for Player {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}

impl Party {
    /// The first player creates a room for `game`, and the others follow the link to its lobby.
    pub fn in_lobby(game: &str, players: impl Into<Vec<Player>>) -> Self {
        let players = players.into();
        let leader = &players[0];
        leader.open(&leader.url);
        leader.click("radio", game);
        leader.press("Create room");
        let code = leader
            .wait_for_phase("lobby")
            .room
            .expect("a lobby has a code");
        for guest in &players[1..] {
            guest.join(&code);
        }
        Self { players, code }
    }

    /// The first player is a television at 720p, which opens a room as a big screen. The phones join
    /// in order, so the first of them leads.
    pub fn at_big_screen(relay: &Relay, phones: impl IntoIterator<Item = Player>) -> Self {
        let screen = Player::new(Engine::Chromium, relay);
        screen.set_screen(1280, 720, 1.0, false);
        screen.open(&screen.url);
        screen.press("Big screen");
        let code = screen
            .wait_for_phase("lobby")
            .room
            .expect("a lobby has a code");
        let players = Vec::from_iter([screen].into_iter().chain(phones));
        for phone in &players[1..] {
            phone.join(&code);
        }
        Self { players, code }
    }

    /// Three people in Chromium and a bot, in a match that lasts for minutes. It is Bomber, where
    /// those who touch no key stay in the round.
    pub fn in_a_long_match(relay: &Relay) -> Self {
        let party = Self::in_lobby(
            "Bomber",
            [(); 3].map(|()| Player::new(Engine::Chromium, relay)),
        );
        party.start_a_long_match();
        party
    }

    /// Starts the longest match there is, with one bot, and waits until it is under way.
    pub fn start_a_long_match(&self) {
        self.players[0].select("#rounds option:last-child").click();
        self.start_with_bots(1);
        wait_for_agreement(&self.everyone());
    }

    /// The leader adds bots, the others get ready, and the match starts.
    pub fn start_with_bots(&self, bots: usize) {
        (0..bots).for_each(|_| self.players[0].press("Add bot"));
        self.players[1..]
            .iter()
            .for_each(|guest| guest.press("Ready"));
        self.players[0].press("Start");
        self.players
            .iter()
            .for_each(|player| drop(player.wait_for_phase("playing")));
    }

    /// Plays a match of one round against a bot, with everyone at the keys, and checks each
    /// checkpoint on the way to the results. Returns their hashes by tick.
    pub fn play_a_short_match(&self) -> BTreeMap<u64, String> {
        let leader = &self.players[0];
        if leader.run("return !document.querySelector('#rounds').hidden") == true {
            leader.select("#rounds option:first-child").click();
        }
        self.start_with_bots(1);
        let mut checkpoint_log = CheckpointLog::default();
        let mut keys = "\u{e012}\u{e013} \u{e014}\u{e015}".chars().cycle();
        wait_within(MATCH_TIMEOUT, "the results", || {
            let mut over = true;
            let mut statuses = Vec::from_iter(self.players.iter().map(|player| player.status()));
            keep_accepted_checkpoints(&mut statuses);
            for (index, (player, status)) in self.players.iter().zip(&statuses).enumerate() {
                checkpoint_log.record(index, status);
                if status.phase == "playing" {
                    over = false;
                    player.tap_keys(&keys.next()?.to_string());
                }
            }
            over.then_some(())
        });
        assert!(
            checkpoint_log.agreed_by(self.players.len()) >= 5,
            "too few hashes were compared: {checkpoint_log:?}"
        );
        self.players
            .iter()
            .for_each(|player| drop(player.wait_for_phase("results")));
        let checkpoints = checkpoint_log.0.into_iter();
        checkpoints.map(|(tick, (hash, _))| (tick, hash)).collect()
    }

    /// Every player.
    pub fn everyone(&self) -> Vec<&Player> {
        self.players.iter().collect()
    }

    /// Whoever hosts now, and the others.
    pub fn host_and_guests(&self) -> (&Player, Vec<&Player>) {
        let host = wait_for("a host", || {
            self.players
                .iter()
                .position(|player| player.status().is_host())
        });
        let mut guests = self.everyone();
        (guests.remove(host), guests)
    }
}

/// Waits until these players are connected and have played on together, with equal hashes.
#[track_caller]
pub fn wait_for_agreement(players: &[&Player]) {
    let from = players
        .iter()
        .map(|player| player.status().confirmed_tick)
        .max()
        .unwrap();
    let mut checkpoint_log = CheckpointLog::default();
    wait_for("the match to go on for everyone", || {
        let mut settled = true;
        for (index, player) in players.iter().enumerate() {
            let mut status = player.status();
            status.checkpoints.retain(|(tick, _)| *tick > from);
            // A host that was cut off may hold ticks that nobody accepted, until it is back.
            if status.connection == "online" && status.phase == "playing" {
                checkpoint_log.record(index, &status);
            } else {
                settled = false;
            }
            settled &= status.confirmed_tick >= from + AGREEMENT_TICKS;
        }
        (settled && checkpoint_log.agreed_by(players.len()) >= 2).then_some(())
    });
}

/// A host that stalls is replaced, and until it hears of that it holds ticks that nobody accepted.
fn keep_accepted_checkpoints(statuses: &mut [Status]) {
    let has_one_host = statuses.iter().all(|it| it.host == statuses[0].host);
    let reached_by_all = statuses.iter().map(|it| it.confirmed_tick).min();
    for host in statuses.iter_mut().filter(|it| it.is_host()) {
        host.checkpoints
            .retain(|(tick, _)| has_one_host && Some(*tick) <= reached_by_all);
    }
}

/// Each checkpoint's hash, and a bit for each player who has reported it.
#[derive(Debug, Default)]
struct CheckpointLog(BTreeMap<u64, (String, u32)>);

impl CheckpointLog {
    #[track_caller]
    fn record(&mut self, player: usize, status: &Status) {
        assert_eq!(status.desyncs, 0, "player {player} fell out of step");
        for (tick, hash) in &status.checkpoints {
            let (first, reporters) = self.0.entry(*tick).or_insert((hash.clone(), 0));
            assert_eq!(first, hash, "player {player} differs at tick {tick}");
            *reporters |= 1 << player;
        }
    }

    fn agreed_by(&self, players: usize) -> usize {
        self.0
            .values()
            .filter(|(_, reporters)| reporters.count_ones() as usize == players)
            .count()
    }
}
