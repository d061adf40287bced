//! The leader's tools, the chat, and a party that plays more than one game.

use parlor_tests::{Engine, Player, Relay, wait_for};

use super::{ENTER, lobby, rename, texts, wait_for_texts};

#[test]
fn the_leader_locks_passes_the_lead_and_kicks() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    rename(ann, "Ann");
    rename(bob, "Bob");
    for button in ["Add bot", "Start"] {
        assert!(
            bob.look_for("button", button)
                .is_none_or(|it| !it.is_enabled())
        );
    }

    ann.click("checkbox", "Locked");
    wait_for("the lock", || {
        (bob.select("#locked").property("checked") == true).then_some(())
    });
    let cy = Player::new(Engine::Chromium, &relay);
    cy.open(&format!("{}#{}", cy.url, party.code));
    cy.wait_for_text("is locked");

    ann.press("Manage Bob");
    ann.press("Make leader: Bob");
    bob.wait_for_text("You are the leader now.");
    bob.click("checkbox", "Locked");
    bob.press("Manage Ann");
    bob.press("Kick Ann");

    ann.wait_for_text("The leader removed you");
    ann.fill("Room code", &(party.code.clone() + ENTER));
    cy.press("Try again");
    assert_eq!(cy.wait_for_phase("lobby").members.len(), 2);
    ann.wait_for_text("The leader removed you");
}

#[test]
fn chat_is_docked_in_a_wide_lobby_and_passes_by_during_a_match() {
    let relay = Relay::start();
    let party = lobby::<2>(&relay);
    let [ann, bob] = party.each();
    ann.set_screen(900, 700, 1.0, false);
    let words = "<img src=x onerror=alert(1)> &amp; שלום";

    ann.fill("Chat", &format!("{words}{ENTER}"));
    bob.wait_for_text(words);
    bob.press("Messages, 1 unread");
    wait_for("the log", || {
        (texts(bob, "#chat .words") == [words]).then_some(())
    });
    bob.press("Hide messages");

    ann.click("radio", "Bomber");
    party.start_with_bots(0);
    bob.tap_keys(&format!("tgood luck{ENTER}"));
    wait_for("the toast", || {
        (texts(ann, "#toast .words") == ["good luck"]).then_some(())
    });
}

#[test]
fn the_party_changes_game_without_leaving_and_keeps_the_evenings_score() {
    let relay = Relay::start();
    let party = lobby::<1>(&relay);
    let ann = &party.players[0];
    ann.select("#rounds option:first-child").click();
    ann.press("Add bot");
    ann.select("#seats option[value='2']:is(select:not([hidden]) *)")
        .click();
    ann.press("Start");
    ann.wait_for_text("Matches won tonight");
    ann.press("Rematch");
    ann.wait_for_phase("playing");
    ann.wait_for_phase("results");
    wait_for("two wins", || {
        (texts(ann, "#evening b") == ["2"]).then_some(())
    });

    ann.press("Back to lobby");
    ann.click("radio", "Arena");
    ann.press("Start");

    ann.wait_for_text("Blink");
    assert_eq!(ann.status().room.unwrap(), party.code);
    assert_eq!(ann.network.upgrades(), 1);
}

#[test]
fn a_kick_takes_a_name_off_the_scores_and_off_the_results() {
    let relay = Relay::start();
    let party = lobby::<3>(&relay);
    let [ann, bob, cy] = party.each();
    for (player, name) in [(ann, "Ann"), (bob, "Bob"), (cy, "Cy")] {
        rename(player, name);
    }
    let kick = |name| {
        ann.press(&format!("Room {}", party.code));
        ann.press(&format!("Kick {name}"));
        ann.press("Close");
    };
    ann.click("radio", "Bomber");
    ann.select("#rounds option:first-child").click();
    party.start_with_bots(0);
    wait_for_texts(bob, "#scores .name", &["Ann", "Bob", "Cy"]);

    kick("Cy");

    wait_for_texts(bob, "#scores .name", &["Ann", "Bob", "Widget"]);
    bob.screenshot("kicked-in-a-match");
    wait_for("the results", || {
        // They blow themselves up.
        [ann, bob].iter().for_each(|player| player.tap_keys(" "));
        (ann.status().phase == "results").then_some(())
    });

    kick("Bob");

    ann.wait_for_text("Removed player");
    let dee = Player::new(Engine::Chromium, &relay);
    dee.join(&party.code);
    for player in [ann, &dee] {
        player.wait_for_text("Removed player");
        let mut names = texts(player, "#podium .name");
        names.sort();
        assert_eq!(names, ["Ann", "Removed player", "Widget"]);
    }
}

#[test]
fn only_those_who_are_still_at_the_results_count_as_ready_or_not() {
    let relay = Relay::start();
    let party = lobby::<3>(&relay);
    let [ann, bob, cy] = party.each();
    ann.click("radio", "Bomber");
    ann.select("#rounds option:first-child").click();
    party.start_with_bots(0);
    wait_for("the results", || {
        [bob, cy].iter().for_each(|player| player.tap_keys(" "));
        (bob.status().phase == "results").then_some(())
    });
    ann.wait_for_text("of 2 ready");

    cy.press("Leave");
    ann.wait_for_text("of 1 ready");
    bob.press("Leave");

    ann.wait_for_text("Bomber needs 2 players");
    assert!(!ann.find("button", "Rematch").is_enabled());
}
