//! Two Chromium players in Arena, each with a round trip of 80 ms to the relay: on UDP, and on the
//! WebSocket alone.

use std::{
    thread,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use parlor_tests::{Client, Engine, HelloBuilder, LossyLink, Party, Relay};
use parlor_wire::ToRelay;
use serde::Deserialize;

use crate::{percentile, report};

/// For the guest's clock to learn a change of link.
const SETTLE: Duration = Duration::from_secs(6);

const BLACKOUT: Duration = Duration::from_millis(100);
const BLACKOUT_EVERY: Duration = Duration::from_secs(3);

/// Presses or releases a key about eight times a second, and starts each next match.
const PLAY: &str = "
    let held;
    const key = (type, code) => document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
    (function play() {
        if (held) key('keyup', held);
        held = held ? null : ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'][Math.floor(Math.random() * 4)];
        if (held) key('keydown', held);
        setTimeout(play, 60 + 130 * Math.random());
    })();";

/// Notes each frame, after the page's own.
const WATCH: &str = "
    const frames = window.watched = [];
    (function look() {
        const { confirmed_tick, predicted_tick, inputs, late_inputs, phase } = parlor.status();
        frames.push({ at: Date.now(), confirmed_tick, predicted_tick, inputs, late_inputs, phase });
        if (window.watched === frames) requestAnimationFrame(look);
    })();";

#[derive(Deserialize)]
struct Frame {
    at: f64,
    confirmed_tick: f64,
    predicted_tick: f64,
    inputs: f64,
    late_inputs: f64,
    phase: String,
}

struct Match {
    link: &'static LossyLink,
    party: Party,
    is_on_udp: bool,
    relay: Relay,
}

pub(crate) fn measure_clean() {
    let [udp, socket] = [true, false].map(|is_on_udp| {
        let game = Match::start(is_on_udp);
        game.settle(0.0);
        let before = game.link.bytes();
        let frames = game.watch(|| thread::sleep(Duration::from_secs(30)));
        let kb_per_second = (game.link.bytes() - before) as f64 / 30_000.0;
        game.report_play(0.0, &frames, [None, None, Some(13.0)]);
        game.report("on the wire, both players", kb_per_second, "KB/s", None);
        kb_per_second
    });
    report(
        "Bytes on UDP ÷ on the WebSocket",
        udp / socket,
        "",
        Some(2.5),
    );
}

pub(crate) fn measure_lossy() {
    for is_on_udp in [true, false] {
        for (loss, limits) in [
            (0.02, [Some(5.0), None, None]),
            (0.05, [Some(15.0), Some(1.0), Some(15.0)]),
        ] {
            let game = Match::start(is_on_udp);
            game.settle(loss);
            let frames = game.watch(|| thread::sleep(Duration::from_secs(60)));
            game.report_play(loss, &frames, limits);
        }
    }
}

/// Six more members, next to the relay, each send what a busy player does.
pub(crate) fn measure_full_room() {
    for is_on_udp in [true, false] {
        let game = Match::start(is_on_udp);
        let code = game.party.code.parse().unwrap();
        let join = |it| Client::join_room(game.relay.address(), &HelloBuilder::join(it, code)).0;
        let mut others = Vec::from_iter((0..6).map(join));
        others
            .iter()
            .for_each(|it| it.socket.get_ref().set_nonblocking(true).unwrap());
        game.settle(0.05);
        let frames = game.watch(|| {
            for turn in 0..30 * 120 {
                let member = &mut others[turn % 6];
                member.send(&ToRelay::ToAll(vec![0xc1; 24]));
                while member.socket.read().is_ok() {}
                thread::sleep(Duration::from_secs(1) / 120);
            }
        });
        game.report_play(0.05, &frames, [None; 3]);
    }
}

pub(crate) fn measure_blackouts() {
    for is_on_udp in [true, false] {
        let game = Match::start(is_on_udp);
        game.settle(0.0);
        let mut ends = Vec::new();
        let frames = game.watch(|| {
            thread::sleep(BLACKOUT_EVERY);
            for _ in 0..10 {
                game.link.change(|it| it.loss = 1.0);
                thread::sleep(BLACKOUT);
                game.link.change(|it| it.loss = 0.0);
                ends.push(
                    SystemTime::now()
                        .duration_since(UNIX_EPOCH)
                        .unwrap()
                        .as_secs_f64()
                        * 1000.0,
                );
                thread::sleep(BLACKOUT_EVERY - BLACKOUT);
            }
        });
        let times = Vec::from_iter(ends.iter().map(|&end| time_to_be_current(&frames, end)));
        game.report(
            "from a blackout's end to current play, median",
            percentile(0.5, times.clone()),
            "ms",
            None,
        );
        game.report(
            "the same, longest of 10",
            percentile(1.0, times),
            "ms",
            Some(150.0),
        );
    }
}

/// Play is current while the confirmed tick is at most a batch and a frame further behind than it
/// usually was in the second before. This is the time to the first frame after the last that isn't.
fn time_to_be_current(frames: &[Frame], end: f64) -> f64 {
    let lag = |frame: &Frame| frame.at * 0.06 - frame.confirmed_tick;
    let between = |from: f64, to: f64| {
        frames
            .iter()
            .filter(move |it| (end + from..end + to).contains(&it.at))
    };
    let most = percentile(0.5, between(-1100.0, -100.0).map(lag)) + 3.0;
    let behind_at = between(0.0, 1800.0)
        .rfind(|it| lag(it) > most)
        .map_or(end, |it| it.at);
    frames.iter().find(|it| it.at > behind_at).unwrap().at - end
}

impl Match {
    fn start(is_on_udp: bool) -> Self {
        let link = LossyLink::take();
        let relay = link.relay(if is_on_udp { &[] } else { &["--no-udp"] });
        let party = Party::in_lobby(
            "Arena",
            [(); 2].map(|()| link.player(Engine::Chromium, &relay)),
        );
        party.players[0].select("#rounds option:last-child").click();
        party.start_with_bots(0);
        party.players.iter().for_each(|it| drop(it.run(PLAY)));
        Self {
            link,
            party,
            is_on_udp,
            relay,
        }
    }

    fn settle(&self, loss: f64) {
        let path = if self.is_on_udp { "udp" } else { "websocket" };
        for player in &self.party.players {
            player.wait_until(path, |status| status.path.as_deref() == Some(path));
        }
        self.link.change(|it| it.loss = loss);
        thread::sleep(SETTLE);
    }

    /// The guest's frames while `wait` runs.
    fn watch(&self, wait: impl FnOnce()) -> Vec<Frame> {
        let guest = self.party.host_and_guests().1[0];
        guest.run(WATCH);
        wait();
        let frames: Vec<Frame> = serde_json::from_value(guest.run("return watched")).unwrap();
        assert!(!guest.status().is_host(), "the host changed");
        assert!(
            frames.iter().all(|it| it.phase == "playing"),
            "the match ended"
        );
        frames
    }

    fn report_play(&self, loss: f64, frames: &[Frame], [gaps, late, predicted]: [Option<f64>; 3]) {
        let (first, last) = (&frames[0], &frames[frames.len() - 1]);
        let runs = frames.chunk_by(|a, b| a.confirmed_tick == b.confirmed_tick);
        let changes = Vec::from_iter(runs.map(|run| run[0].at));
        let waits = || changes.windows(2).map(|pair| pair[1] - pair[0]);
        let per_minute =
            waits().filter(|&ms| ms > 120.0).count() as f64 * 60_000.0 / (last.at - first.at);
        let inputs = last.inputs - first.inputs;
        assert!(inputs > 0.0, "nobody played");
        let late_percent = 100.0 * (last.late_inputs - first.late_inputs) / inputs;
        let depth = |share| {
            percentile(
                share,
                frames
                    .iter()
                    .map(|it| it.predicted_tick - it.confirmed_tick),
            )
        };
        for (figure, value, unit, limit) in [
            ("gaps over 120 ms a minute", per_minute, "", gaps),
            ("longest gap", percentile(1.0, waits()), "ms", None),
            (
                &format!("late inputs, of {inputs}"),
                late_percent,
                "%",
                late,
            ),
            ("ticks predicted, median", depth(0.5), "", predicted),
            ("ticks predicted, 99th percentile", depth(0.99), "", None),
        ] {
            self.report(
                &format!("{}% loss, {figure}", loss * 100.0),
                value,
                unit,
                limit,
            );
        }
    }

    /// The targets are for UDP.
    fn report(&self, figure: &str, value: f64, unit: &str, limit: Option<f64>) {
        let path = if self.is_on_udp { "UDP" } else { "WebSocket" };
        report(
            &format!("{path}: {figure}"),
            value,
            unit,
            limit.filter(|_| self.is_on_udp),
        );
    }
}
