//! One device's way to the relay. Its connections behave as TCP does: bytes arrive late, in bursts
//! or never, but not out of order.

use std::collections::VecDeque;

use parlor_kit::Rng;
use parlor_rooms::{ConnectionId, Millis};

/// How good a network is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// The least time to the relay, and from it.
    pub delay_ms: Millis,
    /// Each message, each way, takes up to this much longer.
    pub jitter_ms: u32,
}

impl Link {
    /// A steady link with this round trip to the relay.
    pub fn rtt_ms(rtt_ms: Millis) -> Self {
        Self {
            delay_ms: rtt_ms / 2,
            jitter_ms: 0,
        }
    }

    /// The same link, less steady.
    pub fn with_jitter_ms(self, jitter_ms: u32) -> Self {
        Self { jitter_ms, ..self }
    }
}

pub(crate) enum Packet {
    Open,
    Data(Vec<u8>),
    Close,
}

/// Towards the relay, or from it.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    Up,
    Down,
}

/// One connection. It outlives the page's interest in it, until what the page sent has arrived.
#[derive(Default)]
pub(crate) struct Wire {
    pipes: [VecDeque<(Millis, Packet)>; 2],
    pub(crate) relay_end: Option<ConnectionId>,
    is_dropped: bool,
    /// Nothing gets through, and neither end is told.
    is_dead: bool,
}

pub(crate) struct Network {
    pub(crate) link: Link,
    pub(crate) wires: Vec<Wire>,
    rng: Rng,
    stalled_until: [Millis; 2],
    silent_until: Millis,
}

impl Network {
    pub(crate) fn new(link: Link, rng: Rng) -> Self {
        Self {
            link,
            wires: Vec::new(),
            rng,
            stalled_until: [0; 2],
            silent_until: 0,
        }
    }

    pub(crate) fn connect(&mut self, now: Millis) {
        self.disconnect(now);
        self.wires.push(Wire {
            is_dead: now < self.silent_until,
            ..Wire::default()
        });
        // TCP's handshake takes a round trip before the WebSocket's can start.
        self.send(now + 2 * self.link.delay_ms, Packet::Open);
    }

    pub(crate) fn disconnect(&mut self, now: Millis) {
        self.send(now, Packet::Close);
        self.wires.iter_mut().for_each(|w| w.is_dropped = true);
        self.wires
            .retain(|wire| !wire.pipes[Way::Up as usize].is_empty());
    }

    /// Sends on the page's connection, if it has one.
    pub(crate) fn send(&mut self, now: Millis, packet: Packet) {
        if let Some(wire) = self.held() {
            self.put(now, wire, Way::Up, packet);
        }
    }

    /// What has reached the page.
    pub(crate) fn receive(&mut self, now: Millis) -> Option<Packet> {
        self.take(now, self.held()?, Way::Down)
    }

    pub(crate) fn put(&mut self, now: Millis, wire: usize, way: Way, packet: Packet) {
        let jitter = self.rng.below(self.link.jitter_ms + 1);
        let due = now + self.link.delay_ms + Millis::from(jitter);
        if !self.wires[wire].is_dead {
            self.wires[wire].pipes[way as usize].push_back((due, packet));
        }
    }

    pub(crate) fn take(&mut self, now: Millis, wire: usize, way: Way) -> Option<Packet> {
        let is_flowing = now >= self.stalled_until[way as usize];
        let pipe = &mut self.wires[wire].pipes[way as usize];
        let (_, packet) = pipe.pop_front_if(|(due, _)| is_flowing && *due <= now)?;
        Some(packet)
    }

    /// Holds everything up, and then lets it all through at once.
    pub(crate) fn stall(&mut self, way: Way, until: Millis) {
        self.stalled_until[way as usize] = until;
    }

    /// Kills every connection, and those that are opened before `until`, without a word to either end.
    pub(crate) fn silence(&mut self, until: Millis) {
        self.silent_until = self.silent_until.max(until);
        for wire in &mut self.wires {
            (wire.is_dead, wire.pipes) = (true, Default::default());
        }
    }

    /// Loses what is in flight and resets the page's connection. The relay may not hear of it.
    pub(crate) fn cut(&mut self, now: Millis, does_relay_hear: bool) {
        let Some(wire) = self.held() else { return };
        self.wires[wire].pipes = Default::default();
        if does_relay_hear {
            self.put(now, wire, Way::Up, Packet::Close);
        }
        self.wires[wire].pipes[Way::Down as usize].push_back((now, Packet::Close));
        self.wires[wire].is_dead = true;
    }

    fn held(&self) -> Option<usize> {
        self.wires.iter().position(|wire| !wire.is_dropped)
    }
}
