//! The HTTP fallback, under lost replies and repeated requests.

use parlor_tests::{Client, FallbackClient, HelloBuilder, Relay};
use parlor_wire::{Batch, ErrorCode, ToClient, ToRelay, limits::MAX_BATCH_BYTES};

/// A room with one member on a WebSocket, and one who polls and has sent one message.
fn mixed_room(relay: &Relay) -> (Client, FallbackClient) {
    let (ann, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
    let mut bob = FallbackClient::open(relay.address());
    bob.send(
        relay.address(),
        HelloBuilder::join(1, welcome.room).message(),
    );
    assert!(matches!(bob.receive(relay.address()), ToClient::Welcome(_)));
    (ann, bob)
}

fn to_all_messages(numbers: &[u8]) -> Vec<ToRelay> {
    numbers.iter().map(|&it| ToRelay::ToAll(vec![it])).collect()
}

#[test]
fn a_repeated_or_overlapping_post_repeats_nothing_and_a_gap_is_refused() {
    let relay = Relay::start();
    let (mut ann, bob) = mixed_room(&relay);
    let post = |seq, numbers| {
        FallbackClient::post(
            relay.address(),
            "send",
            bob.batch(seq, &to_all_messages(numbers)).encode(),
        )
        .status_code
    };

    let posts = [
        post(1, &[1, 2]),
        post(1, &[1, 2]),
        post(9, &[9]),
        post(2, &[2, 3]),
        post(4, &[4]),
    ];

    assert_eq!(posts, [204, 204, 409, 204, 204]);
    assert_eq!([(); 4].map(|()| ann.data().1[0]), [1, 2, 3, 4]);
}

#[test]
fn a_poll_whose_reply_was_lost_gets_the_same_messages_again() {
    let relay = Relay::start();
    let (mut ann, bob) = mixed_room(&relay);
    let poll = |seq| {
        let reply = FallbackClient::post(relay.address(), "poll", bob.batch(seq, &[]).encode());
        Batch::decode(reply.as_bytes()).unwrap()
    };
    ann.send(&ToRelay::ToAll(vec![1]));
    let lost = poll(1);
    ann.send(&ToRelay::ToAll(vec![2]));

    let again = poll(1);

    assert_eq!((again.seq, &again.messages[0]), (1, &lost.messages[0]));
    assert!(
        matches!(ToClient::decode(&poll(2).messages[0]), Ok(ToClient::From(_, it)) if it == [2])
    );
}

#[test]
fn a_key_is_the_same_member_on_either_transport() {
    let relay = Relay::start();
    let mut polling = FallbackClient::open(relay.address());
    polling.send(relay.address(), HelloBuilder::create(0).message());
    let ToClient::Welcome(first) = polling.receive(relay.address()) else {
        panic!("no welcome");
    };

    let (_socket, second) = Client::join_room(relay.address(), &HelloBuilder::join(0, first.room));

    assert_eq!((second.you, second.members.len()), (first.you, 1));
    let last = polling.receive(relay.address());
    assert!(matches!(
        last,
        ToClient::Error {
            code: ErrorCode::Replaced,
            ..
        }
    ));
}

#[test]
fn the_same_limits_hold_and_bad_requests_get_their_own_statuses() {
    let relay = Relay::start();
    let (_ann, mut bob) = mixed_room(&relay);
    let status = |body| FallbackClient::post(relay.address(), "send", body).status_code;
    let stranger = Batch {
        session: vec![0; 24],
        ..Batch::default()
    };
    assert_eq!(status(stranger.encode()), 410);
    assert_eq!(status(vec![0xc1]), 400);
    assert_eq!(status(vec![0; MAX_BATCH_BYTES + 1]), 413);

    bob.send(relay.address(), ToRelay::ToAll(vec![0; 65 * 1024]));

    let last = bob.receive(relay.address());
    assert!(matches!(
        last,
        ToClient::Error {
            code: ErrorCode::TooLarge,
            ..
        }
    ));
}

#[test]
fn a_last_batch_is_delivered_before_the_member_is_away() {
    let relay = Relay::start();
    let (mut ann, bob) = mixed_room(&relay);
    let last = Batch {
        closed: true,
        ..bob.batch(1, &to_all_messages(&[1]))
    };

    FallbackClient::post(relay.address(), "send", last.encode());

    assert_eq!(ann.data().1, [1]);
    assert!(matches!(ann.receive(), ToClient::Member(member) if member.away));
}
