//! Chooses how to connect, from how the earlier connections went.

/// Which transports to try, and whether to probe first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ConnectStrategy {
    /// Try a socket, and fall back to HTTP.
    #[default]
    SocketOrHttp,
    /// Try only a socket. Where one has worked, its failure means an outage, and falling back
    /// just as that ends would leave the player on the slower transport.
    SocketOnly,
    /// Ask `healthz` first. Each failed socket makes the browser hold back the next, Chromium
    /// for up to 5 s and Firefox for up to a minute, while a failed request costs nothing.
    ProbeFirst,
    /// Sockets open here and carry nothing, as through a proxy that drops their frames.
    HttpOnly,
}

#[derive(Default)]
pub(super) struct StrategyChooser {
    next: ConnectStrategy,
    is_on_socket: bool,
    has_socket_worked: bool,
    /// Sockets in a row that opened and brought no message.
    mute_sockets: u8,
}

impl StrategyChooser {
    pub(super) fn start_attempt(&mut self) -> ConnectStrategy {
        self.is_on_socket = false;
        // The next attempt probes first, unless this one opens.
        let next = std::mem::replace(&mut self.next, ConnectStrategy::ProbeFirst);
        // Where a socket has worked, one that doesn't is more likely an accident.
        match self.mute_sockets > u8::from(self.has_socket_worked) {
            true => ConnectStrategy::HttpOnly,
            false => next,
        }
    }

    pub(super) fn handle_opened(&mut self, is_fallback: bool) {
        self.is_on_socket = !is_fallback;
        self.mute_sockets = self.mute_sockets.saturating_add(self.is_on_socket.into());
        self.next = match is_fallback {
            true => ConnectStrategy::SocketOrHttp,
            false => ConnectStrategy::SocketOnly,
        };
    }

    pub(super) fn handle_message(&mut self) {
        if self.is_on_socket {
            (self.has_socket_worked, self.mute_sockets) = (true, 0);
        }
    }

    /// With nothing getting through, the last socket's silence was no fault of a proxy.
    pub(super) fn handle_failed_to_connect(&mut self) {
        self.mute_sockets = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::{ConnectStrategy::*, *};

    fn open_socket(chooser: &mut StrategyChooser) -> ConnectStrategy {
        let strategy = chooser.start_attempt();
        chooser.handle_opened(false);
        strategy
    }

    #[test]
    fn a_socket_that_carries_nothing_leads_to_http_until_that_fails_too() {
        let mut chooser = StrategyChooser::default();
        assert_eq!(open_socket(&mut chooser), SocketOrHttp);

        assert_eq!(chooser.start_attempt(), HttpOnly);
        chooser.handle_opened(true);
        chooser.handle_message();
        assert_eq!(chooser.start_attempt(), HttpOnly);

        chooser.handle_failed_to_connect();
        assert_eq!(chooser.start_attempt(), ProbeFirst);
    }

    #[test]
    fn where_a_socket_has_worked_it_takes_two_that_carry_nothing() {
        let mut chooser = StrategyChooser::default();
        open_socket(&mut chooser);
        chooser.handle_message();

        let strategies = [(); 3].map(|()| open_socket(&mut chooser));

        assert_eq!(strategies, [SocketOnly, SocketOnly, HttpOnly]);
    }
}
