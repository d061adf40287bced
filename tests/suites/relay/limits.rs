//! The limits on connections, addresses and files.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use parlor_tests::{Client, HelloBuilder, Relay, TIMEOUT, wait_for};
use parlor_wire::{ErrorCode, ToClient, ToRelay, Welcome};

fn create_from(relay: &Relay, forwarded_for: &str) -> Result<(Client, Welcome), ErrorCode> {
    let client = Client::with_headers(relay.address(), &[("x-forwarded-for", forwarded_for)]);
    client.unwrap().try_join(&HelloBuilder::create(0))
}

#[test]
fn a_full_relay_says_so_and_has_room_again_when_someone_goes() {
    let relay = Relay::with_flags(&["--max-connections", "2"]);
    let (mut ann, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
    let (mut bob, _) = Client::join_room(relay.address(), &HelloBuilder::join(1, welcome.room));
    let third = || Client::connect(relay.address()).try_join(&HelloBuilder::join(2, welcome.room));

    assert_eq!(third().err(), Some(ErrorCode::ServerFull));
    ann.assert_exchanges_data_with(&mut bob);
    relay.wait_for_output("--max-connections");

    drop(bob);
    wait_for("a place on the relay", || third().ok());
}

#[test]
fn behind_a_trusted_proxy_each_address_and_each_ipv6_network_has_its_own_limit() {
    let relay = Relay::with_flags(&["--trusted-proxy", "127.0.0.1", "--address-connections", "1"]);
    let _first = [
        "192.0.2.1",
        "192.0.2.2",
        "2001:db8:0:1::1",
        "2001:db8:0:2::1",
    ]
    .map(|address| create_from(&relay, address).unwrap());

    for again in ["192.0.2.1", "192.0.2.99, 192.0.2.1", "2001:db8:0:1:ffff::2"] {
        assert_eq!(
            create_from(&relay, again).err(),
            Some(ErrorCode::TooFast),
            "{again}"
        );
    }
}

#[test]
fn a_forwarded_address_from_anyone_else_counts_for_nothing() {
    let relay = Relay::with_flags(&["--address-new-rooms", "1"]);
    let _first = create_from(&relay, "192.0.2.1").unwrap();

    assert_eq!(
        create_from(&relay, "192.0.2.2").err(),
        Some(ErrorCode::TooFast)
    );
    relay.wait_for_output("--trusted-proxy 127.0.0.1");
    Client::join_room(relay.address(), &HelloBuilder::create(1));
}

#[test]
fn a_request_that_never_finishes_is_closed() {
    let relay = Relay::with_flags(&["--request-timeout-ms", "100"]);
    for (unfinished, answer) in [
        ("GET / HTTP/1.1\r\nhost: a", ""),
        (
            "POST /http/send HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\nx",
            "HTTP/1.1 408",
        ),
    ] {
        let mut stream = TcpStream::connect(relay.address()).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(unfinished.as_bytes()).unwrap();

        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with(answer), "{reply}");
    }
}

#[test]
fn an_idle_connection_outlives_the_time_allowed_for_a_request_until_its_own_is_up() {
    let relay = Relay::with_flags(&["--request-timeout-ms", "500", "--keep-alive-ms", "4000"]);
    let [mut kept, mut silent] = [(); 2].map(|()| TcpStream::connect(relay.address()).unwrap());
    kept.set_read_timeout(Some(TIMEOUT)).unwrap();
    let request = b"GET /healthz HTTP/1.1\r\nhost: a\r\n\r\n";

    kept.write_all(request).unwrap();
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
    assert_eq!(
        TcpStream::connect(relay.address())
            .unwrap()
            .read(&mut [0])
            .unwrap(),
        0
    );
    kept.write_all(request).unwrap();

    let mut replies = String::new();
    kept.read_to_string(&mut replies).unwrap();
    assert_eq!(replies.matches("HTTP/1.1 200").count(), 2);
}

#[test]
#[cfg(unix)]
fn a_relay_that_was_paused_reads_before_it_times_anyone_out() {
    let relay = Relay::with_flags(&["--idle-timeout-ms", "3000", "--hello-timeout-ms", "3000"]);
    let create = |person| Client::join_room(relay.address(), &HelloBuilder::create(person)).0;
    let mut members = Vec::from_iter((0..40).map(create));
    let mut newcomer = Client::connect(relay.address());

    relay.signal("STOP");
    for member in &mut members[1..] {
        // Enough that the relay can't have read them all by its first tick.
        (0..100).for_each(|_| member.send(&ToRelay::ToAll(vec![0; 100])));
        member.send(&ToRelay::Ping(1));
    }
    newcomer.send(&HelloBuilder::create(0).message());
    std::thread::sleep(Duration::from_millis(3500));
    relay.signal("CONT");

    assert!(matches!(newcomer.receive(), ToClient::Welcome(_)));
    for member in &mut members[1..] {
        assert_eq!(member.receive(), ToClient::Pong(1));
    }
    assert_eq!(members[0].refusal(), ErrorCode::TimedOut);
}

#[test]
#[cfg(target_os = "linux")]
fn the_relay_raises_its_own_file_limit_and_outlives_reaching_it() {
    let relay = Relay::with_wrapper(&["prlimit", "--nofile=32:64"], &[]);
    relay.wait_for_output("the limit of 64 open files");
    let (mut ann, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
    let (mut bob, _) = Client::join_room(relay.address(), &HelloBuilder::join(1, welcome.room));

    let crowd = [(); 100].map(|()| TcpStream::connect(relay.address()).unwrap());

    relay.wait_for_output("cannot accept connections for now");
    ann.assert_exchanges_data_with(&mut bob);
    drop(crowd);
    Client::join_room(relay.address(), &HelloBuilder::join(2, welcome.room));
}
