//! What one address can take over plain HTTP, and of the relay's memory and files.

use std::{io::Write, net::TcpStream};

use parlor_tests::{Client, FallbackClient, HelloBuilder, Relay, TIMEOUT, wait_for};
use parlor_wire::{ErrorCode, ToClient, ToRelay};

const GREEDY: &str = "192.0.2.1";
const OTHER: &str = "192.0.2.2";
const MIB: u64 = 1 << 20;

fn relay(flags: &[&str]) -> Relay {
    Relay::with_flags(&[&Relay::BEHIND_A_PROXY, flags].concat())
}

fn get_from(relay: &Relay, address: &str, path: &str) -> u16 {
    let request = minreq::get(relay.url() + path).with_header("x-forwarded-for", address);
    request.send().unwrap().status_code
}

fn connect_from(relay: &Relay, address: &str) -> Client {
    Client::with_headers(relay.address(), &[("x-forwarded-for", address)]).unwrap()
}

/// Sends all of a post but its last byte.
fn start_post(relay: &Relay, address: &str, bytes: usize) -> TcpStream {
    let mut stream = TcpStream::connect(relay.address()).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    let head = format!(
        "POST /http/send HTTP/1.1\r\nhost: a\r\nx-forwarded-for: {address}\r\n\
         content-length: {bytes}\r\n\r\n"
    );
    // The relay may refuse it halfway.
    let _ = stream.write_all(&[head.as_bytes(), &vec![0; bytes - 1]].concat());
    stream
}

#[test]
fn unfinished_posts_hold_only_their_addresss_share_of_memory() {
    let relay = relay(&["--request-timeout-ms", "600000"]);

    let posts = Vec::from_iter((0..100).map(|_| start_post(&relay, GREEDY, 250_000)));

    wait_for("most of the posts to be refused", || {
        (relay.metric(r#"connections{kind="http"}"#) <= 16).then_some(())
    });
    assert!((2 * MIB..=4 * MIB).contains(&relay.metric("body_bytes")));
    let mut ann = FallbackClient::open(relay.address());
    ann.send(relay.address(), HelloBuilder::create(0).message());
    assert!(matches!(ann.receive(relay.address()), ToClient::Welcome(_)));

    drop(posts);
    wait_for("the memory to be freed", || {
        (relay.metric("body_bytes") == 0).then_some(())
    });
}

#[test]
fn a_proxys_connections_count_against_the_visitor_who_is_using_them() {
    let relay = relay(&[
        "--address-connections",
        "16",
        "--request-timeout-ms",
        "600000",
    ]);

    let _posts = Vec::from_iter((0..64).map(|_| start_post(&relay, GREEDY, 2)));

    wait_for("the posts to be counted", || {
        (relay.metric("body_bytes") == 64).then_some(())
    });
    assert_eq!(get_from(&relay, GREEDY, "healthz"), 429);
    assert_eq!(get_from(&relay, OTHER, "healthz"), 200);
}

#[test]
fn downloads_have_a_share_that_leaves_the_addresss_matches_alone() {
    let relay = relay(&["--address-byte-rate", "8000"]);
    let (mut ann, _) = connect_from(&relay, GREEDY)
        .try_join(&HelloBuilder::create(0))
        .unwrap();

    let statuses = Vec::from_iter((0..20).map(|_| get_from(&relay, GREEDY, "")));

    assert!(
        statuses[0] == 200 && statuses.contains(&429),
        "{statuses:?}"
    );
    assert_eq!(get_from(&relay, OTHER, ""), 200);
    ann.send(&ToRelay::Ping(7));
    assert_eq!(ann.receive(), ToClient::Pong(7));
}

#[test]
fn members_who_stop_reading_hold_only_their_addresss_share_of_the_backlog() {
    let relay = relay(&[
        "--total-backlog-bytes=8000000",
        "--backlog-bytes=8000000",
        "--host-byte-burst=100000000",
        "--idle-timeout-ms=600000",
        "--lease-ms=600000",
    ]);
    let (mut host, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
    let hello = HelloBuilder::join(1, welcome.room);
    let _sleeper = connect_from(&relay, GREEDY).try_join(&hello).unwrap();

    (0..120).for_each(|_| host.send(&ToRelay::ToAll(vec![0; 60_000])));

    wait_for("the sleeper to be dropped", || {
        (relay.metric(r#"refusals_total{code="too_slow"}"#) == 1).then_some(())
    });
}

#[test]
#[cfg(target_os = "linux")]
fn one_address_has_a_quarter_of_the_open_files_for_its_members() {
    let relay = Relay::with_wrapper(&["prlimit", "--nofile=80"], &Relay::BEHIND_A_PROXY);
    let create = |address| connect_from(&relay, address).try_join(&HelloBuilder::create(0));

    let _members = [GREEDY; 20].map(|address| create(address).unwrap());

    assert_eq!(create(GREEDY).err(), Some(ErrorCode::TooFast));
    assert!(create(OTHER).is_ok());
}

/// How many rooms one address gets before it is refused, each with a connection. Another address
/// must get one after that.
fn rooms_for_one_address(flags: &[&str]) -> usize {
    let relay = relay(flags);
    let create = |address| connect_from(&relay, address).try_join(&HelloBuilder::create(0));
    let members = Vec::from_iter((0..100).map_while(|_| create(GREEDY).ok()));

    assert_eq!(create(GREEDY).err(), Some(ErrorCode::TooFast), "{flags:?}");
    assert!(create(OTHER).is_ok(), "{flags:?}");
    members.len()
}

#[test]
fn a_share_follows_its_limit_unless_it_is_given() {
    for (flags, rooms) in [
        (&["--max-rooms=75"][..], 7),
        (&["--max-rooms=75", "--address-rooms=20"], 20),
        (&["--max-connections=300"], 30),
        (&["--max-connections=40"], 16),
        (&["--max-connections=40", "--address-connections=25"], 25),
    ] {
        assert_eq!(rooms_for_one_address(flags), rooms, "{flags:?}");
    }
}

#[test]
fn on_a_tiny_relay_one_addresss_requests_leave_the_page_to_others() {
    let relay = relay(&["--max-connections=8", "--request-timeout-ms=600000"]);

    let _posts = Vec::from_iter((0..64).map(|_| start_post(&relay, GREEDY, 2)));

    wait_for("the posts to be counted", || {
        (relay.metric("body_bytes") == 64).then_some(())
    });
    assert_eq!(get_from(&relay, GREEDY, "healthz"), 429);
    assert_eq!(get_from(&relay, OTHER, "healthz"), 200);
}
