//! An upgrade stops every node, and starts new ones on the same Redis.

use parlor_tests::{HelloBuilder, Redis, Relay, wait_for};
use serde_json::json;

use crate::{FLAGS, assert_reopens, public_codes, room_across, three_nodes, try_join};

#[test]
fn a_room_reopens_after_every_node_has_restarted_together() {
    for signal in ["TERM", "KILL"] {
        let (_redis, mut nodes) = three_nodes();
        let (_members, welcome) = room_across(&nodes);

        nodes.iter().for_each(|node| node.signal(signal));
        nodes.iter_mut().for_each(|node| _ = node.exit_status());
        nodes.iter_mut().for_each(Relay::restart);

        assert_reopens(welcome.room, [&nodes[1], &nodes[2]]);
    }
}

#[test]
fn what_a_killed_node_of_another_release_left_in_redis_harms_nobody_and_is_cleared() {
    let redis = Redis::start();
    let entry = json!({"id": 7, "address": "127.0.0.1:1", "secret": ""}).to_string();
    // It has no `players` and no `rank`.
    let listing =
        json!({"room": "LEFT", "game": "Snake", "members": 2, "capacity": 8, "locked": false});
    for command in [
        ["HSET", "parlor:nodes", "7", &entry].as_slice(),
        &["ZADD", "parlor:leases", "1e15", "7"],
        &["HSET", "parlor:owners", "LEFT", "7"],
        &["SADD", "parlor:owned:7", "LEFT"],
        &["HSET", "parlor:public", "LEFT", &listing.to_string()],
        &["ZADD", "parlor:open:Snake", "2", "LEFT"],
    ] {
        assert_eq!(redis.query(command), "1");
    }

    let [node]: [Relay; 1] = redis.cluster(&FLAGS);

    let (_ann, fresh) = try_join(&node, &HelloBuilder::quick(0, 8)).unwrap();
    assert_eq!(public_codes(&node), [fresh.room.as_str()]);

    redis.query(&["ZADD", "parlor:leases", "0", "7"]);
    wait_for("the dead node's room to be cleared", || {
        (redis.query(&["HEXISTS", "parlor:public", "LEFT"]) == "0").then_some(())
    });
    let reopen = HelloBuilder::reopen(1, "LEFT".parse().unwrap());
    assert!(try_join(&node, &reopen).unwrap().1.created);
}
