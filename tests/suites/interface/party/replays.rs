//! Watching a match again, in the page and from a saved file.

use std::fs;

use parlor_tests::{Browser, Relay, wait_for, wait_for_agreement};
use serde_json::Value;

use super::{ESCAPE, lobby, rename, texts, wait_for_texts};

const END: &str = "\u{e010}";
const HOME: &str = "\u{e011}";

fn picture(browser: &Browser) -> Value {
    browser.run(
        "return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
            .then(() => document.querySelector('#stage .play').toDataURL())",
    )
}

#[track_caller]
fn assert_pauses_seeks_and_speeds(browser: &Browser) {
    browser.press("Pause");
    let position = browser.find("slider", "Position");
    position.type_text(HOME);
    let start = picture(browser);
    position.type_text(END);
    assert_ne!(picture(browser), start);
    let verdict = &texts(browser, ".verdict p")[0];
    assert!(verdict.ends_with("wins!"), "{verdict}");

    position.type_text(HOME);
    browser.select("#playback option[value='400']").click();
    assert_eq!(position.property("value"), "0");
    browser.press("Play");
    wait_for("the end", || {
        (position.property("value") == position.property("max")).then_some(())
    });
}

#[test]
fn a_match_can_be_watched_again_and_saved_as_one_file_that_plays_with_no_relay() {
    let mut relay = Relay::start();
    let party = lobby::<1>(&relay);
    let ann = &party.players[0];
    let name = "\"></script><script>alert(1)//";
    rename(ann, name);
    party.play_a_short_match();

    // The page no longer has the match's game.
    ann.press("Back to lobby");
    ann.click("radio", "Rally");
    ann.reload();
    ann.press("Watch replay");
    assert_pauses_seeks_and_speeds(ann);
    ann.press("Close replay");
    let file = ann.download(|| ann.press("Save replay"));
    ann.wait_for_text("choose Keep");
    relay.kill();

    assert!(!fs::read_to_string(&file).unwrap().contains("alert(1)"));
    let viewer = Browser::desktop();
    viewer.open(&format!("file://{}", file.display()));
    assert_pauses_seeks_and_speeds(&viewer);
    assert_eq!(texts(&viewer, "#scores .name")[0], name);
    assert_eq!(viewer.console(), [""; 0]);

    let cut = fs::read_to_string(&file)
        .unwrap()
        .replace("data-recording=\"", "data-recording=\"AAAA");
    fs::write(&file, cut).unwrap();
    viewer.reload();
    viewer.wait_for_text("This replay is damaged");
}

#[test]
fn the_last_match_can_be_watched_during_the_next_and_says_if_it_is_partial() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    let room = format!("Room {}", party.code);
    ann.click("radio", "Bomber");
    party.start_with_bots(0);
    ann.wait_for_text("Go!");
    wait_for_agreement(&party.everyone());
    bob.reload();
    wait_for_agreement(&party.everyone());
    ann.press(&room);
    ann.click("checkbox", "Locked");
    ann.press("End match for everyone");
    ann.wait_for_text("Your last match of Bomber");
    bob.wait_for_text("Part of your last match of Bomber");
    assert_eq!(bob.select("#locked").property("checked"), true);

    ann.press("Start");
    bob.select("body[data-screen=match]");
    bob.press(&room);
    bob.press("Watch replay");
    bob.wait_for_text("This replay has only part of the match.");
    bob.find("slider", "Position").type_text(END);
    bob.find("button", "Play");
    bob.tap_keys(" ");
    bob.find("button", "Pause");
    bob.tap_keys(ESCAPE);

    wait_for_texts(bob, "#playback .time", &[]);
    assert_eq!(bob.status().phase, "playing");
}
