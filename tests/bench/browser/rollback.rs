//! Rolling back and running 30 ticks again, with eight hard bots, in the browser.

use std::fs;

use data_encoding::BASE64;
use parlor_tests::{Browser, Engine, GAMES, workspace};

use crate::{percentile, report};

/// Where `make bench-browser` leaves `gauge/`, built as the page's own module is.
const GAUGE: &str = "target/page-build/wasm32-unknown-unknown/wasm/parlor_gauge.wasm";

const TIME_ROLLBACKS: &str = "
    const [module, game] = arguments, times = [];
    let began;
    const stopwatch = { start: () => began = performance.now(), stop: () => times.push(performance.now() - began) };
    const bytes = Uint8Array.from(atob(module), (byte) => byte.charCodeAt(0));
    return WebAssembly.instantiate(bytes, { stopwatch }).then(({ instance }) => {
        for (let seed = 0; seed < 20; seed++) instance.exports.time_rollbacks(game, seed);
        return times;
    });";

pub(crate) fn measure() {
    let module = fs::read(workspace().join(GAUGE)).expect("`make bench-browser` builds the gauge");
    let browser = Browser::start(Engine::Chromium);
    for (index, game) in GAMES.into_iter().enumerate() {
        let times = browser.run_with(
            TIME_ROLLBACKS,
            &[BASE64.encode(&module).into(), index.into()],
        );
        let times: Vec<f64> = serde_json::from_value(times).unwrap();
        let figure = format!("{game}: a rollback of 30 ticks, 99th percentile");
        report(&figure, percentile(0.99, times), "ms", Some(2.0));
    }
}
