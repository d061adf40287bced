//! Rolling back and running 30 ticks again, with eight hard bots, in the browser: from a game's
//! file, and compiled in as the first release had it.

use std::fs;

use data_encoding::BASE64;
use parlor_tests::{Browser, Engine, GAMES, Relay, listed_games, workspace};

use crate::{FIRST_RELEASE, MAX_SLOWDOWN, percentile, report};

/// Where a checkout leaves `gauge/`, built as its page's own module is.
const GAUGE: &str = "target/page-build/wasm32-unknown-unknown/wasm/parlor_gauge.wasm";

/// The two take turns on each seed, after five seeds to warm up.
const TIME_ROLLBACKS: &str = "
    const [modules, index, hash, teams] = arguments;
    return (async () => {
        const file = await loadGameFile(`games/${hash}.parlor`);
        const gauges = await Promise.all(modules.map(async (module) => {
            const times = [];
            let began, answer, view = new Uint8Array();
            const memory = () => view.length ? view : (view = new Uint8Array(exports.memory.buffer));
            const stopwatch = { start: () => began = performance.now(), stop: () => times.push(performance.now() - began) };
            const game = {
                call: (at, length) => (answer = file.call(0, memory().subarray(at, at + length))).length,
                copy_answer: (at) => memory().set(answer, at),
            };
            const bytes = Uint8Array.from(atob(module), (byte) => byte.charCodeAt(0));
            const { exports } = (await WebAssembly.instantiate(bytes, { stopwatch, game })).instance;
            return { times, exports };
        }));
        for (let seed = 0; seed < 25; seed++) {
            for (const { times, exports } of gauges) {
                if (seed === 5) times.length = 0;
                exports.time_rollbacks(index, seed, teams);
            }
        }
        return gauges.map(({ times }) => times);
    })()";

pub(crate) fn measure() {
    let modules = [workspace().into(), workspace().join(FIRST_RELEASE)].map(|checkout| {
        let module = fs::read(checkout.join(GAUGE));
        BASE64.encode(&module.expect("`make bench-browser` builds the gauges"))
    });
    let (relay, browser) = (Relay::start(), Browser::start(Engine::Chromium));
    browser.open(&relay.url());
    browser.find("button", "Play solo");
    for (index, (game, listed)) in GAMES.into_iter().zip(listed_games(&relay)).enumerate() {
        let gauges = &modules[..1 + usize::from(index < 3)];
        let teams = if game == "Football" { 2 } else { 0 };
        let arguments = [
            gauges.into(),
            index.into(),
            listed.hash.into(),
            teams.into(),
        ];
        let times = browser.run_with(TIME_ROLLBACKS, &arguments);
        let mut times: Vec<Vec<f64>> = serde_json::from_value(times).unwrap();
        let now = times.remove(0);
        // The browser's clock is too coarse for the median of such short times.
        let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
        let figure = format!("{game}: a rollback of 30 ticks");
        report(&format!("{figure}, mean"), mean(&now), "ms", None);
        if let Some(then) = times.first() {
            let figure = format!("{figure}, mean ÷ the first release's");
            report(&figure, mean(&now) / mean(then), "×", Some(MAX_SLOWDOWN));
        }
        report(
            &format!("{figure}, 99th percentile"),
            percentile(0.99, now),
            "ms",
            Some(2.0),
        );
    }
}
