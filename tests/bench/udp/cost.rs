//! What a member on UDP costs the relay, beside one on the WebSocket alone.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use parlor_tests::{HelloBuilder, LossyLink, Relay, UdpClient};
use parlor_wire::ToRelay;

use crate::report;

const ROOMS: u32 = 8;
const MEMBERS: u32 = 8;
const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: u32 = 600;

pub(crate) fn measure() {
    // This brings loopback up.
    LossyLink::take();
    for (path, flags) in [
        ("UDP", &["--udp-address", "127.0.0.1"][..]),
        ("WebSocket", &[]),
    ] {
        let relay = Relay::with_flags(flags);
        // The first room also pays for code that is paged in.
        let mut members = Vec::new();
        open_room(&relay, &mut members);
        play(&mut members, 60);
        let resident_before = resident_kib(&relay);
        (1..ROOMS).for_each(|_| open_room(&relay, &mut members));
        play(&mut members, 120);
        assert!(
            members
                .iter()
                .all(|it| it.multipath.is_on_udp() == (path == "UDP"))
        );

        let (cpu_before, start) = (cpu_ms(&relay), Instant::now());
        play(&mut members, FRAMES);

        let cpu =
            (cpu_ms(&relay) - cpu_before) / start.elapsed().as_secs_f64() / members.len() as f64;
        let memory = (resident_kib(&relay) - resident_before) / f64::from((ROOMS - 1) * MEMBERS);
        report(&format!("{path}: CPU a member"), cpu, "ms/s", None);
        // So few sockets fit in memory that the relay already has: `bench-relay` measures those.
        if path == "UDP" {
            report("UDP: memory a member", memory, "KiB", None);
        }
    }
}

fn open_room(relay: &Relay, members: &mut Vec<UdpClient>) {
    let (host, welcome) = UdpClient::join_room(relay.address(), &HelloBuilder::create(0));
    let guest = |it| UdpClient::join_room(relay.address(), &HelloBuilder::join(it, welcome.room)).0;
    members.extend([host].into_iter().chain((1..MEMBERS).map(guest)));
}

/// The load of the relay's own benchmark: each host sends 40 bytes 30 times a second, and each
/// guest 16 bytes 10 times.
fn play(members: &mut [UdpClient], frames: u32) {
    let start = Instant::now();
    for frame in 0..frames {
        let count = members.len() as u32;
        for (index, member) in (0..).zip(&mut *members) {
            let due = start + FRAME * frame + FRAME * index / count;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let (every, bytes) = if index % MEMBERS == 0 {
                (2, 40)
            } else {
                (6, 16)
            };
            if (frame + index).is_multiple_of(every) {
                member.send(&ToRelay::ToAll(vec![0; bytes]));
            }
            member.step();
            member.received.clear();
        }
    }
}

fn cpu_ms(relay: &Relay) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", relay.pid())).unwrap();
    let stats = threads
        .flatten()
        .flat_map(|it| fs::read_to_string(it.path().join("schedstat")));
    stats.map(|it| first_number(&it) / 1e6).sum()
}

fn resident_kib(relay: &Relay) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", relay.pid())).unwrap();
    first_number(status.split_once("RssAnon:").unwrap().1)
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}
