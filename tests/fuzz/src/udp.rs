//! The UDP port's packets, and the datagrams inside them.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use parlor_multipath::Multipath;
use parlor_udp::{Certificate, Output, Peer, Router, probe};
use parlor_wire::UdpOffer;
use parlor_wire::limits::MAX_DATAGRAM_BYTES;

static CERTIFICATE: LazyLock<Certificate> = LazyLock::new(|| Certificate::generate().unwrap());

/// A real client's packets, from the first on, with some lost, repeated, damaged, made up or sent
/// from elsewhere, and some with made-up SCTP inside. The relay sends only to the client, and delivers only what it sent. Returns how
/// many datagrams it delivered.
pub fn packets(bytes: &[u8]) -> usize {
    let [relay_at, client_at, stranger_at] =
        [1, 2, 3].map(|it| SocketAddr::from(([192, 0, 2, it], 8080)));
    let [ours, theirs] = [1, 2].map(|it| CERTIFICATE.credentials([it; 24]));
    let offer = UdpOffer {
        ip: relay_at.ip().to_string(),
        port: relay_at.port(),
        credentials: ours.clone(),
    };
    let start = Instant::now();
    let mut relay = Peer::accept(start, &CERTIFICATE, relay_at, &ours, &theirs).unwrap();
    let mut client = Peer::connect(start, &CERTIFICATE, client_at, &theirs, &offer).unwrap();
    let mut router = Router::default();
    router.insert(&ours, ());

    let (mut in_flight, mut delivered, mut has_client_been_heard) = (VecDeque::new(), 0, false);
    let mut has_forged = false;
    probe::insert_chunks(&[]);
    for (step, choice) in bytes.chunks_exact(3).enumerate() {
        let ms = 20 * step as u64;
        let now = start + Duration::from_millis(ms);
        client.send(b"datagram");
        in_flight.extend(
            drain(&mut client, now)
                .into_iter()
                .filter_map(|output| match output {
                    Output::Transmit(_, packet) => Some(packet),
                    _ => None,
                }),
        );
        let (mut packet, mut source) = (in_flight.pop_front().unwrap_or_default(), client_at);
        let at = usize::from(choice[1]) % packet.len().max(1);
        match choice[0] {
            0 => continue,
            1 => in_flight.push_back(packet.clone()),
            2 => packet.truncate(at),
            3 => packet
                .iter_mut()
                .skip(at)
                .take(1)
                .for_each(|it| *it ^= choice[2]),
            4 => packet = bytes[3 * step + 1..].into(),
            5 => (packet, source) = (bytes[3 * step + 1..].into(), stranger_at),
            7 if delivered > 0 => {
                let chunks = &bytes[3 * step + 2..];
                probe::insert_chunks(&chunks[..chunks.len().min(choice[1].into())]);
                has_forged = true;
            }
            6 if has_client_been_heard => source = stranger_at,
            _ => {}
        }
        if router.route(ms, source, &packet).is_some() {
            assert_eq!(source, client_at);
            has_client_been_heard = true;
            relay.handle_packet(now, source, &packet);
        }
        for output in drain(&mut relay, now) {
            match output {
                Output::Transmit(to, packet) => {
                    assert_eq!(to, client_at);
                    client.handle_packet(now, relay_at, &packet);
                }
                Output::Datagram(datagram) => {
                    assert!(has_forged || datagram == b"datagram");
                    delivered += 1;
                }
                _ => {}
            }
        }
    }
    delivered
}

fn drain(peer: &mut Peer, now: Instant) -> Vec<Output> {
    let outputs = std::iter::repeat_with(|| peer.poll(now));
    outputs
        .take_while(|it| !matches!(it, Output::Wait(_) | Output::Ended))
        .collect()
}

/// Two honest ends deliver every message once and in order, whatever becomes of their datagrams and
/// however late their socket is. Then one of them takes any bytes by either path.
pub fn datagrams(bytes: &[u8]) {
    let mut ends: [End; 2] = Default::default();
    let mut now = 0;
    for choice in bytes.chunks_exact(2) {
        let amount = usize::from(choice[1]);
        ends.rotate_left(usize::from(choice[0] & 1));
        let [from, to] = &mut ends;
        let index = amount % from.datagrams.len().max(1);
        match choice[0] >> 4 {
            0 => from.multipath.open_datagrams(),
            1 => now += 2 * amount as u64,
            2 => from.send(now, 8 * amount),
            3..=6 => from.send(now, amount / 8),
            7 => _ = from.datagrams.remove(index),
            8 | 9 => from
                .socket
                .pop_front()
                .into_iter()
                .for_each(|it| to.read_socket(&it)),
            10 => from
                .datagrams
                .get(index)
                .into_iter()
                .for_each(|it| to.read_datagram(now, it)),
            _ => from
                .datagrams
                .pop_back()
                .into_iter()
                .for_each(|it| to.read_datagram(now, &it)),
        }
        now += 2;
        ends.iter_mut().for_each(|end| end.transmit(now));
    }
    for _ in 0..2 {
        ends.reverse();
        let [from, to] = &mut ends;
        from.multipath.close_datagrams();
        from.transmit(now);
        from.socket.drain(..).for_each(|it| to.read_socket(&it));
        assert_eq!(to.received, from.sent);
        assert_eq!(to.multipath.handle_socket(b"a last message"), Ok(true));
    }
    let [mut end, _] = ends;
    end.multipath.open_datagrams();
    for part in bytes.split(|&byte| byte == 0xc1) {
        let _ = end.multipath.handle_datagram(now, part);
        let _ = end.multipath.handle_socket(part);
        end.transmit(now);
    }
}

/// One end, and what is on its way from it.
#[derive(Default)]
struct End {
    multipath: Multipath,
    sent: Vec<Vec<u8>>,
    received: Vec<Vec<u8>>,
    socket: VecDeque<Vec<u8>>,
    datagrams: VecDeque<Vec<u8>>,
}

impl End {
    fn send(&mut self, now: u64, padding: usize) {
        let message = [self.sent.len().to_be_bytes().into(), vec![0; padding]].concat();
        self.sent.push(message.clone());
        self.multipath.send(now, message);
    }

    fn transmit(&mut self, now: u64) {
        self.socket
            .extend(std::iter::from_fn(|| self.multipath.poll_socket(now)));
        let datagram = self.multipath.poll_datagram(now);
        assert!(
            datagram
                .as_ref()
                .is_none_or(|it| it.len() <= MAX_DATAGRAM_BYTES)
        );
        assert!(self.multipath.poll_timeout().is_none_or(|at| at > now));
        self.datagrams.extend(datagram);
    }

    fn read_socket(&mut self, message: &[u8]) {
        if self.multipath.handle_socket(message).unwrap() {
            self.received.push(message.into());
        }
    }

    fn read_datagram(&mut self, now: u64, datagram: &[u8]) {
        self.received
            .extend(self.multipath.handle_datagram(now, datagram).unwrap());
    }
}
