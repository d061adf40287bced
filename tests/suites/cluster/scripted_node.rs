//! A node with no process, which calls the script in Redis as a relay does.

use parlor_tests::Redis;
use serde_json::{Value, json};

const SCRIPT: &str = include_str!("../../../relay/src/cluster/registry.lua");
const ID: &str = "1";
const LEASE_MS: &str = "2500";

pub(crate) struct ScriptedNode<'a>(pub(crate) &'a Redis);

impl ScriptedNode<'_> {
    pub(crate) fn call(&self, operation: &str, arguments: &[&str]) -> String {
        let start = ["EVAL", SCRIPT, "0", operation, ID, LEASE_MS];
        self.0.query(&[&start, arguments].concat())
    }

    /// Reports public rooms, and takes a lease that outlasts the test.
    pub(crate) fn report(&self, rooms: &[Value]) {
        let entry = format!(r#"{{"id": {ID}, "address": "127.0.0.1:1", "secret": ""}}"#);
        let pair = |room: &Value| [room["room"].as_str().unwrap().into(), room.to_string()];
        let pairs: Vec<String> = rooms.iter().flat_map(pair).collect();
        let no_samples = "[]";
        let mut arguments = vec![&*entry, no_samples];
        arguments.extend(pairs.iter().map(String::as_str));
        let reply = self.call("report", &arguments);
        assert!(reply.contains(&entry), "{reply}");
        self.0.query(&["ZADD", "parlor:leases", "1e15", ID]);
    }
}

/// An open room of Snake, with one member.
pub(crate) fn listing(code: &str, players: u32, rank: u32) -> Value {
    json!({
        "room": code, "game": "Snake", "members": 1, "players": players, "capacity": 8,
        "locked": false, "rank": rank,
    })
}
