//! Places, the lead and the host's role, as time passes.

use parlor_rooms::ConnectionId;
use parlor_wire::{ErrorCode, Fitness, MemberId, ToClient, ToRelay};

use crate::{World, settings};

fn three() -> (World, [ConnectionId; 3]) {
    let mut world = World::new();
    let members = [1, 2, 3].map(|person| world.enter(person, "ROOM"));
    (world, members)
}

fn new_host(message: &ToClient) -> Option<MemberId> {
    match message {
        ToClient::Host { id, .. } => Some(*id),
        _ => None,
    }
}

fn new_leader(message: &ToClient) -> Option<MemberId> {
    match message {
        ToClient::Leader(id) => Some(*id),
        _ => None,
    }
}

#[test]
fn an_id_is_the_documented_hash_of_the_code_and_the_key() {
    let mut world = World::new();
    let ann = world.enter(0, "ab-cd");
    assert_eq!(world.welcome(ann).you, 6_578_247_094_136_645);
}

#[test]
fn a_place_is_held_for_a_minute() {
    let (mut world, [ann, bob, cy]) = three();
    world.drop(cy);

    world.run_for(59_950, &[ann, bob]);
    let early = world.join(4, "ROOM");
    world.run_for(50, &[ann, bob]);
    let late = world.join(4, "ROOM");

    assert_eq!(world.refusal(early), Some(ErrorCode::RoomFull));
    assert_eq!(world.refusal(late), None);
}

#[test]
fn the_lead_passes_to_the_oldest_connected_member_after_thirty_seconds_away() {
    let (mut world, [ann, bob, cy]) = three();
    world.drop(ann);
    world.drop(bob);

    world.run_for(29_950, &[cy]);
    assert_eq!(world.last(cy, new_leader), None);
    world.run_for(50, &[cy]);
    assert_eq!(world.last(cy, new_leader), Some(world.welcome(cy).you));
}

#[test]
fn a_silent_host_loses_the_role_after_its_lease_to_the_fittest_who_is_live() {
    let (mut world, [ann, bob, cy]) = three();
    for (member, fitness) in [
        (ann, Fitness::Visible),
        (bob, Fitness::Hidden),
        (cy, Fitness::Visible),
    ] {
        world.send(member, ToRelay::Fitness(fitness));
    }

    world.run_for(700, &[bob]);
    assert_eq!(world.last(bob, new_host), None);
    world.run_for(50, &[bob]);
    assert_eq!(world.last(bob, new_host), Some(world.welcome(bob).you));
}

#[test]
fn a_pause_of_the_relay_itself_deposes_nobody() {
    let (mut world, [ann, bob, cy]) = three();
    world.run_for(500, &[ann, bob, cy]);

    world.now += 5_000;
    world.run_for(500, &[cy, bob, ann]);

    assert_eq!(world.last(bob, new_host), None);
}

#[test]
fn a_silent_member_is_timed_out_and_keeps_its_place() {
    let (mut world, [ann, bob, cy]) = three();

    world.run_for(9_950, &[ann, bob]);
    assert_eq!(world.refusal(cy), None);
    world.run_for(50, &[ann, bob]);
    assert_eq!(world.refusal(cy), Some(ErrorCode::TimedOut));

    let back = world.join(3, "ROOM");
    assert_eq!(world.welcome(back).you, world.welcome(cy).you);
}

#[test]
fn an_empty_room_unlocks_is_led_by_the_next_to_come_and_keeps_its_code_for_an_hour() {
    let mut world = World::new();
    let ann = world.greet(1, "ROOM", Some(settings(true)));
    world.send(ann, ToRelay::Leave);

    world.run_for(3_599_950, &[]);
    let bob = world.join(2, "ROOM");
    let welcome = world.welcome(bob);
    assert_eq!((welcome.leader, welcome.host), (welcome.you, welcome.you));

    world.send(bob, ToRelay::Leave);
    world.run_for(3_600_000, &[]);
    let cy = world.join(3, "ROOM");
    assert_eq!(world.refusal(cy), Some(ErrorCode::NoSuchRoom));
}
