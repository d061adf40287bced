//! Decides when the next datagram leaves, and whether it repeats earlier messages. A packet's
//! headers are about four times a message, so a link that loses nothing gets few extra ones.

use crate::Millis;
use crate::window::Window;

/// Messages that come closer together than this share a datagram.
const MIN_GAP_MS: Millis = 3;

/// In a full room, new messages leave so often that only some datagrams repeat the old ones.
const MIN_REPEAT_GAP_MS: Millis = 25;

/// With nothing new to send, repeats and acknowledgements wait this long for something.
const IDLE_GAP_MS: Millis = 45;

/// On a link that is losing datagrams, new messages are repeated this soon, which on a page is its
/// next frame.
const QUICK_GAP_MS: Millis = 8;

#[derive(Default)]
pub(crate) struct Pacer {
    /// Something has arrived since the last datagram left.
    pub(crate) owes_ack: bool,
    sent_at: Millis,
    repeated_at: Millis,
    owes_quick_repeat: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Due {
    pub(crate) at: Millis,
    has_new: bool,
}

impl Pacer {
    pub(crate) fn due(&self, window: &Window) -> Option<Due> {
        let has_new = window.has_new();
        let gap_ms = match window.is_empty() {
            true => self.owes_ack.then_some(IDLE_GAP_MS)?,
            false if has_new => MIN_GAP_MS,
            false if self.owes_quick_repeat => QUICK_GAP_MS,
            false => IDLE_GAP_MS,
        };
        let at = self.sent_at + gap_ms;
        Some(Due { at, has_new })
    }

    /// Returns whether the datagram is to repeat earlier messages.
    pub(crate) fn handle_sent(&mut self, now: Millis, due: Due, is_lossy: bool) -> bool {
        let is_repeat_owed = self.owes_quick_repeat && now >= self.repeated_at + QUICK_GAP_MS;
        let repeats = !due.has_new || is_repeat_owed || now >= self.repeated_at + MIN_REPEAT_GAP_MS;
        if repeats {
            self.repeated_at = now;
        }
        (self.sent_at, self.owes_ack) = (now, false);
        self.owes_quick_repeat = is_lossy && due.has_new;
        repeats
    }
}
