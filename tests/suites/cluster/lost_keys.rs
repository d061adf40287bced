//! Redis evicts keys, has them deleted, or fills up.

use std::time::{Duration, Instant};

use parlor_tests::{Client, HelloBuilder, Redis, Relay, wait_for, wait_within};
use parlor_wire::{ErrorCode, ToRelay, Welcome};

use crate::scripted_node::{ScriptedNode, listing};
use crate::{FLAGS, join_room, public_codes, rooms_on, try_join};

/// Well short of the 30 s after which a node reports every room anyway.
const MENDED_WITHIN: Duration = Duration::from_secs(10);

/// Two nodes, with a public room on the first and a private one on the second.
struct Site {
    redis: Redis,
    nodes: [Relay; 2],
    rooms: [(Client, Welcome); 2],
}

fn quick(person: u32, build: Option<&str>) -> HelloBuilder {
    let mut hello = HelloBuilder::quick(person, 64);
    hello.0.build = build.map(Into::into);
    hello
}

impl Site {
    fn start() -> Self {
        let redis = Redis::start();
        let nodes = redis.cluster(&FLAGS);
        let rooms = [
            join_room(&nodes[0], &quick(0, Some("b1"))),
            join_room(&nodes[1], &HelloBuilder::create(0)),
        ];
        // A node can miss only what it has reported.
        let site = Self {
            redis,
            nodes,
            rooms,
        };
        site.wait_for_reports();
        site
    }

    fn wait_for_reports(&self) {
        let leases = || {
            let all = self
                .redis
                .query(&["ZRANGE", "parlor:leases", "0", "1", "WITHSCORES"]);
            Vec::from_iter(all.lines().skip(1).step_by(2).map(String::from))
        };
        let before = leases();
        wait_for("both nodes to report", || {
            leases().iter().all(|it| !before.contains(it)).then_some(())
        });
    }

    fn owned_key(&self, room: usize) -> String {
        let code = self.rooms[room].1.room;
        let owner = self.redis.query(&["HGET", "parlor:owners", code.as_str()]);
        format!("parlor:owned:{owner}")
    }

    fn log(&self) -> String {
        self.nodes.iter().map(|it| it.wait_for_output("")).collect()
    }

    /// A member who would open each room afresh, through the other node, gets into the same one.
    #[track_caller]
    fn assert_no_room_is_split(&mut self) {
        for ((member, welcome), node) in self.rooms.iter_mut().zip(self.nodes.iter().rev()) {
            let (mut other, found) = join_room(node, &HelloBuilder::reopen(1, welcome.room));
            assert_eq!(found.instance, welcome.instance);
            member.assert_exchanges_data_with(&mut other);
        }
        assert_eq!(self.nodes.each_ref().map(rooms_on), [1, 1]);
    }

    #[track_caller]
    fn assert_listed_and_offered(&self) {
        let room = self.rooms[0].1.room;
        wait_within(MENDED_WITHIN, "the room to be listed", || {
            let is_up = self.nodes[1].get("rooms").status_code == 200;
            (is_up && public_codes(&self.nodes[1]) == [room.as_str()]).then_some(())
        });
        for (person, build) in [(2, Some("b1")), (3, None)] {
            let (mut member, found) = join_room(&self.nodes[1], &quick(person, build));
            assert_eq!(found.room, room);
            member.send(&ToRelay::Leave);
        }
    }
}

#[test]
fn each_key_that_is_deleted_comes_back_with_a_line_in_the_log() {
    let mut site = Site::start();
    // The last three start a grace period, which would shield the others.
    let keys = [
        &site.owned_key(0),
        &site.owned_key(1),
        "parlor:public",
        "parlor:ranked",
        "parlor:open:Snake",
        "parlor:build:b1\nSnake",
        "parlor:nodes",
        "parlor:owners",
        "parlor:leases",
        "parlor:clock",
    ];
    assert_eq!(site.redis.query(&["DBSIZE"]), keys.len().to_string());

    for key in keys {
        let line = format!("key={key:?}");
        assert!(!site.log().contains(&line), "{key} was not lost");

        assert_eq!(site.redis.query(&["DEL", key]), "1");

        site.assert_no_room_is_split();
        wait_within(MENDED_WITHIN, &format!("{key} to be back"), || {
            let is_back = site.redis.query(&["EXISTS", key]) == "1";
            (is_back && site.log().contains(&line)).then_some(())
        });
        site.assert_listed_and_offered();
    }
}

#[test]
fn a_room_is_not_opened_again_before_its_owner_has_seen_the_loss() {
    let mut site = Site::start();
    let reopen = HelloBuilder::reopen(1, site.rooms[0].1.room);
    let owned = [site.owned_key(0), site.owned_key(1)];

    site.nodes[0].signal("STOP");
    site.redis
        .query(&["DEL", "parlor:owners", &owned[0], &owned[1]]);
    let early = try_join(&site.nodes[1], &reopen);
    site.nodes[0].signal("CONT");

    assert_eq!(early.err(), Some(ErrorCode::Unavailable));
    site.assert_no_room_is_split();
}

#[test]
fn no_code_is_free_while_a_slow_node_is_still_sending_its_rooms() {
    let redis = Redis::start();
    let [node]: [Relay; 1] = redis.cluster(&FLAGS);
    let slow = ScriptedNode(&redis);
    let reopen = HelloBuilder::reopen(0, "LAST".parse().unwrap());

    redis.query(&["DEL", "parlor:owners"]);
    let (start, mut sent) = (Instant::now(), 0);
    wait_for("more than a lease to pass", || {
        sent += 1;
        slow.report(&[listing(&format!("ROOM{sent}"), 1, 1)]);
        (start.elapsed() > Duration::from_secs(3)).then_some(())
    });

    assert_eq!(try_join(&node, &reopen).err(), Some(ErrorCode::Unavailable));
    assert!(join_room(&node, &reopen).1.created);
}

#[test]
fn a_dead_nodes_room_is_freed_though_its_lease_and_its_list_of_rooms_are_lost() {
    let mut site = Site::start();
    let (room, owned) = (site.rooms[0].1.room, site.owned_key(0));

    site.nodes[0].kill();
    site.redis.query(&["DEL", "parlor:leases", &owned]);

    wait_within(MENDED_WITHIN, "the room to leave the list", || {
        public_codes(&site.nodes[1]).is_empty().then_some(())
    });
    assert!(
        join_room(&site.nodes[1], &HelloBuilder::reopen(0, room))
            .1
            .created
    );
    assert_eq!(site.redis.query(&["HLEN", "parlor:nodes"]), "1");
}

#[test]
fn the_directory_is_whole_again_after_redis_has_evicted_it() {
    let mut site = Site::start();

    site.redis
        .query(&["CONFIG", "SET", "maxmemory-policy", "allkeys-lru"]);
    site.redis.query(&["CONFIG", "SET", "maxmemory", "1"]);
    wait_for("the keys to go", || {
        (site.redis.query(&["DBSIZE"]) == "0").then_some(())
    });
    site.redis.query(&["CONFIG", "SET", "maxmemory", "0"]);

    site.assert_no_room_is_split();
    site.assert_listed_and_offered();
}

#[test]
fn while_redis_is_full_matches_go_on_and_the_log_says_why_no_room_opens() {
    let mut site = Site::start();
    let hello = HelloBuilder::join(1, site.rooms[0].1.room);
    let (mut tunnelled, _) = join_room(&site.nodes[1], &hello);

    site.redis.query(&["CONFIG", "SET", "maxmemory", "1"]);

    let refused = try_join(&site.nodes[1], &HelloBuilder::create(5));
    assert_eq!(refused.err(), Some(ErrorCode::Unavailable));
    site.nodes[0].wait_for_output("It is out of memory");
    site.rooms[0].0.assert_exchanges_data_with(&mut tunnelled);

    site.redis.query(&["CONFIG", "SET", "maxmemory", "0"]);
    site.assert_no_room_is_split();
    site.assert_listed_and_offered();
}
