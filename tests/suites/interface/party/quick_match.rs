//! People who are alone in public rooms find each other.

use parlor_tests::{Engine, Player, Relay, wait_for};

use super::audit_at_each_size;

fn at_menu<const N: usize>(relay: &Relay) -> [Player; N] {
    [(); N].map(|()| {
        let player = Player::new(Engine::Chromium, relay);
        player.open(&player.url);
        player
    })
}

fn quick_match(player: &Player) -> String {
    player.press("Quick match");
    player.wait_for_phase("lobby").room.unwrap()
}

/// Returns the room in which they are together.
fn wait_for_meeting(players: [&Player; 2]) -> String {
    wait_for("them to meet", || {
        let [one, other] = players.map(|player| player.status());
        let is_together = one.room == other.room && one.members.len() == 2;
        one.room.filter(|_| is_together)
    })
}

#[test]
fn two_who_were_given_a_room_each_while_one_was_offline_meet_in_one_of_them() {
    let relay = Relay::start();
    let [ann, bob] = at_menu(&relay);
    let first = quick_match(&ann);
    bob.wait_for_text("Public rooms");
    ann.network.cut();
    ann.network.go_silent();
    bob.select("#public-rooms[hidden]");
    let second = quick_match(&bob);
    assert_ne!(first, second);

    ann.network.carry_only_new_connections();

    assert!([first, second].contains(&wait_for_meeting([&ann, &bob])));
    ann.wait_for_text("Starting in");
}

#[test]
fn whoever_has_set_a_room_up_stays_in_it_and_the_other_comes_even_after_a_reload() {
    let relay = Relay::start();
    let [ann, bob] = at_menu(&relay);
    ann.click("radio", "Bomber");
    let own = quick_match(&ann);
    quick_match(&bob);
    bob.reload();
    bob.wait_for_text("Another room wants players for Bomber.");

    ann.click("radio", "Snake");

    assert_eq!(wait_for_meeting([&ann, &bob]), own);
}

#[test]
fn someone_alone_is_offered_a_room_that_waits_for_another_game() {
    let relay = Relay::start();
    let [ann, bob] = at_menu(&relay);
    ann.click("radio", "Bomber");
    let waiting = quick_match(&ann);
    bob.press("Create room");
    bob.click("checkbox", "Public");

    ann.wait_for_text("Another room wants players for Snake.");
    bob.wait_for_text("Another room wants players for Bomber.");
    audit_at_each_size(&bob, "another-room", "#lobby .other-room");
    bob.press("Go there");

    assert_eq!(wait_for_meeting([&ann, &bob]), waiting);
    ann.wait_for_text("Starting in");
    assert!(ann.look_for("button", "Go there").is_none());
}
