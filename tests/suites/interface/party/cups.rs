//! A cup that is cut short.

use parlor_tests::{GAMES, Party, Relay};

use super::{audit_at_each_size, lobby, rename, texts, wait_for_texts};

/// Ann and Bob, who have started a cup of nothing but Snake.
fn cup_of_snake(relay: &Relay) -> Party {
    let party = lobby::<2>(relay);
    let ann = &party.players[0];
    rename(ann, "Ann");
    rename(&party.players[1], "Bob");
    ann.click("checkbox", "Cup");
    for game in &GAMES[1..] {
        ann.click("checkbox", game);
    }
    ann.press("Start");
    ann.select("body[data-screen=cup]");
    party
}

#[test]
fn ending_a_cup_asks_first_and_shows_the_standings_with_any_lot_explained() {
    let relay = Relay::start();
    let party = cup_of_snake(&relay);
    let [ann, bob] = party.each();
    let ask = || {
        // By script, as the room's dialog closes whenever the cup moves on.
        ann.run("document.querySelector('#room-button').click(); document.querySelector('#room .back').click()");
        ann.find("dialog", "End the cup for everyone?");
    };
    ask();
    ann.wait_for_text("there is no champion");
    ann.press("Play on");
    ask();

    // Nobody steers, so both hit a wall at once.
    ann.wait_for_text("The points so far decide the champion.");
    audit_at_each_size(ann, "ending-a-cup", "#ending-cup[open]");
    assert_eq!(bob.status().phase, "playing");
    ann.press("End the cup");

    bob.wait_for_text("wins the cup!");
    bob.wait_for_text("were level on points, so the champion was drawn by lot.");
    assert_eq!(texts(bob, "#podium .name").len(), 2);
    audit_at_each_size(bob, "cup-by-lot", "#podium");
    ann.press("Back to lobby");
    bob.wait_for_phase("lobby");
}

#[test]
fn of_two_players_the_one_who_stays_is_the_champion() {
    let relay = Relay::start();
    let party = cup_of_snake(&relay);
    let [ann, bob] = party.each();

    ann.press("Leave");
    ann.find("dialog", "Leave this match?");
    ann.press("Leave");

    wait_for_texts(bob, "#results h1", &["Bob wins the cup!"]);
    bob.wait_for_text("Everyone else has left.");
    assert_eq!(texts(bob, "#podium .name"), ["Bob"]);
    audit_at_each_size(bob, "cup-alone", "#podium");
}
