//! Decides when the next datagram leaves, and whether it repeats earlier messages. A packet's
//! headers are about four times a message, so a link that loses nothing gets few extra ones, and few repeats.

use parlor_wire::Datagram;

use crate::Millis;
use crate::window::{Repeat, Window};

/// Messages that come closer together than this share a datagram.
const MIN_GAP_MS: Millis = 3;

/// What repeating all that is unacknowledged may cost. In a full room more would fill SCTP's
/// congestion window, which stays at about 5 KB.
const REPEAT_BYTES_PER_MS: usize = 10;

/// With nothing new to send, repeats and acknowledgements wait this long for something.
const IDLE_GAP_MS: Millis = 50;

/// An end that is silent for longer than this may be losing everything.
const SILENCE_MS: Millis = 75;

/// On a link that is losing datagrams, new messages are repeated this soon, which on a page is its
/// next frame.
const QUICK_GAP_MS: Millis = 8;

#[derive(Default)]
pub(crate) struct Pacer {
    /// Something has arrived since the last datagram left.
    pub(crate) owes_ack: bool,
    heard_at: Millis,
    is_other_end_lossy: bool,
    sent_at: Millis,
    repeated_at: Millis,
    /// The last datagram had new messages, on a link that is losing datagrams.
    owes_quick_repeat: bool,
}

impl Pacer {
    pub(crate) fn handle_datagram(&mut self, now: Millis, datagram: &Datagram) {
        (self.heard_at, self.is_other_end_lossy) = (now, datagram.lossy);
        self.owes_ack |= !datagram.messages.is_empty();
    }

    pub(crate) fn due_at(&self, window: &Window) -> Option<Millis> {
        let gap_ms = match window.is_empty() {
            true => self.owes_ack.then_some(IDLE_GAP_MS)?,
            false if window.has_new() => MIN_GAP_MS,
            false if self.owes_quick_repeat => QUICK_GAP_MS,
            false => IDLE_GAP_MS,
        };
        Some(self.sent_at + gap_ms)
    }

    /// A datagram is leaving. Returns what it is to repeat.
    pub(crate) fn handle_sent(&mut self, now: Millis, window: &Window) -> Repeat {
        let is_lossy = self.is_other_end_lossy || now > self.heard_at + SILENCE_MS;
        let is_idle = now >= self.sent_at + IDLE_GAP_MS;
        let wait_ms = (window.bytes() / REPEAT_BYTES_PER_MS) as Millis;
        let repeat = if is_idle || is_lossy && now >= self.repeated_at + wait_ms {
            self.repeated_at = now;
            Repeat::All
        } else if self.owes_quick_repeat {
            Repeat::Last
        } else {
            Repeat::Nothing
        };
        (self.sent_at, self.owes_ack) = (now, false);
        self.owes_quick_repeat = self.is_other_end_lossy && window.has_new();
        repeat
    }
}
