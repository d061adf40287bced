//! The relay's process: the real rooms at the far end of everyone's network.

use parlor_rooms::{Limits, Millis, Output, Relay, TICK_MS};

use crate::handover::HandoverLog;
use crate::network::{Direction, Network, Packet};
use crate::tab::Tab;

#[derive(Default)]
pub(crate) struct Server {
    relay: Option<Relay>,
    /// For the next start.
    pub(crate) limits: Limits,
    pub(crate) paused_until: Millis,
    pub(crate) log: HandoverLog,
}

impl Server {
    /// Starts with no rooms, unless it is running.
    pub(crate) fn start(&mut self, seed: u64) {
        self.relay
            .get_or_insert_with(|| Relay::new(self.limits, seed));
    }

    pub(crate) fn is_running(&self) -> bool {
        self.relay.is_some()
    }

    /// Ends at once, as on SIGKILL: the system closes every socket.
    pub(crate) fn kill(&mut self, now: Millis, tabs: &mut [Tab]) {
        (self.relay, self.paused_until) = (None, 0);
        self.log = HandoverLog::default();
        for Tab { network, .. } in tabs {
            for connection in 0..network.connections.len() {
                if network.connections[connection].relay_end.take().is_some() {
                    network.write(now, connection, Direction::Down, Packet::Close);
                }
            }
        }
    }

    pub(crate) fn step(&mut self, now: Millis, tabs: &mut [Tab]) {
        if now < self.paused_until {
            return;
        }
        if let Some(relay) = self.relay.as_mut().filter(|_| now.is_multiple_of(TICK_MS)) {
            relay.handle_tick(now);
        }
        self.deliver(now, tabs);
        for tab in 0..tabs.len() {
            for connection in 0..tabs[tab].network.connections.len() {
                while let Some(packet) = tabs[tab].network.take(now, connection, Direction::Up) {
                    if let Packet::Data(bytes) = &packet {
                        self.log.handle_received(tab, bytes);
                    }
                    self.handle(now, &mut tabs[tab].network, connection, packet);
                    self.deliver(now, tabs);
                }
            }
        }
        for Tab { network, .. } in tabs {
            for connection in 0..network.connections.len() {
                if network.connections[connection].relay_end.is_some() {
                    network.flush(now, connection, Direction::Down);
                }
            }
        }
    }

    /// Sends what the relay has to say.
    fn deliver(&mut self, now: Millis, tabs: &mut [Tab]) {
        while let Some(output) = self.relay.as_mut().and_then(Relay::poll_output) {
            let (id, packet) = match output {
                Output::Deliver(id, bytes) => {
                    self.log.handle_sent(now, &bytes, tabs);
                    (id, Packet::Data(bytes))
                }
                Output::Close(id) => (id, Packet::Close),
            };
            let far_end = tabs.iter_mut().find_map(|Tab { network, .. }| {
                let mut ends = network
                    .connections
                    .iter()
                    .map(|connection| connection.relay_end);
                Some((ends.position(|end| end == Some(id))?, network))
            });
            if let Some((connection, network)) = far_end {
                network.put(now, connection, Direction::Down, packet);
            }
        }
    }

    fn handle(&mut self, now: Millis, network: &mut Network, connection: usize, packet: Packet) {
        match (
            &mut self.relay,
            network.connections[connection].relay_end,
            packet,
        ) {
            (None, _, Packet::Open) => network.put(now, connection, Direction::Down, Packet::Close),
            (Some(relay), _, Packet::Open) => {
                network.connections[connection].relay_end = Some(relay.connect(now));
                network.put(now, connection, Direction::Down, Packet::Open);
            }
            (Some(relay), Some(id), Packet::Data(bytes)) => relay.handle_message(now, id, &bytes),
            (Some(relay), Some(id), Packet::Close) => relay.handle_disconnect(now, id),
            _ => {}
        }
    }
}
