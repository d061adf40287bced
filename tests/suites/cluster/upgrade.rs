//! Nodes of the previous release share Redis with this one's during an upgrade.

use parlor_tests::{HelloBuilder, Redis, Relay, wait_for};
use parlor_wire::ErrorCode;

use crate::scripted_node::{ScriptedNode, listing};
use crate::{FLAGS, join_room, public_codes, try_join};

#[track_caller]
fn wait_for_list(node: &Relay, codes: &[&str]) {
    wait_for(&format!("the list to be {codes:?}"), || {
        (public_codes(node) == codes).then_some(())
    });
}

#[test]
fn each_release_finds_lists_and_offers_the_rooms_of_the_other() {
    let redis = Redis::start();
    let old = ScriptedNode::of_the_previous_release(&redis);
    old.report(&[listing("SMALL", 2), listing("LARGE", 3)]);
    let [new]: [Relay; 1] = redis.cluster(&FLAGS);
    let hello = HelloBuilder::create(0).with(|it| it.public = true);
    let (_ann, welcome) = join_room(&new, &hello);
    let (code, address) = (welcome.room.as_str(), new.address().to_string());

    // The old node counts no addresses, so its rooms rank by their members alone.
    wait_for_list(&new, &[code, "LARGE", "SMALL"]);
    old.report(&[listing("SMALL", 4)]);
    wait_for_list(&new, &[code, "SMALL", "LARGE"]);
    // The old node has no port to tunnel to, but its room must not be opened again.
    let reopened = try_join(&new, &HelloBuilder::reopen(1, "SMALL".parse().unwrap()));
    assert_eq!(reopened.err(), Some(ErrorCode::Unavailable));
    let offered = ScriptedNode::of_this_release(&redis);
    offered.report(&[]);
    let offered = offered.call("choose", &["FRESH", "", "Snake", "", code]);
    assert!(offered.starts_with("SMALL"), "{offered}");

    assert!(old.call("find", &[code, "1"]).contains(&address));
    let offered = old.call("choose", &["FRESH", "", "Snake", "SMALL", "LARGE"]);
    assert!(offered.starts_with(code) && offered.contains(&address));

    old.call("leave", &[]);
    wait_for_list(&new, &[code]);
    assert_eq!(
        join_room(&new, &HelloBuilder::quick(2, 8)).1.room,
        welcome.room
    );
    assert!(!new.wait_for_output("").contains("lost a key"));
}

#[test]
fn an_old_node_that_leaves_with_the_only_rooms_is_not_taken_for_a_lost_key() {
    let redis = Redis::start();
    let [new]: [Relay; 1] = redis.cluster(&FLAGS);
    let old = ScriptedNode::of_the_previous_release(&redis);
    old.report(&[listing("MOVING", 2)]);
    wait_for_list(&new, &["MOVING"]);

    old.call("leave", &[]);

    let (_ann, welcome) =
        try_join(&new, &HelloBuilder::reopen(0, "MOVING".parse().unwrap())).unwrap();
    assert!(welcome.created);
}
