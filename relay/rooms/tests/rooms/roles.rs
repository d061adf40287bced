//! Places, the lead and the host's role, as time passes.

use parlor_rooms::ConnectionId;
use parlor_wire::{ErrorCode, Fitness, Hello, MemberId, ToClient, ToRelay};

use crate::{Harness, hello, settings};

fn three() -> (Harness, [ConnectionId; 3]) {
    let mut harness = Harness::new();
    let members = [1, 2, 3].map(|person| harness.join_or_create(person, "ROOM"));
    (harness, members)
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
    let mut harness = Harness::new();
    let ann = harness.join_or_create(0, "ab-cd");
    assert_eq!(harness.welcome(ann).you, 6_578_247_094_136_645);
}

#[test]
fn a_place_is_held_for_a_minute() {
    let (mut harness, [ann, bob, cy]) = three();
    harness.drop(cy);

    harness.run_for(59_950, &[ann, bob]);
    let early = harness.join(4, "ROOM");
    harness.run_for(50, &[ann, bob]);
    let late = harness.join(4, "ROOM");

    assert_eq!(harness.refusal(early), Some(ErrorCode::RoomFull));
    assert_eq!(harness.refusal(late), None);
}

#[test]
fn the_lead_passes_to_the_oldest_connected_member_after_thirty_seconds_away() {
    let (mut harness, [ann, bob, cy]) = three();
    harness.drop(ann);
    harness.drop(bob);

    harness.run_for(29_950, &[cy]);
    assert_eq!(harness.last(cy, new_leader), None);
    harness.run_for(50, &[cy]);
    assert_eq!(harness.last(cy, new_leader), Some(harness.welcome(cy).you));
}

#[test]
fn a_silent_host_loses_the_role_after_its_lease_to_the_fittest_who_is_live() {
    let (mut harness, [ann, bob, cy]) = three();
    for (member, fitness) in [
        (ann, Fitness::Visible),
        (bob, Fitness::Hidden),
        (cy, Fitness::Visible),
    ] {
        harness.send(member, ToRelay::Fitness(fitness));
    }

    harness.run_for(700, &[bob]);
    assert_eq!(harness.last(bob, new_host), None);
    harness.run_for(50, &[bob]);
    assert_eq!(harness.last(bob, new_host), Some(harness.welcome(bob).you));
}

#[test]
fn a_pause_of_the_relay_itself_does_not_change_the_host() {
    let (mut harness, [ann, bob, cy]) = three();
    harness.run_for(500, &[ann, bob, cy]);

    harness.now += 5_000;
    harness.run_for(500, &[cy, bob, ann]);

    assert_eq!(harness.last(bob, new_host), None);
}

#[test]
fn a_silent_member_is_timed_out_and_keeps_its_place() {
    let (mut harness, [ann, bob, cy]) = three();

    harness.run_for(9_950, &[ann, bob]);
    assert_eq!(harness.refusal(cy), None);
    harness.run_for(50, &[ann, bob]);
    assert_eq!(harness.refusal(cy), Some(ErrorCode::TimedOut));

    let back = harness.join(3, "ROOM");
    assert_eq!(harness.welcome(back).you, harness.welcome(cy).you);
}

#[test]
fn an_empty_room_unlocks_is_led_by_the_next_to_come_and_keeps_its_code_for_an_hour() {
    let mut harness = Harness::new();
    let ann = harness.send_hello(1, "ROOM", Some(settings(true)));
    harness.send(ann, ToRelay::Leave);

    harness.run_for(3_599_950, &[]);
    let bob = harness.join(2, "ROOM");
    let welcome = harness.welcome(bob);
    assert_eq!((welcome.leader, welcome.host), (welcome.you, welcome.you));

    harness.send(bob, ToRelay::Leave);
    harness.run_for(3_600_000, &[]);
    let cy = harness.join(3, "ROOM");
    assert_eq!(harness.refusal(cy), Some(ErrorCode::NoSuchRoom));
}

fn big_screen(harness: &mut Harness) -> ConnectionId {
    harness.open(Hello {
        room: "ROOM".parse().ok(),
        create: Some(settings(false)),
        screen: true,
        ..hello(9)
    })
}

#[test]
fn a_big_screen_leads_only_while_nobody_else_is_connected() {
    let mut harness = Harness::new();
    let screen = big_screen(&mut harness);
    let [ann, bob] = [1, 2].map(|person| harness.join(person, "ROOM"));
    let ids = [screen, ann, bob].map(|it| Some(harness.welcome(it).you));
    assert_eq!(harness.last(screen, new_leader), ids[1]);

    harness.send(ann, ToRelay::Leave);
    assert_eq!(harness.last(screen, new_leader), ids[2]);

    harness.send(bob, ToRelay::Leave);
    assert_eq!(harness.last(screen, new_leader), ids[0]);
}

#[test]
fn a_big_screen_hosts_while_it_is_visible() {
    let mut harness = Harness::new();
    let ann = harness.join_or_create(1, "ROOM");
    harness.send(ann, ToRelay::Fitness(Fitness::Visible));
    let screen = big_screen(&mut harness);
    assert_eq!(harness.last(ann, new_host), None);

    for (fitness, host) in [(Fitness::Visible, screen), (Fitness::Hidden, ann)] {
        harness.send(screen, ToRelay::Fitness(fitness));

        assert_eq!(harness.last(ann, new_host), Some(harness.welcome(host).you));
    }
}
