//! A WebRTC data channel, opened by `www/data-channel.js`, whose callback does nothing but stamp
//! and queue.

use js_sys::{Array, Uint8Array};
use parlor_wire::{Credentials, UdpOffer};
use wasm_bindgen::prelude::*;

use super::queue::{ChannelEvent, RawEvent, ReceiveQueue};
use crate::platform::dom;

#[wasm_bindgen]
extern "C" {
    type Handle;

    #[wasm_bindgen(js_name = openDataChannel, catch)]
    fn open(
        ip: &str,
        port: u16,
        credentials: Array,
        report: &Closure<dyn Fn(JsValue)>,
    ) -> Result<Handle, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn send(this: &Handle, datagram: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(method)]
    fn close(this: &Handle);
}

/// People can turn WebRTC off, and some builds of WebKit lack it.
pub(super) fn is_supported() -> bool {
    dom::property(&js_sys::global(), "RTCPeerConnection").is_function()
}

/// Dropping it closes the channel and frees its closure.
pub(super) struct DataChannel {
    handle: Handle,
    _report: Closure<dyn Fn(JsValue)>,
}

impl DataChannel {
    /// None if the browser forbids it.
    pub(super) fn open(offer: &UdpOffer, receive_queue: &ReceiveQueue) -> Option<Self> {
        let receive_queue = receive_queue.clone();
        let report = Closure::new(move |event| receive_queue.push(RawEvent::Channel(read(event))));
        let relay = &offer.credentials;
        let credentials = [&relay.ufrag, &relay.password, &relay.fingerprint];
        let credentials = Array::from_iter(credentials.map(JsValue::from));
        Some(Self {
            handle: open(&offer.ip, offer.port, credentials, &report).ok()?,
            _report: report,
        })
    }

    /// One that the browser refuses is lost, as any datagram may be.
    pub(super) fn send(&self, datagram: &[u8]) {
        let _ = self.handle.send(datagram);
    }
}

impl Drop for DataChannel {
    fn drop(&mut self) {
        self.handle.close();
    }
}

fn read(event: JsValue) -> ChannelEvent {
    if let Some(bytes) = event.dyn_ref::<Uint8Array>() {
        ChannelEvent::Datagram(bytes.to_vec())
    } else if let Some(answer) = event.dyn_ref::<Array>() {
        let text = |index| answer.get(index).as_string().unwrap_or_default();
        ChannelEvent::Answered(Credentials {
            ufrag: text(0),
            password: text(1),
            fingerprint: text(2),
        })
    } else if event.is_truthy() {
        ChannelEvent::Opened
    } else {
        ChannelEvent::Closed
    }
}
