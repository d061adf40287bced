//! A connection's path over UDP: the real ends, and the datagrams between them.

use std::collections::VecDeque;

use parlor_kit::Rng;
use parlor_multipath::Multipath;
use parlor_rooms::Millis;

use crate::link::Link;
use crate::network::Direction;

/// ICE, DTLS and SCTP take this many trips one way.
const HANDSHAKE_TRIPS: Millis = 14;

pub(crate) struct UdpPath {
    /// By the direction in which each sends.
    ends: [Multipath; 2],
    opens_at: [Option<Millis>; 2],
    /// Datagrams in any order, each with when it arrives.
    in_flight: [Vec<(Millis, Vec<u8>)>; 2],
    /// Messages that datagrams have brought.
    arrived: [VecDeque<Vec<u8>>; 2],
}

impl UdpPath {
    pub(crate) fn new(now: Millis, link: Link) -> Self {
        Self {
            ends: Default::default(),
            opens_at: [Some(now + HANDSHAKE_TRIPS * link.delay_ms); 2],
            in_flight: Default::default(),
            arrived: Default::default(),
        }
    }

    pub(crate) fn sender(&mut self, direction: Direction) -> &mut Multipath {
        &mut self.ends[direction as usize]
    }

    pub(crate) fn close(&mut self, direction: Direction) {
        self.opens_at[direction as usize] = None;
        self.sender(direction).close_datagrams();
    }

    /// Sends a datagram if one is due. The link may lose it or repeat it, and it may be overtaken.
    pub(crate) fn send(&mut self, now: Millis, direction: Direction, link: Link, rng: &mut Rng) {
        let opens_at = &mut self.opens_at[direction as usize];
        if opens_at.take_if(|at| *at <= now).is_some() {
            self.sender(direction).open_datagrams();
        }
        if let Some(datagram) = self.sender(direction).poll_datagram(now) {
            let [is_lost, is_repeated] = [(); 2].map(|()| rng.chance(link.loss_percent));
            for _ in 0..if is_lost {
                0
            } else {
                1 + u8::from(is_repeated)
            } {
                let due = now + link.delay_ms + Millis::from(rng.below(link.jitter_ms + 1));
                self.in_flight[direction as usize].push((due, datagram.clone()));
            }
        }
    }

    pub(crate) fn lose_in_flight(&mut self, direction: Direction) {
        self.in_flight[direction as usize].clear();
    }

    /// The next message that a datagram has brought.
    pub(crate) fn receive(&mut self, now: Millis, direction: Direction) -> Option<Vec<u8>> {
        let (index, is_due) = (direction as usize, |(due, _): &mut (Millis, _)| *due <= now);
        for (_, datagram) in self.in_flight[index].extract_if(.., is_due) {
            let messages = self.ends[1 - index].handle_datagram(now, &datagram);
            self.arrived[index].extend(messages.expect("an honest datagram"));
        }
        self.arrived[index].pop_front()
    }

    /// Whether this message from the socket is the next to deliver.
    pub(crate) fn is_next(&mut self, direction: Direction, message: &[u8]) -> bool {
        let receiver = &mut self.ends[1 - direction as usize];
        receiver.handle_socket(message).expect("an honest socket")
    }
}
