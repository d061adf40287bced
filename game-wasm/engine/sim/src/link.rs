//! How good one device's network is.

use parlor_rooms::Millis;

/// Allows for a datagram that is lost several times in a row.
const REPEATS_MS: Millis = 200;

/// How good a network is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// The least time to the relay, and from it.
    pub delay_ms: Millis,
    /// Each message, each direction, takes up to this much longer.
    pub jitter_ms: u32,
    /// It blocks WebSockets. On the fallback, messages wait for the last request to return.
    pub is_fallback: bool,
    /// A connection that opens on it gets a path over UDP too.
    pub has_udp: bool,
    /// Of packets, each direction. As many datagrams arrive twice.
    pub loss_percent: u32,
}

impl Link {
    /// A steady link with this round trip to the relay.
    pub fn rtt_ms(rtt_ms: Millis) -> Self {
        Self {
            delay_ms: rtt_ms / 2,
            ..Self::default()
        }
    }

    /// About how long TCP takes to send a lost packet again.
    pub(crate) fn retransmit_ms(self) -> Millis {
        2 * self.delay_ms + 60
    }

    /// The longest that a message takes to the relay, or from it.
    pub(crate) fn longest_delay_ms(self) -> Millis {
        let queued_ms = u64::from(self.is_fallback) * 2 * self.delay_ms;
        let resent_ms = u64::from(self.loss_percent > 0) * (self.retransmit_ms() + REPEATS_MS);
        self.delay_ms + Millis::from(self.jitter_ms) + queued_ms + resent_ms
    }

    /// The same link, less steady.
    pub fn with_jitter_ms(self, jitter_ms: u32) -> Self {
        Self { jitter_ms, ..self }
    }

    /// The same link, losing packets.
    pub fn with_loss_percent(self, loss_percent: u32) -> Self {
        Self {
            loss_percent,
            ..self
        }
    }

    /// The same link, with UDP.
    pub fn with_udp(self) -> Self {
        Self {
            has_udp: true,
            ..self
        }
    }

    /// The same link, by the HTTP fallback.
    pub fn on_fallback(self) -> Self {
        let is_fallback = true;
        Self {
            is_fallback,
            ..self
        }
    }
}
