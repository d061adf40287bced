//! No tap or key does what it wasn't meant to.

use parlor_tests::{Browser, Client, Engine, HelloBuilder, Party, Player, Relay};
use serde_json::{Value, json};

use super::{ENTER, TAB, audit_at_each_size, lobby, texts, wait_for_texts};

/// Taps the lower part of an element in the first frame in which another button is there, and resolves
/// to that button's action. WebDriver can't be that quick on a busy machine.
const TAP_ITS_SUCCESSOR: &str = "
    const [element, isDoubleTap] = arguments;
    element.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height * 0.75, detail: 1, bubbles: true, cancelable: true };
    const button = () => document.elementFromPoint(at.clientX, at.clientY).closest('button');
    const meaning = () => button() && `${button().dataset.action} ${button().dataset.value}`;
    const tap = () => ['pointerdown', 'click'].forEach((name) => button().dispatchEvent(new PointerEvent(name, at)));
    const first = meaning();
    if (isDoubleTap) tap();
    return new Promise(function look(done) {
        if ([null, first].includes(meaning())) return requestAnimationFrame(() => look(done));
        const { action } = button().dataset;
        tap();
        done(action);
    });";

/// Taps an element twice at once, on a page that stalls for a second before it handles the second tap.
/// Resolves to the action of the button that is there by then.
const TAP_TWICE_AND_STALL: &str = "
    const [element] = arguments;
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = { clientX: x + width * 0.9, clientY: y + height / 2, detail: 1, bubbles: true, cancelable: true };
    const button = () => document.elementFromPoint(at.clientX, at.clientY).closest('button');
    const [first, second] = [0, 1].map(() => ['pointerdown', 'click'].map((name) => new PointerEvent(name, at)));
    const frame = () => new Promise(requestAnimationFrame);
    return (async () => {
        first.forEach((event) => element.dispatchEvent(event));
        while (button() === element) await frame();
        await frame();
        for (const end = performance.now() + 1000; performance.now() < end; );
        await frame();
        second.forEach((event) => button().dispatchEvent(event));
        return button().dataset.action;
    })();";

fn double_tap(browser: &Browser, button: &str) -> Value {
    let button = browser.find("button", button).reference();
    // Long enough for the button to count as having been there.
    browser.run("return new Promise((done) => setTimeout(done, 800))");
    browser.run_with(TAP_ITS_SUCCESSOR, &[button, json!(true)])
}

fn back(browser: &Browser) {
    browser.run("history.back()");
}

#[test]
fn a_double_tap_removes_one_bot_and_kicks_one_member() {
    let relay = Relay::start();
    let party = lobby::<1>(&relay);
    let ann = &party.players[0];
    (0..3).for_each(|_| ann.press("Add bot"));
    ann.wait_for_text("4 of 8");

    assert_eq!(double_tap(ann, "Remove Gizmo"), "remove-bot");
    ann.press("Local player");
    ann.find("button", "Remove Widget");
    ann.wait_for_text("4 of 8");

    // Enough to fill the dialog's height, so that it stays put when one goes.
    let code = party.code.parse().unwrap();
    let join = |person| Client::join_room(relay.address(), &HelloBuilder::join(person, code));
    let _others = Vec::from_iter((1..=12).map(join));
    ann.press(&format!("Room {code}"));
    assert_eq!(double_tap(ann, "Kick Person 1"), "kick");
    ann.press("Kick Person 3");
    ann.wait_until("two to have gone", |it| it.members.len() <= 11);
    assert_eq!(texts(ann, "#room .name")[1], "Person 2");
}

#[test]
fn a_late_tap_on_bomb_starts_no_rematch_and_a_double_tap_on_close_replay_leaves_no_room() {
    let relay = Relay::start();
    let ann = Browser::phone();
    ann.open(&relay.insecure_url());
    ann.click("radio", "Bomber");
    ann.press("Play solo");
    for bot in ["Gizmo", "Widget"] {
        ann.press(&format!("Remove {bot}"));
    }
    ann.select("#rounds option:first-child").click();
    ann.press("Start");
    ann.wait_for_text("Go!");
    let bomb = || ann.select("#stage .action").reference();
    let steps = json!([
        { "type": "pointerMove", "origin": bomb(), "x": 0, "y": 0 },
        { "type": "pointerDown", "button": 0 },
        { "type": "pointerUp", "button": 0 },
    ]);
    let finger = json!({ "type": "pointer", "id": "finger", "parameters": { "pointerType": "touch" }, "actions": steps });
    ann.post("actions", json!({ "actions": [finger] }));
    ann.select("#stage[data-touch]");

    let tapped = ann.run_with(TAP_ITS_SUCCESSOR, &[bomb(), json!(false)]);
    assert_eq!(tapped, "start");

    ann.press("Watch replay");
    assert_eq!(double_tap(&ann, "Close replay"), "leave");
    ann.find("button", "Watch replay");
    assert_eq!(ann.status().phase, "results");
}

#[test]
fn a_double_tap_on_back_to_lobby_starts_no_match_however_late_the_page_handles_it() {
    let relay = Relay::start();
    let ann = Browser::phone();
    ann.open(&relay.insecure_url());
    ann.press("Play solo");
    ann.press("Start");
    let button = ann.find("button", "Back to lobby").reference();
    // Long enough for the button to count as having been there.
    ann.run("return new Promise((done) => setTimeout(done, 800))");

    assert_eq!(ann.run_with(TAP_TWICE_AND_STALL, &[button]), "start");

    let tick = ann.status().confirmed_tick;
    let later = ann.wait_until("half a second", |it| it.confirmed_tick > tick + 30);
    assert_eq!(later.phase, "lobby");
}

#[test]
fn another_rooms_link_asks_before_it_ends_a_match() {
    let relay = Relay::start();
    let other = lobby::<1>(&relay);
    let party = Party::in_lobby("Bomber", [Player::new(Engine::Chromium, &relay)]);
    let ann = &party.players[0];
    ann.press("Local player");
    ann.wait_for_text("2 of 8");
    party.start_with_bots(0);

    for link in [&*other.code, "?!"] {
        ann.open(&format!("{}#{link}", ann.url));
        ann.press("Stay");
        let status = ann.status();
        assert_eq!(
            (&*status.phase, status.room),
            ("playing", Some(party.code.clone()))
        );
        assert_eq!(ann.run("return location.hash"), format!("#{}", party.code));
    }

    ann.open(&format!("{}#{}", ann.url, other.code));
    ann.wait_for_text("leads to another room");
    audit_at_each_size(ann, "leaving-for-a-link", "#leaving[open]");
    ann.press("Leave");
    assert_eq!(ann.wait_for_phase("lobby").room.unwrap(), other.code);
}

#[test]
fn leave_asks_during_a_match_and_back_goes_one_screen_back() {
    let relay = Relay::start();
    let party = Party::in_lobby("Bomber", [Player::new(Engine::Chromium, &relay)]);
    let ann = &party.players[0];
    party.start_with_bots(1);

    ann.press("Leave");
    ann.screenshot("leaving");
    ann.press("Stay");
    ann.press("Messages");
    back(ann);
    wait_for_texts(ann, "#chat h2", &[]);
    back(ann);
    ann.find("dialog", "Leave this match?");
    assert_eq!(ann.status().phase, "playing");
    assert_eq!(ann.run("return location.hash"), format!("#{}", party.code));
    ann.press("Leave");
    ann.wait_for_phase("menu");

    ann.press("Play solo");
    ann.wait_for_phase("lobby");
    back(ann);
    ann.wait_for_phase("menu");
    assert_eq!(ann.get("url"), ann.url);
}

#[test]
fn the_games_keys_press_no_button_that_tab_has_reached() {
    let relay = Relay::start();
    let party = Party::in_lobby("Bomber", [Player::new(Engine::Chromium, &relay)]);
    let ann = &party.players[0];
    ann.press("Local player");
    ann.wait_for_text("2 of 8");
    party.start_with_bots(0);
    while ann.run("return document.activeElement.id") != "room-button" {
        ann.tap_keys(TAB);
    }

    ann.tap_keys(&format!("{ENTER} "));

    assert_eq!(ann.select("#room").property("open"), false);
}
