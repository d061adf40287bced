//! When playing is impossible the page says why, and retries only what a retry can fix.

use parlor_tests::{Engine, Party, Player, Relay, wait_for_agreement};

/// Puts a version that no relay speaks into each `hello`.
const UNKNOWN_VERSION: &str = "
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        const copy = new Uint8Array(message), at = String.fromCharCode(...copy).indexOf('version');
        if (at >= 0) copy[at + 'version'.length] = 99;
        send.call(this, copy);
    };";

/// Replaces each of the relay's messages with a byte that MessagePack never uses.
const GARBLING: &str = "
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
    Object.defineProperty(MessageEvent.prototype, 'data', {
        get() { return this.target instanceof WebSocket ? Uint8Array.of(0xc1).buffer : get.call(this); },
    });";

/// Gives the page the name of another build, before its scripts run.
const OTHER_BUILD: &str = "
    new MutationObserver((_, observer) => {
        document.documentElement.dataset.build = '0123456789abcdef';
        observer.disconnect();
    }).observe(document, { childList: true });";

/// Waits until the page has given up with this sentence, and returns how many sockets it tried.
#[track_caller]
fn sockets_until_it_stops(player: &Player, sentence: &str) -> usize {
    player.wait_for_text(sentence);
    assert_eq!(player.status().connection, "offline");
    player.network.upgrades()
}

#[test]
fn a_page_that_speaks_another_version_is_told_to_reload_and_does_not_retry() {
    let relay = Relay::start();
    let ann = Player::new(Engine::Chromium, &relay);
    ann.before_each_page(UNKNOWN_VERSION);
    ann.open(&ann.url);

    ann.press("Create room");

    assert_eq!(sockets_until_it_stops(&ann, "version"), 1);
    ann.find("button", "Reload");
}

#[test]
fn a_page_that_cannot_read_the_relay_stops_and_says_so() {
    let relay = Relay::start();
    let ann = Player::new(Engine::Chromium, &relay);
    ann.before_each_page(GARBLING);
    ann.open(&ann.url);

    ann.press("Create room");

    assert_eq!(sockets_until_it_stops(&ann, "understand"), 3);
}

#[test]
fn a_newcomer_with_another_build_is_told_so_and_the_match_is_undisturbed() {
    let relay = Relay::start();
    let party = Party::in_lobby("Bomber", [Player::new(Engine::Chromium, &relay)]);
    party.start_with_bots(1);
    let bob = Player::new(Engine::Chromium, &relay);
    bob.before_each_page(OTHER_BUILD);

    bob.open(&format!("{}#{}", bob.url, party.code));

    bob.wait_for_text("version");
    bob.find("button", "Reload");
    let status = bob.status();
    assert_eq!((status.desyncs, status.checkpoints.len()), (0, 0));
    wait_for_agreement(&party.everyone());
}

#[test]
fn a_relay_that_cannot_be_reached_is_named_and_tried_until_it_is_back() {
    let mut relay = Relay::start();
    let ann = Player::new(Engine::Chromium, &relay);
    ann.open(&ann.url);
    ann.find("button", "Create room");
    relay.kill();

    ann.press("Create room");
    ann.wait_for_text("reach");
    relay.restart();

    assert_eq!(ann.wait_for_phase("lobby").connection, "online");
}
