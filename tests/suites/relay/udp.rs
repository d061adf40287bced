//! The UDP port, on loopback.

use std::net::UdpSocket;

use parlor_tests::{Client, HelloBuilder, Relay, UdpClient, wait_for};
use parlor_wire::{Code, Credentials, Datagram, ErrorCode, SocketSeq, ToClient, ToRelay};

fn relay_with_udp(flags: &[&str]) -> Relay {
    let always = [
        "--udp-address",
        "127.0.0.1",
        "--metrics-listen",
        "127.0.0.1:0",
    ];
    Relay::with_flags(&[&always, flags].concat())
}

/// One member on UDP, and one on the WebSocket alone, who leads.
fn room(relay: &Relay) -> (UdpClient, Client, Code) {
    let (bob, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(1));
    let (mut ann, _) = UdpClient::join_room(relay.address(), &HelloBuilder::join(2, welcome.room));
    ann.wait_for_udp();
    (ann, bob, welcome.room)
}

fn data(client: &mut UdpClient) -> Vec<u8> {
    loop {
        match client.receive() {
            ToClient::From(_, data) => return data,
            ToClient::Error { message, .. } => panic!("refused: {message}"),
            _ => {}
        }
    }
}

fn refusal(client: &mut UdpClient) -> ErrorCode {
    loop {
        if let ToClient::Error { code, .. } = client.receive() {
            return code;
        }
    }
}

/// Small messages and large, each way.
fn assert_exchange_keeps_its_order(ann: &mut UdpClient, bob: &mut Client) {
    let messages = [1, 30, 20_000, 2, 900, 900, 3].map(|length| vec![length as u8; length]);
    for message in &messages {
        ann.send(&ToRelay::ToAll(message.clone()));
        bob.send(&ToRelay::ToAll(message.clone()));
        ann.step();
    }
    ann.send(&ToRelay::Ping(1));
    let mut got = Vec::new();
    let mut has_pong = false;
    while !has_pong || got.len() < messages.len() {
        match ann.receive() {
            ToClient::From(_, data) => got.push(data),
            message => has_pong |= message == ToClient::Pong(1),
        }
    }
    assert_eq!(got, messages);
    assert_eq!(messages.each_ref().map(|_| bob.data().1), messages);
}

#[test]
fn messages_keep_their_order_on_udp_and_when_it_is_blocked() {
    let relay = relay_with_udp(&[]);
    let (mut ann, mut bob, _) = room(&relay);
    assert_exchange_keeps_its_order(&mut ann, &mut bob);
    assert_eq!(relay.metric("udp_connections"), 1);
    assert!(relay.metric(r#"udp_datagrams_total{outcome="received"}"#) > 0);

    ann.is_blocked = true;
    assert_exchange_keeps_its_order(&mut ann, &mut bob);
    assert!(!ann.multipath.is_on_udp());
    wait_for("the metric", || {
        (relay.metric("udp_connections") == 0).then_some(())
    });
}

#[test]
fn a_kicked_member_gets_what_was_on_its_way_by_udp_and_then_the_reason() {
    let relay = relay_with_udp(&[]);
    let (mut ann, mut bob, _) = room(&relay);
    ann.send(&ToRelay::ToAll(vec![]));
    ann.wait_for_udp();
    let (id, _) = bob.data();

    ann.is_blocked = true;
    bob.send(&ToRelay::ToAll(b"bye".into()));
    bob.send(&ToRelay::Kick(id));

    assert_eq!(data(&mut ann), b"bye");
    assert_eq!(refusal(&mut ann), ErrorCode::Kicked);
}

#[test]
fn udp_is_offered_only_by_a_relay_that_can_be_reached_and_to_those_who_ask() {
    for relay in [Relay::start(), relay_with_udp(&["--no-udp"])] {
        let (ann, _) = UdpClient::join_room(relay.address(), &HelloBuilder::create(1));
        assert!(ann.peer.is_none());
        assert!(UdpSocket::bind(relay.address()).is_ok(), "it has the port");
    }
    // This would panic on any first message but a welcome.
    Client::join_room(relay_with_udp(&[]).address(), &HelloBuilder::create(1));
}

#[test]
fn past_the_limit_a_member_has_the_websocket_alone_until_another_leaves() {
    let relay = relay_with_udp(&["--max-udp-connections", "1"]);
    let (ann, _bob, code) = room(&relay);
    let join = || UdpClient::join_room(relay.address(), &HelloBuilder::join(3, code)).0;
    assert!(join().peer.is_none());

    drop(ann);

    wait_for("an offer", || join().peer);
}

#[test]
fn datagrams_count_against_the_same_limits() {
    let relay = relay_with_udp(&["--guest-byte-rate", "100", "--guest-byte-burst", "8000"]);
    let (mut ann, _bob, _) = room(&relay);

    let mut was_on_udp = false;
    let last = loop {
        ann.send(&ToRelay::ToHost(vec![0; 300]));
        ann.send(&ToRelay::Ping(1));
        match ann.receive() {
            ToClient::Error { code, .. } => break code,
            _ => was_on_udp |= ann.multipath.is_on_udp(),
        }
    };

    assert_eq!((last, was_on_udp), (ErrorCode::TooFast, true));
}

#[test]
fn breaking_the_rules_of_numbering_ends_the_connection() {
    let relay = relay_with_udp(&[]);
    let cheats: [fn(&mut UdpClient); 3] = [
        |it| {
            it.client
                .socket
                .send(SocketSeq { seq: 1 << 40 }.encode().into())
                .unwrap()
        },
        |it| it.peer.as_mut().unwrap().send(b"rubbish"),
        |it| {
            let datagram = Datagram {
                ack: 1 << 40,
                ..Datagram::default()
            };
            it.peer.as_mut().unwrap().send(&datagram.encode());
        },
    ];
    for cheat in cheats {
        let (mut ann, ..) = room(&relay);
        cheat(&mut ann);
        assert_eq!(refusal(&mut ann), ErrorCode::BadMessage);
    }
}

#[test]
fn data_on_another_stream_and_a_malformed_answer_disturb_nothing() {
    let relay = relay_with_udp(&[]);
    let (mut ann, mut bob, code) = room(&relay);
    parlor_udp::probe::insert_chunks(&[
        0, 7, 0, 20, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 53, 1, 2, 3, 4,
    ]);
    assert_exchange_keeps_its_order(&mut ann, &mut bob);

    let (mut cy, mut hello) = (
        Client::connect(relay.address()),
        HelloBuilder::join(3, code),
    );
    hello.0.udp = true;
    cy.send(&hello.message());
    assert!(matches!(cy.receive(), ToClient::UdpOffer(_)));
    let [ufrag, password, fingerprint] = ["é", "\n", "sha-256 no"].map(String::from);
    cy.send(&ToRelay::UdpAnswer(Credentials {
        ufrag,
        password,
        fingerprint,
    }));
    cy.assert_exchanges_data_with(&mut bob);
}

#[test]
fn a_stranger_gets_no_answer() {
    let relay = relay_with_udp(&[]);
    let (mut ann, mut bob, _) = room(&relay);
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let binding_request = [&[0, 1, 0, 0, 0x21, 0x12, 0xa4, 0x42][..], &[9; 12]].concat();
    let dtls_record = [22, 0xfe, 0xfd, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let before = relay.metric("udp_packets_dropped_total");

    for packet in [&binding_request[..], &dtls_record, &[], &[0xff; 4000]] {
        stranger.send_to(packet, relay.address()).unwrap();
    }

    wait_for("the count", || {
        (relay.metric("udp_packets_dropped_total") >= before + 4).then_some(())
    });
    assert_exchange_keeps_its_order(&mut ann, &mut bob);
    stranger.set_nonblocking(true).unwrap();
    assert!(stranger.recv(&mut [0; 100]).is_err());
}

#[test]
fn loopback_is_offered_only_to_a_player_on_the_same_machine() {
    let relay = relay_with_udp(&["--trusted-proxy", "127.0.0.1"]);
    let offer = |headers| {
        let client = Client::with_headers(relay.address(), headers);
        client.unwrap().ask_for_udp()
    };

    assert_eq!(offer(&[]), Some(relay.address()));
    assert_eq!(offer(&[("x-forwarded-for", "192.0.2.1")]), None);
    relay.wait_for_output(&format!("offering UDP at {}", relay.address()));
}

#[test]
fn a_udp_address_that_cannot_be_used_stops_the_relay_with_the_reason() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (address, reason) in [
        (&*taken, "cannot listen for UDP"),
        ("0.0.0.0", "cannot find the address"),
    ] {
        let mut command = std::process::Command::new(Relay::binary());
        let output = command
            .args(["--listen", "127.0.0.1:0", "--udp-address", address])
            .output()
            .unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason));
    }
}
