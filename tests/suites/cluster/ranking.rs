//! The list and quick match go by rank, however many rooms there are.

use std::cmp::Reverse;

use parlor_tests::{Redis, Relay, wait_for};
use serde_json::json;

use crate::scripted_node::{ScriptedNode, listing};
use crate::{FLAGS, public_codes, public_rooms};

#[test]
fn of_nine_thousand_rooms_the_list_has_the_first_thousand_and_costs_a_few_commands() {
    let redis = Redis::start();
    let [node]: [Relay; 1] = redis.cluster(&FLAGS);
    let other = ScriptedNode(&redis);
    let mut rooms = Vec::from_iter((0..9000).map(|n| (Reverse(n * 7 % 61), format!("ROOM{n}"))));
    for part in rooms.chunks(500) {
        let room = |(rank, code): &(Reverse<u32>, String)| listing(code, 7 - rank.0 % 7, rank.0);
        other.report(&Vec::from_iter(part.iter().map(room)));
    }

    rooms.sort();
    let first = Vec::from_iter(rooms.into_iter().take(1000).map(|(_, code)| code));
    assert_eq!(public_codes(&node), first);
    assert_eq!(
        public_rooms(&node)[0],
        json!({
            "room": first[0], "game": "Snake", "members": 1, "players": 3, "capacity": 8,
            "locked": false,
        })
    );
    let before = redis.commands();
    assert_eq!(other.call("rooms", &["1000"]).lines().count(), 1000);
    assert!(redis.commands() - before < 100);
}

#[test]
fn quick_match_takes_the_highest_rank_and_each_newcomer_raises_it() {
    let redis = Redis::start();
    let [node]: [Relay; 1] = redis.cluster(&FLAGS);
    let other = ScriptedNode(&redis);
    other.report(&[
        listing("CROWDED", 7, u32::MAX - 9),
        listing("FIRST", 1, u32::MAX),
        listing("SECOND", 1, u32::MAX - 1),
    ]);
    let choose = |skipped: &[&str]| {
        let answer = other.call("choose", &[&["FRESH", "", "Snake", ""], skipped].concat());
        answer.lines().next().unwrap().to_string()
    };

    assert_eq!(choose(&[]), "FIRST");
    assert_eq!([(); 3].map(|()| choose(&["FIRST"])), ["SECOND"; 3]);

    assert_eq!(choose(&[]), "SECOND");
    wait_for("the list to agree", || {
        (public_codes(&node) == ["SECOND", "FIRST", "CROWDED"]).then_some(())
    });
}
