//! Keeps the screen on for those who don't touch it: a spectator, or a player with a gamepad.
//! Browsers offer this only to a secure context.

use std::{cell::Cell, rc::Rc};

use js_sys::{Promise, futures::JsFuture, futures::spawn_local};
use parlor_netcode::Millis;
use wasm_bindgen::prelude::*;

use crate::platform::dom;

/// The browser takes the lock from a hidden tab, and may refuse it until there has been a gesture
/// or while the battery is low. Asking again this often covers all three.
const CHECK_EVERY_MS: Millis = 1000.0;

// web-sys has these only among its unstable bindings.
#[wasm_bindgen]
extern "C" {
    type WakeLockApi;

    #[wasm_bindgen(method)]
    fn request(this: &WakeLockApi, kind: &str) -> Promise;

    type Sentinel;

    #[wasm_bindgen(method, getter)]
    fn released(this: &Sentinel) -> bool;

    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

#[derive(Default)]
pub(super) struct WakeLock {
    granted: Rc<Cell<Option<Sentinel>>>,
    next_check_ms: Millis,
}

impl WakeLock {
    pub(super) fn update(&mut self, now: Millis, is_wanted: bool) {
        if now < self.next_check_ms {
            return;
        }
        self.next_check_ms = now + CHECK_EVERY_MS;
        match self.granted.take().filter(|lock| !lock.released()) {
            Some(lock) if is_wanted => self.granted.set(Some(lock)),
            Some(lock) => lock.release(),
            None if is_wanted => self.request(),
            None => {}
        }
    }

    fn request(&self) {
        let api = dom::property(&dom::window().navigator(), "wakeLock");
        if !api.is_object() {
            return;
        }
        let request = api.unchecked_into::<WakeLockApi>().request("screen");
        let granted = Rc::clone(&self.granted);
        spawn_local(async move {
            // A slow answer can overlap with the next request.
            if let Ok(lock) = JsFuture::from(request).await
                && let Some(earlier) = granted.replace(Some(lock.unchecked_into()))
            {
                earlier.release();
            }
        });
    }
}
