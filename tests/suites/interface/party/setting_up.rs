//! Teams, options and volumes: who can set them, who sees them, and what is remembered.

use parlor_tests::{Browser, Engine, Party, Player, Relay, npm_file, wait_for};
use serde_json::json;

use super::{
    accessibility::{audit, audit_stopped},
    rename, texts, wait_for_texts,
};

const DOWN: &str = "\u{e015}";
const LEFT: &str = "\u{e012}";

const BLUE: &str = ".team:first-child .name";
const ORANGE: &str = ".team:last-child .name";

#[track_caller]
fn wait_for_option(browser: &Browser, label: &str, name: &str) {
    let script = "return arguments[0].selectedOptions[0].text";
    wait_for(&format!("{label} to be {name}"), || {
        let select = browser.look_for("combobox", label)?.reference();
        (browser.run_with(script, &[select]) == name).then_some(())
    });
}

#[test]
fn people_pick_their_own_sides_and_the_leader_anyones() {
    let relay = Relay::start();
    let party = Party::in_lobby(
        "Bomber",
        [(); 2].map(|()| Player::new(Engine::Chromium, &relay)),
    );
    let (ann, bob) = (&party.players[0], &party.players[1]);
    for (player, name) in [(ann, "Ann"), (bob, "Bob")] {
        rename(player, name);
    }
    ann.click("checkbox", "Teams");
    wait_for_texts(bob, ORANGE, &["Bob"]);
    assert!(!bob.find("checkbox", "Teams").is_enabled());
    assert!(bob.look_for("combobox", "Team of Ann").is_none());
    assert!(!ann.find("button", "Balance").is_enabled());

    // Bots fill the team that he leaves, and Ann's menu stays under her hand.
    let menu = ann.find("combobox", "Team of Ann");
    ann.run_with("arguments[0].focus()", &[menu.reference()]);
    bob.press("Join Blue");
    wait_for_texts(ann, BLUE, &["Ann", "Bob"]);
    assert_eq!(texts(ann, ORANGE).len(), 2);
    assert_eq!(ann.run("return document.activeElement"), menu.reference());

    ann.tap_keys(DOWN);
    wait_for_texts(ann, ORANGE, &["Ann"]);
    assert_eq!(
        ann.run("return document.activeElement.ariaLabel"),
        "Team of Ann"
    );
    ann.find("combobox", "Team of Bob").type_text("O");
    wait_for_texts(bob, ORANGE, &["Ann", "Bob"]);
    ann.press("Balance");
    wait_for_texts(bob, ".team .name", &["Bob", "Ann"]);

    // Four people fill a team.
    for taken in 2..=4 {
        ann.press("Local player");
        wait_for_texts(ann, ".seat[data-mine] .portrait", &vec![""; taken]);
    }
    while ann.look_for("button", "Join Orange").is_some() {
        let mine = || texts(ann, ".team:last-child [data-mine] .name").len();
        let before = mine();
        ann.press("Join Orange");
        wait_for("one to move", || (mine() > before).then_some(()));
    }
    wait_for_texts(bob, ".team .count", &["4 of 4"; 2]);
    wait_for_texts(bob, ".join, .move", &[]);
}

#[test]
fn options_are_seen_by_all_and_come_back_in_a_new_room_but_not_in_someone_elses() {
    let relay = Relay::start();
    let party = Party::in_lobby(
        "Snake",
        [(); 2].map(|()| Player::new(Engine::Chromium, &relay)),
    );
    let (ann, bob) = (&party.players[0], &party.players[1]);
    ann.find("combobox", "Speed").type_text("F");
    ann.click("checkbox", "Teams");
    wait_for_option(bob, "Speed", "Fast");
    assert!(!bob.find("combobox", "Speed").is_enabled());

    ann.click("radio", "Bomber");
    wait_for_option(bob, "Items", "Normal");
    ann.click("radio", "Snake");
    wait_for_option(bob, "Speed", "Fast");

    // Bob takes over and changes it, and then Ann comes to lead again.
    ann.press("Leave");
    bob.wait_for_text("You are the leader now");
    wait_for_option(bob, "Speed", "Fast");
    bob.find("combobox", "Speed").type_text("S");
    ann.join(&party.code);
    wait_for_option(ann, "Speed", "Slow");
    bob.press("Leave");
    ann.press("Add bot");
    ann.wait_for_text("of 8");
    wait_for_option(ann, "Speed", "Slow");

    ann.press("Leave");
    ann.press("Create room");
    wait_for_option(ann, "Speed", "Fast");
    wait_for_texts(ann, ".team b", &["Blue", "Orange"]);
    assert_eq!(texts(ann, ".team [data-action=remove-bot]"), [""; 0]);
}

#[test]
fn a_match_in_teams_has_totals_a_team_podium_and_its_options_in_the_replay() {
    let relay = Relay::start();
    let ann = Browser::phone();
    ann.set_screen(320, 568, 1.0, true);
    ann.before_each_page(&npm_file("axe-core/axe.min.js"));
    ann.open(&relay.url());
    ann.press("Play solo");
    ann.click("checkbox", "Teams");
    ann.find("combobox", "Speed").type_text("F");
    ann.select("#rounds option:first-child").click();
    ann.find("button", "Join Orange");
    audit(&ann, "teams-lobby", "#lobby .team");

    ann.press("Start");
    wait_for_texts(&ann, ".team-score > b", &["Blue", "Orange"]);
    audit_stopped(&ann, "teams-match", "[data-screen=match] .team-score");
    ann.wait_for_phase("results");
    ann.wait_for_text("team wins!");
    let winner = &texts(&ann, ".standing > .name")[0];
    assert_eq!(texts(&ann, "#results h1"), [format!("{winner} team wins!")]);
    audit(&ann, "teams-results", "#results .standing");

    ann.press("Watch replay");
    wait_for_texts(&ann, "#replay-options", &["Speed: Fast"]);
}

#[test]
fn the_volumes_are_set_by_keyboard_and_outlast_a_reload() {
    let relay = Relay::start();
    let ann = Browser::start(Engine::Chromium);
    ann.before_each_page(&npm_file("axe-core/axe.min.js"));
    ann.open(&relay.url());
    ann.press("Play solo");
    ann.press("Volume");
    ann.find("slider", "Music").type_text(&LEFT.repeat(4));
    audit(&ann, "volume", "#volume[open]");

    ann.reload();
    ann.press("Play solo");
    ann.press("Volume");

    let values = ["Effects", "Music"].map(|it| ann.find("slider", it).property("value"));
    assert_eq!(values, [json!("100"), json!("80")]);
}
