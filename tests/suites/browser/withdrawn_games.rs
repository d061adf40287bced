//! A room whose game the operator takes away.

use std::fs;

use parlor_tests::{
    Engine, Party, Player, SECOND_GAME_FILE, listed_games, relay_with, sample_game, wait_for,
    wait_for_agreement,
};

#[test]
fn a_newcomer_is_told_and_so_is_the_leader_who_then_chooses_another() {
    let (mut relay, folder) = relay_with([SECOND_GAME_FILE.into()]);
    let party = Party::in_lobby("Showcase", [Player::new(Engine::Chromium, &relay)]);
    let (ann, bob) = (&party.players[0], Player::phone(&relay));
    ann.press("Start");
    ann.wait_for_phase("playing");

    fs::remove_file(folder.path().join("0.parlor")).unwrap();
    relay.restart();
    wait_for_agreement(&[ann]);
    bob.open(&format!("{}#{}", bob.url, party.code));
    bob.wait_for_text("The server no longer has the room's game");
    bob.screenshot("withdrawn-in-match");

    ann.press(&format!("Room {}", party.code));
    ann.press("End match for everyone");
    ann.wait_for_text("The server no longer has this game. Choose another.");
    bob.wait_for_text("The server no longer has this game.");
    assert!(!ann.find("button", "Start").is_enabled());
    ann.screenshot("withdrawn-leader");
    bob.screenshot("withdrawn-guest");

    ann.click("radio", "Bomber");
    ann.press("Start");
    wait_for_agreement(&[ann, &bob]);
}

#[test]
fn a_public_room_moves_on_by_itself() {
    let (relay, folder) = relay_with([SECOND_GAME_FILE.into()]);
    let ann = Player::new(Engine::Chromium, &relay);
    ann.open(&ann.url);
    ann.click("radio", "Showcase");
    ann.press("Quick match");
    assert_eq!(ann.wait_for_phase("lobby").game.unwrap().name, "Showcase");

    fs::remove_file(folder.path().join("0.parlor")).unwrap();

    ann.wait_for_text("The server no longer has Showcase.");
    let first = listed_games(&relay).remove(0).name;
    wait_for("another game", || {
        ann.status().game.filter(|it| it.name == first)
    });
}

#[test]
fn a_cup_keeps_a_game_that_has_a_new_version_and_says_which_it_has_lost() {
    let (relay, folder) = relay_with([SECOND_GAME_FILE.into(), sample_game("Golf")]);
    let party = Party::in_lobby("Snake", [Player::new(Engine::Chromium, &relay)]);
    let ann = &party.players[0];
    ann.click("checkbox", "Cup");
    let showcase = || ann.find("checkbox", "Showcase");
    let old = showcase().property("outerHTML");

    fs::write(folder.path().join("0.parlor"), sample_game("Showcase")).unwrap();
    fs::remove_file(folder.path().join("1.parlor")).unwrap();

    ann.wait_for_text("The server no longer has Golf.");
    wait_for("the new version to be in the cup", || {
        (showcase().property("outerHTML") != old && showcase().property("checked") == true)
            .then_some(())
    });
}

#[test]
fn a_game_that_the_relay_has_yet_to_read_stays_on_the_menu_and_in_the_room() {
    let (mut relay, folder) = relay_with([SECOND_GAME_FILE.into()]);
    let party = Party::in_lobby("Showcase", [Player::new(Engine::Chromium, &relay)]);
    let ann = &party.players[0];
    let (path, lists) = (
        folder.path().join("0.parlor"),
        "return performance.getEntries().filter((it) => it.name.endsWith('games.json')).length",
    );

    // A copy that goes on and on.
    relay.kill();
    fs::write(&path, &SECOND_GAME_FILE[..999]).unwrap();
    relay.restart();
    ann.wait_until("the room", |status| status.connection == "online");
    let before = ann.run(lists).as_u64().unwrap();
    wait_for("three more lists", || {
        fs::write(&path, &SECOND_GAME_FILE[..999]).unwrap();
        (ann.run(lists).as_u64()? >= before + 3).then_some(())
    });

    assert!(ann.look_for("radio", "Showcase").is_some());
    assert!(ann.find("button", "Start").is_enabled());
}
