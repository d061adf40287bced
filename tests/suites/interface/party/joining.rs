//! From a link, a code, a QR code or nothing at all, into one room.

use parlor_tests::{Browser, Client, Engine, HelloBuilder, Player, Relay, npm_file, wait_for};
use serde_json::json;

use super::{ENTER, lobby, texts};

const SCAN: &str = "
    const bytes = Uint8Array.from(atob(arguments[0]), (byte) => byte.charCodeAt(0));
    return createImageBitmap(new Blob([bytes])).then((picture) => {
        const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        pen.drawImage(picture, 0, 0);
        const { data, width, height } = pen.getImageData(0, 0, picture.width, picture.height);
        return jsQR(data, width, height)?.data;
    });";

/// What a camera pointed at the screen would read.
fn scan(browser: &Browser) -> String {
    browser.devtools(
        "Runtime.evaluate",
        json!({ "expression": npm_file("jsqr/dist/jsQR.js") }),
    );
    let read = || {
        browser
            .run_with(SCAN, &[browser.get("screenshot")])
            .as_str()
            .map(String::from)
    };
    wait_for("a QR code", read)
}

#[test]
fn over_plain_http_the_invitation_can_be_scanned_copied_and_shared() {
    let relay = Relay::start();
    let ann = Browser::phone();
    ann.before_each_page("navigator.share = async ({ url }) => { window.shared = url }");
    ann.open(&relay.insecure_url());
    ann.press("Create room");
    let link = format!(
        "{}#{}",
        relay.insecure_url(),
        ann.wait_for_phase("lobby").room.unwrap()
    );

    assert_eq!(scan(&ann), link);

    ann.press("Share");
    assert_eq!(ann.run("return shared"), link);

    ann.press("Copy link");
    ann.wait_for_text("Link copied");
    ann.press("Leave");
    let code = ann.find("textbox", "Room code");
    code.type_text("\u{e009}v");
    assert_eq!(code.property("value"), link);
}

#[test]
fn a_room_is_offered_at_the_address_that_the_relay_gives_with_a_hint_if_that_is_doubtful() {
    let relay = Relay::start();
    let ann = Browser::desktop();
    ann.open(&relay.url());
    ann.press("Create room");
    ann.wait_for_text("This link opens only on this computer.");

    // A test's relay listens on loopback alone, so it has no guess of its own.
    ann.run(
        "const real = fetch, guess = new Response('http://172.17.0.2/', { headers: { 'parlor-doubtful': 1 } });
        window.fetch = async (it, ...rest) => /lan$/.test(it.url ?? it) ? guess : real(it, ...rest)",
    );
    ann.press("Leave");
    ann.press("Create room");
    ann.wait_for_text("If phones can't open it");

    let relay = Relay::with_flags(&["--public-url", "http://192.0.2.7:8080"]);
    ann.open(&relay.insecure_url());
    ann.press("Create room");
    let room = ann.wait_for_phase("lobby").room.unwrap();
    let link = format!("http://192.0.2.7:8080/#{room}");
    ann.wait_for_text(&link);
    assert_eq!(scan(&ann), link);
}

#[test]
fn a_code_works_however_it_is_typed_and_a_wrong_or_full_one_is_explained() {
    let relay = Relay::start();
    let party = lobby::<1>(&relay);
    let bob = Player::new(Engine::Chromium, &relay);
    bob.open(&bob.url);
    let (front, back) = party.code.split_at(3);
    let pair = HelloBuilder::reopen(0, "PAIR".parse().unwrap()).with(|room| room.capacity = 2);
    let _pair = [pair, HelloBuilder::join(1, "PAIR".parse().unwrap())]
        .map(|it| Client::join_room(relay.address(), &it));

    for (typed, sentence) in [
        ("pair", "Room PAIR is full"),
        ("nope-42", "There is no room NOPE42"),
        ("?", "That isn't a room code"),
    ] {
        bob.fill("Room code", typed);
        bob.press("Join");
        bob.wait_for_text(sentence);
    }
    for typed in [
        format!(" {}–{back}. ", front.to_lowercase()),
        format!("Come and play! {}#{} :)", bob.url, party.code),
    ] {
        bob.fill("Room code", &(typed + ENTER));
        assert_eq!(bob.wait_for_phase("lobby").room.unwrap(), party.code);
        bob.press("Leave");
    }
}

#[test]
fn quick_match_waits_offers_bots_is_listed_and_starts_by_itself_and_never_leads_back_after_a_kick()
{
    let relay = Relay::start();
    let [ann, bob, cy] = [(); 3].map(|()| Player::new(Engine::Chromium, &relay));
    for player in [&ann, &bob, &cy] {
        player.open(&player.url);
    }
    ann.press("Quick match");
    let code = ann.wait_for_phase("lobby").room.unwrap();
    ann.wait_for_text("Waiting");
    ann.find("button", "Add bot");

    ann.hide();
    bob.press("Quick match");
    assert_eq!(bob.wait_for_phase("lobby").room.unwrap(), code);
    wait_for("the hidden tab's title", || {
        (ann.get("title") == "● Someone has joined · Parlor").then_some(())
    });
    bob.wait_for_text("Starting in");
    cy.press(&format!("Snake {code} 2 of 8"));

    for player in [&ann, &bob, &cy] {
        assert_eq!(player.wait_for_phase("playing").room.unwrap(), code);
    }
    ann.show();
    wait_for("the usual title", || {
        (ann.get("title") == "Parlor").then_some(())
    });

    ann.press(&format!("Room {code}"));
    ann.press(&format!(
        "Kick {}",
        texts(&bob, "#scores [data-mine] .name")[0]
    ));
    bob.wait_for_text("The leader removed you");
    bob.press("Quick match");
    assert_ne!(bob.wait_for_phase("lobby").room.unwrap(), code);
}

#[test]
fn someone_beyond_the_seats_watches_until_one_is_free() {
    let relay = Relay::start();
    let party = lobby::<1>(&relay);
    let ann = &party.players[0];
    (0..3).for_each(|_| ann.press("Local player"));
    let bob = Player::new(Engine::Chromium, &relay);
    bob.join(&party.code);
    (0..3).for_each(|_| bob.press("Local player"));
    ann.wait_for_text("8 of 8");

    let cy = Player::new(Engine::Chromium, &relay);
    cy.join(&party.code);
    wait_for("a watcher", || {
        (texts(ann, "#watchers .name").len() == 1).then_some(())
    });
    bob.press("Leave");

    cy.wait_for_text("5 of 8");
    cy.select("#seats [data-mine]");
}
