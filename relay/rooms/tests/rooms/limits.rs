//! Rates, backlogs and the number of rooms.

use std::net::IpAddr;

use parlor_rooms::Limits;
use parlor_wire::{ErrorCode, ToRelay};

use crate::World;

#[test]
fn the_message_rate_allows_its_burst_and_reconnecting_refills_nothing() {
    let mut world = World::new();
    let ann = world.enter(1, "ROOM");

    (0..2000).for_each(|_| world.send(ann, ToRelay::Ping(0)));
    assert_eq!(world.refusal(ann), None);
    world.send(ann, ToRelay::Ping(0));
    assert_eq!(world.refusal(ann), Some(ErrorCode::TooFast));

    let at_once = world.join(1, "ROOM");
    world.run_for(50, &[]);
    let later = world.join(1, "ROOM");
    assert_eq!(
        [at_once, later].map(|it| world.refusal(it)),
        [Some(ErrorCode::TooFast), None]
    );
}

#[test]
fn a_host_may_send_at_a_rate_that_a_guest_may_not() {
    let mut world = World::new();
    let members = [1, 2].map(|person| world.enter(person, "ROOM"));

    for _ in 0..100 {
        members
            .iter()
            .for_each(|&it| world.send(it, ToRelay::ToAll(vec![0; 12_000])));
        world.run_for(50, &[]);
    }

    assert_eq!(
        members.map(|it| world.refusal(it)),
        [None, Some(ErrorCode::TooFast)]
    );
}

#[test]
fn a_member_with_a_full_backlog_is_disconnected_rather_than_skipped() {
    let mut world = World::new();
    let members @ [ann, bob, _] = [1, 2, 3].map(|person| world.enter(person, "ROOM"));
    world.relay.set_backlog(bob, (1 << 20) - 100);

    world.send(ann, ToRelay::ToAll(vec![0; 100]));

    assert_eq!(
        members.map(|it| world.refusal(it)),
        [None, Some(ErrorCode::TooSlow), None]
    );
}

#[test]
fn a_full_relay_gives_up_its_oldest_empty_room_and_never_an_occupied_one() {
    let mut limits = Limits::DEFAULT;
    limits.rooms = 2;
    let mut world = World::with(limits);
    let [newer, older] = ["AAAA", "BBBB"].map(|code| world.enter(1, code));
    let third = world.enter(1, "CCCC");
    assert_eq!(world.refusal(third), Some(ErrorCode::ServerFull));

    world.send(older, ToRelay::Leave);
    world.run_for(50, &[]);
    world.send(newer, ToRelay::Leave);
    world.enter(1, "CCCC");

    let joins = ["AAAA", "BBBB", "CCCC"].map(|code| world.join(2, code));
    assert_eq!(
        joins.map(|it| world.refusal(it)),
        [None, Some(ErrorCode::NoSuchRoom), None]
    );
}

#[test]
fn an_address_that_guesses_codes_learns_nothing_more_but_its_members_can_come_back() {
    let mut world = World::new();
    world.enter(1, "ROOM");
    world.address = Some(IpAddr::from([192, 0, 2, 1]).into());
    let neighbour = world.join(2, "ROOM");
    world.drop(neighbour);

    for _ in 0..60 {
        let guess = world.join(3, "WRONG");
        assert_eq!(world.refusal(guess), Some(ErrorCode::NoSuchRoom));
    }

    let tries = [
        world.join(3, "WRONG"),
        world.join(3, "ROOM"),
        world.join(2, "ROOM"),
    ];
    let too_fast = Some(ErrorCode::TooFast);
    assert_eq!(
        tries.map(|it| world.refusal(it)),
        [too_fast, too_fast, None]
    );
    world.run_for(1000, &[]);
    let patient = world.join(3, "ROOM");
    assert_eq!(world.refusal(patient), None);
}
