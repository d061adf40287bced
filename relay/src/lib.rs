//! Party games in the browser, from one binary and one link.

#[allow(dead_code, reason = "not mounted yet")]
mod page;
