//! What the menu fetches in all, and the memory that 200 more games add to it.

use std::{thread, time::Duration};

use data_encoding::BASE64;
use parlor_file::{Card, GameFile, MAX_CARD_PIXELS};
use parlor_tests::{Browser, Relay, listed_games, relay_with, sample_game};

use crate::{processes, report};

/// Long enough for whatever the menu fetches by itself.
const SETTLE_TIME: Duration = Duration::from_secs(3);

/// Gives a square picture with this side and this number on it.
const DRAW_CARD: &str = "const [side, number] = arguments;
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const context = canvas.getContext('2d');
    context.fillStyle = `hsl(${number * 37} 60% 40%)`;
    context.fillRect(0, 0, side, side);
    context.font = '300px sans-serif';
    context.strokeText(number, 20, 400);
    return canvas.toDataURL('image/webp').split(',')[1]";

const SCROLL_PAST_ALL: &str = "const list = document.querySelector('#menu .games');
    return (async () => {
        for (let top = 0; top < list.scrollHeight; top += 100) {
            list.scrollTop = top;
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
    })()";

pub(crate) fn measure() {
    let visit = |relay: &Relay| {
        let visitor = Browser::phone();
        visitor.open(&relay.insecure_url());
        visitor.wait_for_phase("menu");
        visitor.run(SCROLL_PAST_ALL);
        thread::sleep(SETTLE_TIME);
        visitor
    };
    let mebibytes =
        |visitor: &Browser| processes::kibibytes_below(visitor.driver_pid()) as f64 / 1024.0;

    let relay = Relay::start();
    let visitor = visit(&relay);
    let bytes = visitor.run(
        "return performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)",
    );
    let figure = "The menu with its cards and its chosen game, gzipped";
    report(figure, bytes.as_f64().unwrap() / 1024.0, "KiB", None);
    let with_six = mebibytes(&visitor);

    let (relay, _folder) = relay_with((0..200).map(|number| {
        let card = visitor.run_with(DRAW_CARD, &[MAX_CARD_PIXELS.into(), number.into()]);
        let card = Card::read(&BASE64.decode(card.as_str().unwrap().as_bytes()).unwrap());
        let file = GameFile::read(sample_game(&format!("Game {number}"))).unwrap();
        file.with_card(&card.unwrap()).unwrap().bytes
    }));
    drop(visitor);
    listed_games(&relay);
    let visitor = visit(&relay);
    let figure = "Memory that 200 more games add, once all have been seen";
    report(figure, mebibytes(&visitor) - with_six, "MiB", Some(100.0));
}
