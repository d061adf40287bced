//! Says in a hidden tab's title what has happened there, until the tab is looked at.

use std::cell::Cell;

use crate::platform::dom;

// The usual title, while another is shown.
thread_local!(static USUAL: Cell<Option<String>> = const { Cell::new(None) });

pub(crate) fn show_news(news: &str) {
    let document = dom::document();
    if document.hidden() {
        let usual = USUAL.take().unwrap_or_else(|| document.title());
        document.set_title(&format!("● {news} · {usual}"));
        USUAL.set(Some(usual));
    }
}

pub(crate) fn restore() {
    if let Some(usual) = USUAL.take() {
        dom::document().set_title(&usual);
    }
}
