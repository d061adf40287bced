//! The connection in a real browser, against a real relay.
//!
//! `tests/suites/browser/client_tests.rs` runs these, and points the made-up names below at what it started.

use std::{cell::Cell, rc::Rc};

use js_sys::{Function, Promise, futures::JsFuture};
use parlor_wire::{
    Code, ErrorCode, Hello, LeftReason, Settings, ToClient, ToRelay, Welcome,
    limits::MAX_MESSAGE_BYTES,
};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

use super::{
    connection::{Connection, Event},
    lag::Lag,
    queue::{RawEvent, ReceiveQueue},
    strategy::ConnectStrategy,
};
use crate::platform::{FrameLoop, Pace, frames};

wasm_bindgen_test_configure!(run_in_browser);

const RELAY: &str = "http://relay.test/";
/// The same relay, behind a proxy that strips upgrades.
const PROXY: &str = "http://school.test/";
/// As `PROXY`, but every third reply is lost on its way back.
const LOSSY_PROXY: &str = "http://lossy.test/";
/// Nothing listens here.
const UNREACHABLE: &str = "http://nobody.test/";

const TIMEOUT_MS: f64 = 20_000.0;

async fn pause(ms: i32) {
    let window = web_sys::window().unwrap();
    let timer = Promise::new(&mut |resolve, _| {
        window
            .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, ms)
            .unwrap();
    });
    JsFuture::from(timer).await.unwrap();
}

async fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = frames::now() + TIMEOUT_MS;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(frames::now() < deadline, "nothing came");
        pause(2).await;
    }
}

async fn next(connection: &mut Connection) -> Event {
    wait_for(|| {
        connection.flush();
        connection.poll().map(|(_, event)| event)
    })
    .await
}

async fn next_message(connection: &mut Connection) -> ToClient {
    match next(connection).await {
        Event::Message { message, .. } => message,
        other => panic!("expected a message, got {other:?}"),
    }
}

fn hello(key: u8, room: Option<Code>) -> ToRelay {
    let settings = Settings {
        game: "snake".into(),
        capacity: 8,
        public: false,
        locked: false,
    };
    ToRelay::Hello(Box::new(Hello {
        room,
        create: room.is_none().then_some(settings),
        ..Hello::new(vec![key; 16], "Ann".into())
    }))
}

async fn enter(relay: &str, hello: ToRelay) -> (Connection, Welcome) {
    let mut connection = Connection::open(relay, ConnectStrategy::default());
    assert_eq!(
        next(&mut connection).await,
        Event::Opened {
            fallback: relay != RELAY
        }
    );
    connection.send(hello.encode());
    match next_message(&mut connection).await {
        ToClient::Welcome(welcome) => (connection, welcome),
        other => panic!("expected a welcome, got {other:?}"),
    }
}

/// A host on a WebSocket, and a guest who came by way of `relay`, with the guest's id.
async fn room_of_two(relay: &str) -> (Connection, Connection, u64) {
    let (mut host, created) = enter(RELAY, hello(1, None)).await;
    let (guest, joined) = enter(relay, hello(2, Some(created.room))).await;
    assert!(matches!(next_message(&mut host).await, ToClient::Member(_)));
    (host, guest, joined.you)
}

/// Counts the sockets made from now on and the listeners that they have. The result reads both.
fn watch_sockets() -> impl Fn() -> String {
    let install = "
        let sockets = 0, listeners = 0;
        globalThis.WebSocket = class extends WebSocket {
            constructor(url) { super(url); sockets++; }
            addEventListener(...all) { super.addEventListener(...all); listeners++; }
            removeEventListener(...all) { super.removeEventListener(...all); listeners--; }
        };
        return () => `${sockets} sockets, ${listeners} listeners`;";
    let read = Function::from(Function::new_no_args(install).call0(&0.into()).unwrap());
    move || read.call0(&0.into()).unwrap().as_string().unwrap()
}

#[wasm_bindgen_test]
async fn messages_keep_their_order_both_ways_even_when_replies_are_lost() {
    for relay in [RELAY, PROXY, LOSSY_PROXY] {
        let (mut connection, _) = enter(relay, hello(1, None)).await;
        for round in (0..200).step_by(20) {
            (round..round + 20).for_each(|number| connection.send(ToRelay::Ping(number).encode()));
            for number in round..round + 20 {
                assert_eq!(
                    next_message(&mut connection).await,
                    ToClient::Pong(number),
                    "{relay}"
                );
            }
        }
    }
}

#[wasm_bindgen_test]
async fn a_message_is_stamped_when_it_arrives_not_when_it_is_read() {
    let (mut connection, _) = enter(RELAY, hello(1, None)).await;
    let sent = frames::now();
    connection.send(ToRelay::Ping(1).encode());
    connection.flush();

    let (read, (arrived, _)) = wait_for(|| {
        let read = frames::now();
        while frames::now() < read + 2.0 {}
        Some((read, connection.poll()?))
    })
    .await;

    assert!((sent..=read).contains(&arrived));
}

#[wasm_bindgen_test]
async fn a_burst_larger_than_the_browsers_buffer_and_a_leave_arrive_whole() {
    for relay in [RELAY, PROXY] {
        let (mut host, mut guest, id) = room_of_two(relay).await;
        let snapshot = |number| vec![number; MAX_MESSAGE_BYTES / 2];
        (0..6).for_each(|number| guest.send(ToRelay::ToAll(snapshot(number)).encode()));
        for number in 0..6 {
            let arrived = wait_for(|| {
                guest.flush();
                host.poll()
            });
            let Event::Message { message, .. } = arrived.await.1 else {
                panic!("cut off")
            };
            assert_eq!(message, ToClient::From(id, snapshot(number)));
        }

        guest.send(ToRelay::Leave.encode());
        drop(guest);

        let reason = LeftReason::Left;
        assert_eq!(next_message(&mut host).await, ToClient::Left { id, reason });
    }
}

#[wasm_bindgen_test]
async fn a_leave_arrives_behind_a_full_post_that_is_still_on_its_way() {
    let (mut host, mut guest, id) = room_of_two(PROXY).await;
    let snapshot = vec![7; MAX_MESSAGE_BYTES / 2];
    (0..2).for_each(|_| guest.send(ToRelay::ToAll(snapshot.clone()).encode()));
    guest.flush();

    guest.send(ToRelay::Leave.encode());
    drop(guest);

    for _ in 0..2 {
        let expected = ToClient::From(id, snapshot.clone());
        assert_eq!(next_message(&mut host).await, expected);
    }
    let reason = LeftReason::Left;
    assert_eq!(next_message(&mut host).await, ToClient::Left { id, reason });
}

#[wasm_bindgen_test]
async fn dropping_a_connection_closes_it_and_frees_its_closures() {
    for (relay, while_open) in [(RELAY, 6), (PROXY, 3)] {
        let sockets = watch_sockets();
        let (mut host, guest, _) = room_of_two(relay).await;
        assert_eq!(sockets(), format!("2 sockets, {while_open} listeners"));

        drop(guest);

        let news = next_message(&mut host).await;
        assert!(matches!(news, ToClient::Member(member) if member.away));
        drop(host);
        assert_eq!(sockets(), "2 sockets, 0 listeners");
    }
}

#[wasm_bindgen_test]
async fn the_relays_error_comes_before_the_close() {
    for relay in [RELAY, PROXY] {
        let mut connection = Connection::open(relay, ConnectStrategy::ProbeFirst);
        assert!(matches!(next(&mut connection).await, Event::Opened { .. }));

        connection.send(hello(1, "NOSUCHROOM".parse().ok()).encode());

        let answer = next_message(&mut connection).await;
        assert!(matches!(
            answer,
            ToClient::Error {
                code: ErrorCode::NoSuchRoom,
                ..
            }
        ));
        assert_eq!(next(&mut connection).await, Event::Closed);
        assert_eq!(connection.poll(), None);
    }
}

#[wasm_bindgen_test]
async fn a_relay_that_is_away_fails_to_connect_and_a_retry_wastes_no_socket() {
    let sockets = watch_sockets();
    for strategy in [
        ConnectStrategy::SocketOrHttp,
        ConnectStrategy::SocketOnly,
        ConnectStrategy::ProbeFirst,
    ] {
        let mut connection = Connection::open(UNREACHABLE, strategy);
        assert_eq!(next(&mut connection).await, Event::FailedToConnect);
    }
    assert_eq!(sockets(), "2 sockets, 0 listeners");
}

#[wasm_bindgen_test]
async fn sending_more_than_the_queue_holds_is_a_disconnection_not_a_gap() {
    let (mut host, mut guest, _) = room_of_two(RELAY).await;

    (0..20).for_each(|_| guest.send(ToRelay::ToAll(vec![0; MAX_MESSAGE_BYTES / 2]).encode()));
    guest.send(ToRelay::ToAll(vec![1]).encode());

    assert_eq!(next(&mut guest).await, Event::Closed);
    loop {
        match next_message(&mut host).await {
            ToClient::From(_, data) => assert_ne!(data, [1], "this came after the gap"),
            ToClient::Member(member) => break assert!(member.away),
            other => panic!("unexpected {other:?}"),
        }
    }
}

#[wasm_bindgen_test]
fn a_full_receive_queue_keeps_what_it_has_and_then_reports_the_overflow() {
    let receive_queue = ReceiveQueue::default();

    (0..100)
        .for_each(|number| receive_queue.push(RawEvent::Binary(vec![number; MAX_MESSAGE_BYTES])));
    receive_queue.push(RawEvent::Binary(Vec::new()));

    let mut kept: Vec<_> = std::iter::from_fn(|| Some(receive_queue.pop()?.1)).collect();
    assert_eq!(kept.pop(), Some(RawEvent::Overflowed));
    assert!((16..100).contains(&kept.len()));
    for (number, raw) in (0..).zip(kept) {
        assert!(raw == RawEvent::Binary(vec![number; MAX_MESSAGE_BYTES]));
    }
}

#[wasm_bindgen_test]
async fn frames_run_until_dropped_and_the_networks_return_wakes_them() {
    let counts = Rc::new(Cell::new((0, 0)));
    let counter = Rc::clone(&counts);
    let frames = FrameLoop::start(move |frame| {
        let (all, woken) = counter.get();
        counter.set((all + 1, woken + u32::from(frame.woke)));
        Pace::Display
    });
    wait_for(|| (counts.get().0 > 3).then_some(())).await;

    let online = web_sys::Event::new("online").unwrap();
    web_sys::window().unwrap().dispatch_event(&online).unwrap();
    assert_eq!(counts.get().1, 1);

    drop(frames);
    assert_eq!(
        Rc::strong_count(&counts),
        1,
        "the app's closure is still held"
    );
}

#[wasm_bindgen_test]
fn the_address_asks_for_lag_in_milliseconds_and_nonsense_asks_for_none() {
    for (query, delay_ms, jitter_ms) in [
        ("", 0.0, 0.0),
        ("?utm_source=chat&jitter=40ms&delay=150", 150.0, 40.0),
        ("?delay=-1&jitter=lots", 0.0, 0.0),
        ("?delay=1001&jitter=Infinity", 0.0, 0.0),
    ] {
        let lag = Lag::from_query(query);
        assert_eq!((lag.delay_ms, lag.jitter_ms), (delay_ms, jitter_ms));
        let round_trip = lag.sample_ms() + lag.sample_ms();
        assert!((delay_ms..=delay_ms + jitter_ms).contains(&round_trip));
    }
}
