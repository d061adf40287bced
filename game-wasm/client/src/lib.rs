//! Parlor in the browser.

#[allow(dead_code, reason = "the app does not run yet")]
mod frames;
#[allow(dead_code, unused_imports, reason = "the app does not run yet")]
mod transport;
