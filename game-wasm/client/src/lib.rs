//! Parlor in the browser.

#[allow(dead_code, reason = "the app does not run yet")]
mod frames;
#[allow(dead_code, unused_imports, reason = "the app does not run yet")]
mod transport;
#[allow(dead_code, unused_imports, reason = "the app does not run yet")]
mod controls;
#[allow(dead_code, unused_imports, reason = "the app does not run yet")]
mod dom;
#[allow(dead_code, unused_imports, reason = "the app does not run yet")]
mod stage;
