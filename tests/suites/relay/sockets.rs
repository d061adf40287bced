//! Members who race, stall or send invalid data, beside members who don't.

use std::{io::Write, thread};

use parlor_tests::{Client, HelloBuilder, Relay, wait_for};
use parlor_wire::{ErrorCode, Member, ToClient, ToRelay};
use tungstenite::Message;

use crate::METRICS;

#[test]
fn of_fifty_who_race_for_the_last_place_exactly_one_gets_it() {
    let relay = Relay::start();
    let hello = HelloBuilder::create(0).with(|room| room.capacity = 2);
    let (_ann, welcome) = Client::join_room(relay.address(), &hello);

    let racers = Vec::from_iter((1..=50).map(|person| (person, Client::connect(relay.address()))));
    let race = |(person, racer): (_, Client)| {
        thread::spawn(move || racer.try_join(&HelloBuilder::join(person, welcome.room)))
    };
    let racing = Vec::from_iter(racers.into_iter().map(race));
    let answers = Vec::from_iter(racing.into_iter().map(|racer| racer.join().unwrap()));

    let refusals = Vec::from_iter(answers.iter().filter_map(|answer| answer.as_ref().err()));
    assert_eq!(refusals, [&ErrorCode::RoomFull; 49]);
}

#[test]
fn a_member_who_stops_reading_is_dropped_and_the_others_miss_nothing() {
    let generous = [
        "--host-byte-burst",
        "100000000",
        "--idle-timeout-ms",
        "600000",
    ];
    let relay = Relay::with_flags(&[&generous[..], &METRICS, &["--lease-ms", "600000"]].concat());
    let (mut host, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
    let (mut reader, _) = Client::join_room(relay.address(), &HelloBuilder::join(1, welcome.room));
    let (_sleeper, slept) =
        Client::join_room(relay.address(), &HelloBuilder::join(2, welcome.room));

    let mut sleeper_is_away = false;
    for number in 0..=255 {
        let data = vec![number; 60_000];
        host.send(&ToRelay::ToAll(data.clone()));
        loop {
            match reader.receive() {
                ToClient::From(_, received) => break assert!(received == data),
                ToClient::Member(Member { id, away, .. }) => {
                    sleeper_is_away = away && id == slept.you
                }
                _ => {}
            }
        }
    }

    assert!(sleeper_is_away);
    assert_eq!(relay.metric(r#"refusals_total{code="too_slow"}"#), 1);
    wait_for("its backlog to be freed", || {
        (relay.metric("backlog_bytes") == 0).then_some(())
    });
}

#[test]
fn a_refusal_arrives_even_behind_a_pile_of_unread_input() {
    let relay = Relay::start();
    for person in 0..40 {
        let (mut client, _) = Client::join_room(relay.address(), &HelloBuilder::create(person));
        client.socket.send(Message::text("hello")).unwrap();
        (0..20).for_each(|_| client.send(&ToRelay::ToAll(vec![0; 10_000])));

        assert_eq!(client.refusal(), ErrorCode::BadMessage);
    }
}

#[test]
fn invalid_data_of_every_kind_ends_only_its_own_connection() {
    let relay = Relay::start();
    let (mut ann, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
    let (mut bob, _) = Client::join_room(relay.address(), &HelloBuilder::join(1, welcome.room));
    let frame = |payload: &[u8]| {
        let length = (payload.len() as u16).to_be_bytes();
        [&[0x82, 0xfe][..], &length, &[0; 4], payload].concat()
    };
    let deep = [&b"\x81\xa3new"[..], &[0x91; 5000], &[0]].concat();
    let endless = [
        &[0x02, 0x80, 0, 0, 0, 0][..],
        &[0x00, 0x80, 0, 0, 0, 0].repeat(20_000),
    ]
    .concat();
    let huge = [&[0x82, 0xff, 0x7f][..], &[0xff; 7], &[0; 4]].concat();

    for (what, bytes, code) in [
        ("no MessagePack", frame(&[0xc1]), ErrorCode::BadMessage),
        ("deep nesting", frame(&deep), ErrorCode::BadMessage),
        (
            "a length that lies",
            frame(b"\x81\xa6to_all\xc6\xff\xff\xff\xff"),
            ErrorCode::BadMessage,
        ),
        ("no mask", vec![0x82, 1, 0], ErrorCode::BadMessage),
        (
            "an unknown opcode",
            vec![0x87, 0x80, 0, 0, 0, 0],
            ErrorCode::BadMessage,
        ),
        ("endless empty fragments", endless, ErrorCode::TooLarge),
        ("a frame of exabytes", huge, ErrorCode::TooLarge),
        (
            "a flood of pings",
            [0x89, 0x80, 0, 0, 0, 0].repeat(30_000),
            ErrorCode::TooFast,
        ),
    ] {
        let (mut heckler, _) =
            Client::join_room(relay.address(), &HelloBuilder::join(2, welcome.room));
        heckler.socket.get_mut().write_all(&bytes).unwrap();

        assert_eq!(heckler.refusal(), code, "{what}");
        ann.assert_exchanges_data_with(&mut bob);
    }
}

#[test]
fn a_socket_is_closed_with_the_code_for_the_cause() {
    let relay = Relay::with_flags(&["--max-message-bytes", "200"]);
    let frame =
        |payload: &[u8]| [&[0x82, 0x80 + payload.len() as u8, 0, 0, 0, 0], payload].concat();
    let member = || Client::join_room(relay.address(), &HelloBuilder::create(0)).0;

    for (bytes, code) in [
        (frame(&ToRelay::Leave.encode()), 1000),
        (vec![0x82, 1, 0], 1002),
        (vec![0x81, 0x80, 0, 0, 0, 0], 1003),
        (frame(&[0xc1]), 1008),
        (vec![0x82, 0xfe, 1, 0, 0, 0, 0, 0], 1009),
    ] {
        let mut client = member();
        client.socket.get_mut().write_all(&bytes).unwrap();
        assert_eq!(client.close_code(), code);
    }
    let mut client = member();
    relay.signal("TERM");
    assert_eq!(client.close_code(), 1001);
}

#[test]
fn messages_sent_right_behind_hello_are_not_lost() {
    let relay = Relay::start();
    let mut ann = Client::connect(relay.address());
    for message in [HelloBuilder::create(0).message(), ToRelay::Ping(7)] {
        ann.socket.write(message.encode().into()).unwrap();
    }
    ann.socket.flush().unwrap();

    assert!(matches!(ann.receive(), ToClient::Welcome(_)));
    assert_eq!(ann.receive(), ToClient::Pong(7));
}
