//! A WebSocket whose callbacks do nothing but stamp and queue.

use gloo_events::EventListener;
use js_sys::{ArrayBuffer, Uint8Array};
use parlor_wire::limits::MAX_MESSAGE_BYTES;
use wasm_bindgen::JsCast;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::queue::{RawEvent, ReceiveQueue, SendQueue};

/// The browser's own buffer has no limit, so it is given no more while it holds this much.
const MAX_BUFFERED_BYTES: u32 = MAX_MESSAGE_BYTES as u32;

/// Dropping it closes the socket, after whatever it was given, and frees its closures.
pub(super) struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Socket {
    /// `relay` is an `http` or `https` URL that ends in a slash.
    pub(super) fn open(relay: &str, receive_queue: &ReceiveQueue) -> Option<Self> {
        let socket = WebSocket::new(&format!("ws{}ws", relay.strip_prefix("http")?)).ok()?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let queue = |name, read: fn(&web_sys::Event) -> RawEvent| {
            let receive_queue = receive_queue.clone();
            EventListener::new(&socket, name, move |event| receive_queue.push(read(event)))
        };
        // An `error` event says nothing, and `close` always follows it.
        let listeners = [
            queue("open", |_| RawEvent::Opened),
            queue("message", read_message),
            queue("close", |_| RawEvent::Ended),
        ];
        Some(Self {
            socket,
            _listeners: listeners,
        })
    }

    /// Sends as much as the network is keeping up with.
    pub(super) fn send(&self, send_queue: &mut SendQueue) {
        self.send_until(MAX_BUFFERED_BYTES, send_queue);
    }

    /// Sends all that is left, and closes.
    pub(super) fn finish(self, send_queue: &mut SendQueue) {
        self.send_until(u32::MAX, send_queue);
    }

    fn send_until(&self, buffered_bytes: u32, send_queue: &mut SendQueue) {
        while self.socket.ready_state() == WebSocket::OPEN
            && self.socket.buffered_amount() < buffered_bytes
            && let Some(message) = send_queue.pop()
        {
            // This throws only while the socket is connecting.
            let _ = self.socket.send_with_u8_array(&message);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}

fn read_message(event: &web_sys::Event) -> RawEvent {
    let data = event.unchecked_ref::<MessageEvent>().data();
    match data.dyn_ref::<ArrayBuffer>() {
        Some(buffer) => RawEvent::Binary(Uint8Array::new(buffer).to_vec()),
        None => RawEvent::NotBinary,
    }
}
