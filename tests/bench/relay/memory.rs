//! Memory for each connection, and after many members have come and gone.

use std::{thread, time::Duration};

use parlor_tests::{Client, HelloBuilder, Relay, kibibytes, wait_for};
use parlor_wire::ToRelay;

use crate::{
    load::{Load, ROOM_SIZE},
    report,
    server::{ON_THE_FIRST_CORE, Server},
};

/// The allocator keeps free pages for a few seconds, in case they are wanted again.
const SETTLE: Duration = Duration::from_secs(6);

pub(crate) fn measure_connections() {
    for server in Server::all().into_iter().take(3) {
        let (name, empty) = (server.name, server.kibibytes());
        let mut load = Load::new(server);
        let [few, many] = [62, 625].map(|rooms| {
            load.grow_to(rooms);
            let lost = load.play().lost;
            assert!(lost == 0 || name != "Parlor", "{lost} messages were lost");
            load.server.kibibytes() - empty
        });
        let figure = format!("Memory a connection, at 5,000 in play: {name}");
        let limit = (name == "Parlor").then_some(6.0);
        report(&figure, many / (625 * ROOM_SIZE) as f64, "KiB", limit);
        if limit.is_some() {
            report(
                "Parlor's memory at 625 rooms ÷ at 62",
                (empty + many) / (empty + few),
                "×",
                Some(10.0),
            );
        }
    }
}

pub(crate) fn measure_release() {
    let flags = ["--empty-room-ms", "100", "--hold-ms", "100"];
    let relay = Relay::with_wrapper(&ON_THE_FIRST_CORE, &flags);
    let mut load = Load::new(Server::parlor(vec![relay]));
    load.grow_to(625);
    let full = load.server.kibibytes();
    let server = load.disconnect_all();
    thread::sleep(SETTLE);
    report("Memory with 5,000 connected", full, "KiB", None);
    report(
        "Memory once they have gone",
        server.kibibytes(),
        "KiB",
        None,
    );
}

pub(crate) fn measure_churn() {
    let flags = ["--empty-room-ms", "100", "--metrics-listen", "127.0.0.1:0"];
    let relay = Relay::with_wrapper(&ON_THE_FIRST_CORE, &flags);
    let churn = |members: usize| {
        for _ in 0..members / ROOM_SIZE {
            let (host, welcome) = Client::join_room(relay.address(), &HelloBuilder::create(0));
            let join = |member_index| {
                Client::join_room(
                    relay.address(),
                    &HelloBuilder::join(member_index, welcome.room),
                )
                .0
            };
            for mut member in Vec::from_iter((1..ROOM_SIZE as u32).map(join))
                .into_iter()
                .chain([host])
            {
                member.send(&ToRelay::ToAll(vec![0; 40]));
                member.send(&ToRelay::Leave);
                while member.socket.read().is_ok_and(|it| !it.is_close()) {}
            }
        }
        let left = || {
            [r#"rooms{state="empty"}"#, r#"connections{kind="member"}"#].map(|it| relay.metric(it))
        };
        wait_for("the rooms to expire", || (left() == [0; 2]).then_some(()));
        kibibytes(relay.pid())
    };
    let (early, late) = (churn(10_000), churn(90_000));
    report(
        "Memory after 10,000 members have come and gone",
        early,
        "KiB",
        None,
    );
    report(
        "Memory after 100,000",
        late,
        "KiB",
        Some((early * 1.05).floor()),
    );
}
