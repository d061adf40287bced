//! Notices when canvases have lost their pixels. A browser gives them back blank after its GPU
//! process has restarted, or after a phone has needed the memory.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions};
use web_sys::EventTarget;

use crate::platform::dom;

/// Calls `redraw` when `target`, or a canvas within it, is blank and can be drawn on again.
pub(crate) fn on_restored(target: &EventTarget, redraw: impl Fn() + 'static) -> EventListener {
    // The event doesn't bubble.
    let options = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(target, "contextrestored", options, move |_| redraw())
}

/// How many times a canvas in the page has come back blank, since the first call. Whatever was
/// drawn under another count must be drawn again.
pub(crate) fn restorations() -> u32 {
    thread_local! {
        static COUNT: Cell<u32> = {
            on_restored(&dom::document(), || COUNT.set(COUNT.get() + 1)).forget();
            Cell::new(0)
        };
    }
    COUNT.get()
}
