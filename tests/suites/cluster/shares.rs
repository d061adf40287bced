//! One address's share, where Redis suggests the rooms and their owners know the shares.

use std::collections::BTreeSet;

use parlor_tests::{Client, HelloBuilder, Redis, Relay, wait_for};
use parlor_wire::{ErrorCode, Welcome};

use crate::{FLAGS, public_rooms};

const SCHOOL: &str = "192.0.2.200";

fn two_nodes(flags: &[&str]) -> (Redis, [Relay; 2]) {
    let redis = Redis::start();
    let nodes = redis.cluster(&[&FLAGS[..], &["--trusted-proxy=127.0.0.1"], flags].concat());
    (redis, nodes)
}

fn join_from(
    node: &Relay,
    address: &str,
    hello: &HelloBuilder,
) -> Result<(Client, Welcome), ErrorCode> {
    let client = Client::with_headers(node.address(), &[("x-forwarded-for", address)]);
    client.unwrap().try_join(hello)
}

#[test]
fn pupils_meet_each_other_once_their_school_has_its_half_of_every_other_room() {
    let (_redis, [near, far]) = two_nodes(&[]);
    let mut members = Vec::new();
    for leader in 0..10 {
        let public = HelloBuilder::create(0).with(|room| (room.public, room.capacity) = (true, 4));
        let (client, welcome) = join_from(&far, &format!("192.0.2.{leader}"), &public).unwrap();
        let pupil = |person| join_from(&near, SCHOOL, &HelloBuilder::join(person, welcome.room));
        members.extend([client, pupil(1).unwrap().0, pupil(2).unwrap().0]);
    }
    let wait_for_reports = || {
        wait_for("the owners' own counts", || {
            let rooms = public_rooms(&near);
            (rooms.iter().filter(|room| room["members"] == 3).count() >= 10).then_some(())
        });
    };

    let rooms = BTreeSet::from_iter((10..13).map(|person| {
        wait_for_reports();
        let (client, welcome) = join_from(&near, SCHOOL, &HelloBuilder::quick(person, 4)).unwrap();
        members.push(client);
        // Longer than a report takes, so that no room looks full for having been suggested.
        std::thread::sleep(std::time::Duration::from_millis(600));
        welcome.room
    }));

    assert_eq!(rooms.len(), 1);
}

#[test]
fn a_room_that_is_refused_for_its_address_is_never_listed() {
    let (_redis, [node, _]) = two_nodes(&["--address-new-rooms=1"]);
    let public = HelloBuilder::create(0).with(|room| room.public = true);

    let answers = [(); 20].map(|()| join_from(&node, SCHOOL, &public));

    assert_eq!(answers.iter().flatten().count(), 1);
    assert_eq!(public_rooms(&node).len(), 1);
}

#[test]
fn a_tunnelled_socket_is_closed_with_the_owners_code() {
    let (_redis, [owner, other]) = two_nodes(&[]);
    let (_ann, welcome) = Client::join_room(owner.address(), &HelloBuilder::create(0));
    let (mut bob, _) = Client::join_room(other.address(), &HelloBuilder::join(1, welcome.room));

    bob.send(&HelloBuilder::create(1).message());

    assert_eq!(bob.close_code(), 1008);
}
