//! Nodes and Redis die, stop and come back. `make bench` measures how long recovery takes.

use parlor_tests::{HelloBuilder, wait_for};
use parlor_wire::ErrorCode;

use crate::{assert_reopens, join_room, room_across, rooms_on, three_nodes, try_join};

#[test]
fn a_killed_owners_room_reopens_elsewhere() {
    let (_redis, mut nodes) = three_nodes();
    let ([_, mut bob, mut cy], welcome) = room_across(&nodes);

    nodes[0].kill();

    assert_eq!([bob.refusal(), cy.refusal()], [ErrorCode::Unavailable; 2]);
    assert_reopens(welcome.room, [&nodes[1], &nodes[2]]);
}

#[test]
fn a_member_who_was_only_tunnelled_through_a_killed_node_comes_straight_back() {
    let (_redis, mut nodes) = three_nodes();
    let ([mut ann, ..], welcome) = room_across(&nodes);

    nodes[1].kill();

    let (mut bob, back) = try_join(&nodes[2], &HelloBuilder::reopen(1, welcome.room)).unwrap();
    assert_eq!((back.instance, back.members.len()), (welcome.instance, 3));
    ann.assert_exchanges_data_with(&mut bob);
}

#[test]
fn a_rolling_restart_hands_a_room_on_at_once_each_time() {
    let (redis, mut nodes) = three_nodes();
    let room = "ROLLING".parse().unwrap();
    for turn in 0..3 {
        let (mut ann, welcome) = try_join(&nodes[turn], &HelloBuilder::reopen(0, room)).unwrap();
        let (mut bob, _) = join_room(&nodes[(turn + 1) % 3], &HelloBuilder::reopen(1, room));
        assert!(welcome.created);

        nodes[turn].signal("TERM");

        assert_eq!([ann.refusal(), bob.refusal()], [ErrorCode::Restarting; 2]);
        drop((ann, bob));
        assert!(nodes[turn].exit_status().success());
        assert_eq!(redis.query(&["HEXISTS", "parlor:owners", "ROLLING"]), "0");
        nodes[turn].restart();
    }
}

#[test]
fn a_node_that_wakes_after_its_lease_sends_its_members_to_the_new_owner() {
    let (_redis, nodes) = three_nodes();
    let ([mut ann, _, mut cy], welcome) = room_across(&nodes);
    let (mut undisturbed, kept) = join_room(&nodes[0], &HelloBuilder::create(7));

    nodes[0].signal("STOP");
    let (mut bob, moved) = join_room(&nodes[1], &HelloBuilder::reopen(1, welcome.room));
    nodes[0].signal("CONT");

    assert_eq!([ann.refusal(), cy.refusal()], [ErrorCode::Unavailable; 2]);
    let (mut ann, back) = join_room(&nodes[0], &HelloBuilder::reopen(0, welcome.room));
    assert_eq!(back.instance, moved.instance);
    ann.assert_exchanges_data_with(&mut bob);
    // Nobody took the other room, so the node has it still.
    undisturbed
        .assert_exchanges_data_with(&mut join_room(&nodes[2], &HelloBuilder::join(8, kept.room)).0);
    assert_eq!(nodes.each_ref().map(rooms_on), [1, 1, 0]);
}

#[test]
fn while_redis_is_stuck_matches_go_on_and_only_the_directory_is_unavailable() {
    let (redis, nodes) = three_nodes();
    let ([_ann, mut bob, mut cy], welcome) = room_across(&nodes);

    redis.signal("STOP");

    for hello in [
        HelloBuilder::create(3),
        HelloBuilder::quick(3, 4),
        HelloBuilder::join(3, welcome.room),
    ] {
        assert_eq!(
            try_join(&nodes[1], &hello).err(),
            Some(ErrorCode::Unavailable)
        );
    }
    assert_eq!(nodes[1].get("rooms").status_code, 503);
    assert_eq!(nodes[1].get("healthz").status_code, 200);
    assert!(try_join(&nodes[0], &HelloBuilder::reopen(0, welcome.room)).is_ok());
    bob.assert_exchanges_data_with(&mut cy);

    redis.signal("CONT");
    assert_eq!(
        join_room(&nodes[1], &HelloBuilder::reopen(3, welcome.room))
            .1
            .instance,
        welcome.instance
    );
}

#[test]
fn when_redis_comes_back_empty_a_live_room_is_not_opened_again_before_its_owner_has_reported() {
    let (mut redis, nodes) = three_nodes();
    let ([_ann, mut bob, mut cy], welcome) = room_across(&nodes);
    redis.kill();
    nodes[1].wait_for_output("cannot reach Redis");
    bob.assert_exchanges_data_with(&mut cy);

    // So another node is the first to find Redis empty.
    nodes[0].signal("STOP");
    redis.restart();
    wait_for("a node to register", || {
        (redis.query(&["HLEN", "parlor:nodes"]) == "2").then_some(())
    });
    let early = try_join(&nodes[1], &HelloBuilder::reopen(3, welcome.room));
    nodes[0].signal("CONT");

    assert_eq!(early.err(), Some(ErrorCode::Unavailable));
    assert_eq!(
        join_room(&nodes[1], &HelloBuilder::reopen(3, welcome.room))
            .1
            .instance,
        welcome.instance
    );
    assert_eq!(nodes.each_ref().map(rooms_on), [1, 0, 0]);
    bob.assert_exchanges_data_with(&mut cy);
}

#[test]
fn a_flushed_redis_is_filled_again() {
    let (redis, nodes) = three_nodes();
    let (_members, welcome) = room_across(&nodes);

    redis.query(&["FLUSHALL"]);

    assert_eq!(
        join_room(&nodes[2], &HelloBuilder::reopen(3, welcome.room))
            .1
            .instance,
        welcome.instance
    );
    nodes[0].wait_for_output("registering its rooms again");
}
