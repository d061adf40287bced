//! What is typed arrives whole, whatever the page does meanwhile.

use parlor_tests::{Party, Relay, wait_for};

use super::{ENTER, lobby, paste, rename, texts, wait_for_texts};

/// Ann and Bob. His window is wide enough to show the chat beside a match.
fn bomber_lobby(relay: &Relay) -> Party {
    let party = lobby::<2>(relay);
    party.players[1].set_screen(900, 700, 1.0, false);
    party.players[0].click("radio", "Bomber");
    party
}

#[test]
fn a_match_that_starts_takes_the_keyboard_from_nobody() {
    let relay = Relay::start();
    let party = bomber_lobby(&relay);
    let [ann, bob] = party.each();

    bob.fill("Chat", "wait for ");
    ann.press("Start");
    bob.select("body[data-screen=match]");
    bob.tap_keys(&format!("me, getting a drink{ENTER}"));
    ann.wait_for_text("wait for me, getting a drink");

    ann.press(&format!("Room {}", party.code));
    ann.press("End match for everyone");
    paste(bob, "Your name", "To");
    ann.press("Start");
    bob.select("body[data-screen=match]");
    bob.tap_keys(&format!("mmy the Wise{ENTER}"));
    ann.wait_for_text("Tommy the Wise");

    bob.select("#stage:focus");
    assert_eq!(bob.find("button", "Mute").property("ariaPressed"), "false");
}

#[test]
fn the_keys_steer_when_a_match_starts_on_an_unfinished_name_or_an_empty_chat() {
    let relay = Relay::start();
    let party = bomber_lobby(&relay);
    let [ann, bob] = party.each();
    ann.select("#rounds option:first-child").click();

    // Z is no key of the game's.
    for (textbox, typed, keys) in [
        ("Your name", "Annie", "wdsza "),
        ("Chat", "hello\n", "wdsa "),
    ] {
        paste(bob, textbox, "");
        bob.find("textbox", textbox).type_text(typed);
        ann.press("Start");
        bob.select("body[data-screen=match]");
        bob.tap_keys(keys);
        bob.screenshot("typing-in-a-countdown");

        bob.select("#stage:focus");
        // He drops a bomb, and stays by it.
        bob.tap_keys(" ");
        assert_eq!(texts(bob, "#chat h2"), [""; 0]);
        wait_for_texts(ann, "#podium [data-rank='2'] > .name", &["Annie"]);
        assert_eq!(bob.select("#chat input").property("value"), "");
        ann.press("Back to lobby");
    }
}

#[test]
fn a_line_that_is_begun_just_as_a_match_starts_is_sent_whole() {
    let relay = Relay::start();
    let party = bomber_lobby(&relay);
    let [ann, bob] = party.each();

    // The second starts with the game's own keys.
    for (start, rest) in [("I am n", "ot ready"), ("Was a do", "g in the way")] {
        bob.click("textbox", "Chat");
        ann.press("Start");
        bob.select("body[data-screen=match]");
        bob.tap_keys(start);
        wait_for("the round", || {
            texts(bob, ".digit").is_empty().then_some(())
        });
        bob.tap_keys(&format!("{rest}{ENTER}"));

        ann.wait_for_text(&format!(": {start}{rest}"));
        ann.press(&format!("Room {}", party.code));
        ann.press("End match for everyone");
    }
    assert_eq!(bob.find("button", "Mute").property("ariaPressed"), "false");
}

#[test]
fn a_line_said_offline_is_marked_and_then_everyone_reads_the_same_even_after_a_reload() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    for player in [ann, bob] {
        player.set_screen(900, 700, 1.0, false);
    }
    bob.find("textbox", "Chat");

    bob.network.go_silent();
    bob.fill("Chat", &format!("still there?{ENTER}"));
    ann.fill("Chat", &format!("where is he?{ENTER}"));
    wait_for_texts(bob, ".unsent", &["Not sent yet"]);
    bob.network.cut();
    bob.network.carry_only_new_connections();

    let lines = wait_for("both lines", || {
        Some(texts(ann, "#chat .words")).filter(|lines| lines.len() == 2)
    });
    let lines = [&*lines[0], &*lines[1]];
    wait_for_texts(bob, "#chat .words", &lines);
    wait_for_texts(bob, ".unsent", &[]);
    bob.reload();
    wait_for_texts(bob, "#chat .words", &lines);
}

#[test]
fn a_limit_shows_and_what_is_over_it_stays_in_the_box() {
    let relay = Relay::start();
    let party = lobby::<1>(&relay);
    let ann = &party.players[0];
    ann.set_screen(900, 700, 1.0, false);

    paste(ann, "Chat", &"🎉".repeat(150));
    ann.tap_keys(ENTER);
    wait_for_texts(ann, "#chat .words", &[&"🎉".repeat(150)]);

    paste(ann, "Chat", &"🎉".repeat(203));
    ann.tap_keys(ENTER);
    ann.wait_for_text("That message is too long");
    ann.wait_for_text("3 characters too many");
    let kept = ann.find("textbox", "Chat").property("value");
    assert_eq!(kept, "🎉".repeat(203));

    paste(ann, "Your name", &"e\u{308}".repeat(40));
    ann.wait_for_text("8 characters too many");
    ann.screenshot("limits");
    wait_for_texts(ann, "#seats [data-mine] .name", &[&"e\u{308}".repeat(32)]);
}

#[test]
fn a_translation_is_left_alone_and_no_name_is_offered_for_one() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    rename(ann, "Sunny Bean");
    bob.wait_for_text("Waiting for Sunny Bean to start");

    // As a browser translates: it replaces each text node and label outside `translate="no"`.
    bob.run(
        "const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        for (const node of nodes.filter((it) => it.parentElement.translate && it.data.trim())) {
            node.replaceWith(Object.assign(document.createElement('font'), { textContent: node.data.toUpperCase() }));
        }
        for (const it of document.querySelectorAll('[aria-label]')) it.ariaLabel = it.ariaLabel.toUpperCase();",
    );
    paste(bob, "YOUR NAME", "Bob");
    wait_for_texts(bob, "#seats .name", &["Sunny Bean", "Bob"]);

    assert_eq!(
        texts(bob, "#lobby .waiting"),
        ["WAITING FOR Sunny Bean TO START"]
    );
    bob.find("button", "MESSAGES");
}
