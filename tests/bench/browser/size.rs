//! What the first screen costs to fetch.

use parlor_tests::{Browser, Relay};

use crate::report;

pub(crate) fn measure() {
    let relay = Relay::start();
    let visitor = Browser::phone();
    visitor.open(&relay.insecure_url());
    visitor.find("button", "Play solo");

    let bytes = visitor.run(
        "return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)",
    );
    report(
        "The first screen, gzipped",
        bytes.as_f64().unwrap() / 1024.0,
        "KiB",
        Some(300.0),
    );
}
