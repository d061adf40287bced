//! A node with no process, which calls a release's script as that release's relay does.

use parlor_tests::Redis;
use serde_json::{Value, json};

const LEASE_MS: &str = "2500";

pub(crate) struct ScriptedNode<'a> {
    redis: &'a Redis,
    id: u64,
    script: &'static str,
    /// What a report takes between the node's address and its rooms.
    samples: &'static [&'static str],
}

impl<'a> ScriptedNode<'a> {
    pub(crate) fn of_this_release(redis: &'a Redis) -> Self {
        Self {
            redis,
            id: 1,
            script: include_str!("../../../relay/src/cluster/registry.lua"),
            samples: &["[]"],
        }
    }

    /// Its script is an unchanged copy.
    pub(crate) fn of_the_previous_release(redis: &'a Redis) -> Self {
        Self {
            redis,
            id: 2,
            script: include_str!("previous_registry.lua"),
            samples: &[],
        }
    }

    pub(crate) fn call(&self, operation: &str, arguments: &[&str]) -> String {
        let id = self.id.to_string();
        let start = ["EVAL", self.script, "0", operation, &id, LEASE_MS];
        self.redis.query(&[&start, arguments].concat())
    }

    /// Reports public rooms, and takes a lease that outlasts the test.
    pub(crate) fn report(&self, rooms: &[Value]) {
        let entry = json!({"id": self.id, "address": "127.0.0.1:1", "secret": ""}).to_string();
        let pair = |room: &Value| [room["room"].as_str().unwrap().into(), room.to_string()];
        let pairs: Vec<String> = rooms.iter().flat_map(pair).collect();
        let mut arguments = [&[&*entry], self.samples].concat();
        arguments.extend(pairs.iter().map(String::as_str));
        let reply = self.call("report", &arguments);
        assert!(reply.contains(&entry), "{reply}");
        let id = self.id.to_string();
        self.redis.query(&["ZADD", "parlor:leases", "1e15", &id]);
    }
}

/// An open room of Snake, with what every release lists.
pub(crate) fn listing(code: &str, members: u32) -> Value {
    json!({"room": code, "game": "Snake", "members": members, "capacity": 8, "locked": false})
}
