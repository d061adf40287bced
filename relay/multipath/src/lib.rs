//! One order of messages over a socket and datagrams at once, free of IO and clocks. The page and
//! the relay each run one end.
//!
//! Each direction numbers its messages from 0. The first copy to arrive by either path is
//! delivered, and none is skipped. On a link that loses datagrams they repeat whatever is
//! unacknowledged, so a lost one costs only the wait for the next.
//! The socket carries what is too large for them or has waited too long,
//! and everything while they don't get through.
//!
//! ```
//! use parlor_multipath::Multipath;
//!
//! let (mut page, mut relay) = (Multipath::default(), Multipath::default());
//! page.open_datagrams();
//! page.send(100, b"hello".to_vec());
//! let on_socket = page.poll_socket(100).unwrap();
//! let datagram = page.poll_datagram(100).unwrap();
//!
//! assert_eq!(relay.handle_datagram(120, &datagram), Ok(vec![b"hello".to_vec()]));
//! assert_eq!(relay.handle_socket(&on_socket), Ok(false), "it is a copy");
//! ```

mod loss;
mod pacer;
mod receiver;
mod window;

use parlor_wire::Datagram;

pub use self::loss::Loss;
use self::pacer::Pacer;
use self::receiver::Receiver;
use self::window::Window;

/// Milliseconds since any fixed moment.
pub type Millis = u64;

/// A message that is unacknowledged for this long goes on the socket. It is more than a short
/// blackout and a round trip, and little enough that a host keeps the default lease.
const ACK_TIMEOUT_MS: Millis = 350;

/// The socket carries a copy this often, since proxies close one that is idle.
const KEEP_ALIVE_MS: Millis = 10_000;

/// The other end has broken the rules of numbering, so the connection must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misnumbered;

/// One end of a connection. It starts with the socket alone.
///
/// After each call that feeds it, and at [`poll_timeout`](Self::poll_timeout), drain
/// [`poll_socket`](Self::poll_socket) and then ask [`poll_datagram`](Self::poll_datagram).
#[derive(Default)]
pub struct Multipath {
    window: Window,
    receiver: Receiver,
    pacer: Pacer,
    loss: Loss,
    datagrams: Datagrams,
    /// The number of the last datagram that was sent.
    sent: u64,
    socket_used_at: Millis,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Datagrams {
    #[default]
    Closed,
    /// Both paths carry everything, until the other end has heard a datagram after this one.
    Unproven(u64),
    Working,
}

impl Multipath {
    /// Datagrams can be sent from now on.
    pub fn open_datagrams(&mut self) {
        self.datagrams = Datagrams::Unproven(self.sent);
    }

    /// No more datagrams can be sent. Whatever is unacknowledged goes on the socket, and after that
    /// a last message may be written to the socket directly.
    pub fn close_datagrams(&mut self) {
        self.datagrams = Datagrams::Closed;
    }

    /// Whether datagrams get through, both ways.
    pub fn is_on_udp(&self) -> bool {
        self.datagrams == Datagrams::Working
    }

    /// What has become of the other end's datagrams.
    pub fn loss(&self) -> Loss {
        self.loss
    }

    /// Sends an encoded message, after all earlier ones.
    pub fn send(&mut self, now: Millis, message: Vec<u8>) {
        self.window.push(now, message);
    }

    /// Takes in a message from the socket, and returns whether it is the next to deliver.
    pub fn handle_socket(&mut self, message: &[u8]) -> Result<bool, Misnumbered> {
        let is_next = self.receiver.handle_socket(message)?;
        self.pacer.owes_ack |= is_next;
        Ok(is_next)
    }

    /// Takes in a datagram, and returns the messages to deliver.
    pub fn handle_datagram(
        &mut self,
        now: Millis,
        bytes: &[u8],
    ) -> Result<Vec<Vec<u8>>, Misnumbered> {
        let datagram = Datagram::decode(bytes).map_err(|_| Misnumbered)?;
        self.window.handle_ack(datagram.ack)?;
        self.loss.record(now, datagram.number);
        if matches!(self.datagrams, Datagrams::Unproven(last) if datagram.heard > last) {
            self.datagrams = Datagrams::Working;
        }
        self.pacer.handle_datagram(now, &datagram);
        Ok((self.receiver).handle_datagram(datagram.seq, datagram.messages))
    }

    /// The next thing to write to the socket.
    pub fn poll_socket(&mut self, now: Millis) -> Option<Vec<u8>> {
        if self.ack_deadline().is_some_and(|deadline| now >= deadline) {
            self.open_datagrams();
        }
        let is_closed = self.datagrams == Datagrams::Closed;
        self.window.trim(is_closed);
        let is_idle = now >= self.socket_used_at + KEEP_ALIVE_MS;
        let is_needed = !self.is_on_udp() || self.window.is_over_full() || is_idle;
        if !is_needed || !is_closed && self.window.off_socket_since().is_none() {
            return None;
        }
        self.window.poll_seq().or_else(|| {
            self.socket_used_at = now;
            self.window.poll_socket()
        })
    }

    /// The datagram to send now, if one is due.
    pub fn poll_datagram(&mut self, now: Millis) -> Option<Vec<u8>> {
        self.datagram_due_at().filter(|&at| now >= at)?;
        let repeat = self.pacer.handle_sent(now, &self.window);
        let (seq, messages) = self.window.for_datagram(repeat);
        self.sent += 1;
        let datagram = Datagram {
            number: self.sent,
            heard: self.loss.highest,
            lossy: self.loss.is_recent(now),
            ack: self.receiver.next,
            seq,
            messages,
        };
        Some(datagram.encode())
    }

    /// When there will next be something to send, unless it is fed before then.
    pub fn poll_timeout(&self) -> Option<Millis> {
        let datagram = self.datagram_due_at();
        datagram.into_iter().chain(self.ack_deadline()).min()
    }

    fn ack_deadline(&self) -> Option<Millis> {
        let since = self.window.off_socket_since().filter(|_| self.is_on_udp());
        Some(since? + ACK_TIMEOUT_MS)
    }

    fn datagram_due_at(&self) -> Option<Millis> {
        let can_send = self.datagrams != Datagrams::Closed && !self.window.is_over_full();
        can_send.then(|| self.pacer.due_at(&self.window))?
    }
}
