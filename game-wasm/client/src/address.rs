//! The page's own address, whose `#CODE` says which room this tab is in.

use parlor_wire::Code;
use wasm_bindgen::JsValue;

use crate::dom::window;

/// The address up to the first of `marks`.
fn up_to(marks: &[char]) -> String {
    let mut address = window().location().href().unwrap_or_default();
    address.truncate(address.find(marks).unwrap_or(address.len()));
    address
}

/// The address without this tab's own options and room.
pub(crate) fn page() -> String {
    up_to(&['?', '#'])
}

/// What follows the `#`, as it was before a browser or a chat app escaped it.
pub(crate) fn fragment() -> String {
    let hash = window().location().hash().unwrap_or_default();
    unescape(hash.trim_start_matches('#'))
}

/// Shows the room in the address bar, without adding to the tab's history.
pub(crate) fn show(room: Option<Code>) {
    let address = up_to(&['#']) + &room.map(|code| format!("#{code}")).unwrap_or_default();
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

/// Whether the address would mean another machine to anyone else.
pub(crate) fn is_loopback() -> bool {
    let host = window().location().hostname().unwrap_or_default();
    matches!(host.as_str(), "localhost" | "[::1]" | "0.0.0.0")
        || host.starts_with("127.")
        || host.ends_with(".localhost")
}

pub(crate) fn unescape(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or_else(|_| text.to_owned(), String::from)
}

/// The code in what somebody typed or pasted: a code, a link, or a message with either in it.
pub(crate) fn find_code(typed: &str) -> Option<Code> {
    let Some((before, after)) = typed.rsplit_once('#') else {
        // As in "Room code: K7M Q2X".
        return typed.rsplit(": ").next()?.parse().ok();
    };
    // A link ends at a space, but a code that is typed after a bare `#` may have spaces in it.
    let linked = after
        .split(|c: char| c.is_whitespace() || matches!(c, '?' | '&' | '/'))
        .next()
        .filter(|_| !before.trim().is_empty());
    linked
        .and_then(|code| code.parse().ok())
        .or_else(|| after.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_found_however_it_arrives() {
        for typed in [
            "k7m-q2x",
            "# K7M Q2X",
            "Room code: k7mq2x!",
            "192.168.1.20:8080/#K7MQ2X",
            "https://example.org/#k7m q2x",
            "https://example.org/play/#K7MQ2X?utm_source=chat",
            "Come and play: https://example.org/#K7MQ2X see you there",
            "(https://example.org/#K7MQ2X).",
        ] {
            assert_eq!(find_code(typed), "K7MQ2X".parse().ok(), "{typed}");
        }
    }

    #[test]
    fn a_link_without_a_code_is_not_mistaken_for_one() {
        for typed in [
            "",
            "abc",
            "https://example.org/",
            "localhost:8080",
            "http://a.org/#",
        ] {
            assert_eq!(find_code(typed), None, "{typed}");
        }
    }
}
