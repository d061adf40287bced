//! HTTP requests to the relay, which end when their owner is dropped.

use js_sys::{Uint8Array, futures::JsFuture, futures::spawn_local};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AbortSignal, RequestCache, RequestInit, Response};

use super::queue::{RawEvent, ReceiveQueue};
use crate::platform::dom;

/// Browsers refuse to carry more than this on behalf of a page that may be gone.
const MAX_KEEPALIVE_BYTES: usize = 64 * 1024;

/// Why a request failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The network or a proxy failed, and the relay may never have seen the request.
    Lost,
    /// The relay or a proxy answered with a refusal.
    Refused,
}

/// Dropping this aborts every request that was made with its signal.
pub(super) struct Requests(AbortController);

impl Requests {
    pub(super) fn new() -> Self {
        Self(AbortController::new().unwrap_throw())
    }

    pub(super) fn signal(&self) -> AbortSignal {
        self.0.signal()
    }
}

impl Drop for Requests {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Checks whether the relay is reachable: `Opened` if so, else `Ended`. A proxy that restricts the
/// route to its operator counts as reachable.
pub(super) fn probe(relay: &str, receive_queue: &ReceiveQueue) -> Requests {
    let (requests, options, receive_queue) =
        (Requests::new(), RequestInit::new(), receive_queue.clone());
    options.set_signal(Some(&requests.signal()));
    options.set_cache(RequestCache::NoStore);
    let reply = fetch(&format!("{relay}healthz"), &options);
    spawn_local(async move {
        receive_queue.push(match reply.await {
            Err(Failure::Lost) => RawEvent::Ended,
            _ => RawEvent::Opened,
        });
    });
    requests
}

/// Starts a POST at once, awaited or not. One with no signal goes on even if the page closes.
pub(super) fn post(
    url: &str,
    body: &[u8],
    signal: Option<&AbortSignal>,
) -> impl Future<Output = Result<Vec<u8>, Failure>> + use<> {
    let options = RequestInit::new();
    options.set_method("POST");
    options.set_body(&Uint8Array::from(body));
    options.set_signal(signal);
    if signal.is_none() && body.len() <= MAX_KEEPALIVE_BYTES {
        let _ = js_sys::Reflect::set(&options, &"keepalive".into(), &JsValue::TRUE);
    }
    fetch(url, &options)
}

fn fetch(
    url: &str,
    options: &RequestInit,
) -> impl Future<Output = Result<Vec<u8>, Failure>> + use<> {
    let reply = JsFuture::from(dom::window().fetch_with_str_and_init(url, options));
    async {
        let lost = |_| Failure::Lost;
        let response: Response = reply.await.map_err(lost)?.unchecked_into();
        match response.status() {
            200..300 => {}
            500.. => return Err(Failure::Lost),
            _ => return Err(Failure::Refused),
        }
        let body = JsFuture::from(response.array_buffer().map_err(lost)?);
        Ok(Uint8Array::new(&body.await.map_err(lost)?).to_vec())
    }
}
