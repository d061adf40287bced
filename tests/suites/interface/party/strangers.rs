//! Hiding a member or the room's code, and reactions.

use parlor_tests::{Browser, Relay, wait_for};
use serde_json::Value;

use super::{ENTER, lobby, paste, rename, texts, wait_for_texts};

fn second_picture(browser: &Browser) -> Value {
    browser.run("return document.querySelectorAll('#seats .face')[1].toDataURL()")
}

#[test]
fn a_hidden_members_chat_and_picture_stay_hidden_through_a_reload_and_can_be_shown_again() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    let wait_for_picture = |what, holds: &dyn Fn(&Value) -> bool| {
        wait_for(what, || Some(second_picture(ann)).filter(holds))
    };
    let toggle = || {
        ann.press(&format!("Room {}", party.code));
        ann.press("Hide chat and picture: Bob");
        ann.press("Close");
    };
    [ann, bob]
        .iter()
        .for_each(|it| it.set_screen(640, 640, 1.0, false));
    let first = second_picture(ann);
    bob.press("New face");
    rename(bob, "Bob");
    let chosen = wait_for_picture("his picture", &|it| *it != first);
    bob.press("Messages");
    bob.fill("Chat", &format!("before{ENTER}"));
    ann.wait_for_text("before");

    toggle();
    wait_for_picture("another picture", &|it| *it != chosen);
    bob.press("Laugh");
    ann.reload();
    ann.press("Messages");
    ann.press("Wow");

    wait_for_texts(bob, ".log .words", &["before", "😂", "😮"]);
    wait_for_texts(ann, ".log .words", &["😮"]);
    assert_ne!(second_picture(ann), chosen);
    ann.press("Hide messages");
    toggle();
    wait_for_picture("his picture again", &|it| *it == chosen);
    ann.press("Messages");
    wait_for_texts(ann, ".log .words", &["before", "😂", "😮"]);
}

#[test]
fn a_hidden_code_is_nowhere_on_the_screen_or_in_the_address_and_a_reload_still_returns() {
    let (relay, ann) = (Relay::start(), Browser::desktop());
    ann.open(&relay.url());
    ann.click("checkbox", "Hide room code");
    ann.press("Create room");
    let code = ann.wait_for_phase("lobby").room.unwrap();

    ann.reload();

    assert_eq!(ann.wait_for_phase("lobby").room.unwrap(), code);
    let stream = ann.tab();
    ann.new_tab();
    ann.open(&relay.url());
    ann.click("checkbox", "Hide room code");
    ann.switch_to(&stream);
    ann.select("#room-button").click();
    ann.select("#room[open]");
    let in_sight = ann.run(
        "return [location.href, document.title, ...[...document.querySelectorAll('body *:not(:has(*))')]
            .filter((it) => it.checkVisibility({ opacityProperty: true })).map((it) => it.textContent)].join()",
    );
    assert!(!in_sight.as_str().unwrap().contains(&code), "{in_sight}");
    assert_eq!(texts(&ann, ".qr"), [""; 0]);
    ann.click("checkbox", "Hide room code");
    ann.wait_for_text(&code);
    assert!(ann.get("url").as_str().unwrap().ends_with(&code));
}

/// Nothing that is read or heard has the code, in any case or spacing.
#[track_caller]
fn assert_hidden(browser: &Browser, code: &str) {
    let shown = browser.run(
        "const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
        const boxes = all('input').filter((it) => getComputedStyle(it).webkitTextSecurity === 'none');
        return [location.href, document.title, document.body.innerText, ...boxes.map((it) => it.value),
            ...all('*').flatMap((it) => [it.ariaLabel, it.title, it.placeholder])].join().toUpperCase()",
    );
    let letters = shown.as_str().unwrap().replace([' ', '-'], "");
    assert!(!letters.contains(code), "{code} is in {shown}");
}

#[test]
fn a_hidden_code_shows_in_no_chat_name_text_box_reopened_link_or_list() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let ([ann, bob], code) = (&party.players[..], &party.code) else {
        unreachable!()
    };
    let link = format!("{}#{code}", ann.url);
    let spaced = format!("{} - {}", code[..3].to_lowercase(), &code[3..]);
    bob.press("Messages");
    bob.fill("Chat", &format!("it is {spaced}{ENTER}"));
    rename(bob, code);
    wait_for("his name", || {
        texts(ann, "#seats .name").contains(code).then_some(())
    });

    ann.press(&format!("Room {code}"));
    ann.click("checkbox", "Hide room code");
    ann.find("button", "Kick ••••••");
    assert_hidden(ann, code);
    ann.press("Copy link");
    ann.press("Close");
    bob.fill("Chat", &format!("{link}{ENTER}"));
    let masked_link = link.replace(code, "••••••");
    wait_for_texts(ann, "#toast .words", &[&masked_link]);
    ann.press("Messages, 2 unread");
    wait_for_texts(ann, ".log .words", &["it is ••• - •••", &masked_link]);
    let chat = ann.find("textbox", "Chat");
    chat.type_text("\u{e009}v");
    assert_eq!(chat.property("value"), link);
    ann.screenshot("hidden-code");
    assert_hidden(ann, code);
    ann.press("Hide messages");

    ann.open(&link);
    wait_for("the address", || (ann.get("url") == ann.url).then_some(()));
    assert_eq!(ann.status().room.as_ref(), Some(code));

    paste(ann, "Your name", &spaced);
    ann.click("checkbox", "Public");
    ann.press("Leave");
    ann.wait_for_text("Public rooms");
    assert_hidden(ann, code);
    ann.click("checkbox", "Hide room code");
    ann.wait_for_text(code);
}

#[test]
fn someone_who_is_out_of_the_round_reacts_with_one_tap() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    ann.click("radio", "Bomber");
    party.start_with_bots(2);
    ann.wait_for_text("Go!");
    assert!(bob.look_for("button", "Oh no").is_none());

    bob.tap_keys(" ");
    bob.press("Oh no");

    wait_for_texts(ann, "#toast [data-reaction] .words", &["😭"]);
}
