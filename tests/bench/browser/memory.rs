//! The size of the page's WebAssembly memory over half an hour of matches, on a fast clock.

use parlor_tests::{Browser, Engine, GAMES, Relay, wait_for};

use crate::report;

/// Takes over the page's clock and animation frames. `fastForward` then runs a minute of frames,
/// 50 ms apart, and starts a rematch whenever it can. It returns the memory's size in bytes.
const FAST_CLOCK: &str = "
    const real = performance.now.bind(performance);
    let skipped = 0, frame;
    performance.now = () => real() + skipped;
    window.requestAnimationFrame = (callback) => { frame = callback; return 1; };
    window.matches = 0;
    window.fastForward = async () => {
        for (const end = performance.now() + 60_000; performance.now() < end; ) {
            for (let step = 0; step < 20; step++) {
                skipped += 50;
                frame?.(performance.now());
            }
            if (parlor.status().phase === 'results') {
                document.querySelector('#results .start').click();
                matches++;
            }
            await new Promise((done) => setTimeout(done));
        }
        return (await wasm_bindgen()).memory.buffer.byteLength;
    };";

pub(crate) fn measure() {
    let relay = Relay::start();
    for game in GAMES {
        let player = Browser::start(Engine::Chromium);
        player.open(&relay.url());
        player.click("radio", game);
        player.press("Play solo");
        wait_for("eight seats", || {
            let add = player.look_for("button", "Add bot");
            add.filter(|add| add.is_enabled()).map_or(Some(()), |add| {
                add.click();
                None
            })
        });
        player.press("Start");
        let start = player.wait_for_phase("playing").confirmed_tick;
        let seats = player.run("return document.querySelectorAll('#scores .score').length");
        assert_eq!(seats, 8);
        player.run(FAST_CLOCK);

        let sizes = [(); 30].map(|()| player.run("return fastForward()").as_f64().unwrap());

        assert!(player.status().confirmed_tick - start > 29 * 3600);
        assert!(player.run("return matches").as_u64() > Some(0));
        let figure = format!("{game}: wasm memory after");
        let [early, late] = [sizes[2], sizes[29]].map(|bytes| bytes / 1024.0);
        report(&format!("{figure} 3 minutes"), early, "KiB", None);
        let limit = Some((early * 1.1).floor());
        report(&format!("{figure} 30 minutes"), late, "KiB", limit);
    }
}
