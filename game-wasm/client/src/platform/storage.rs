//! Typed values in `localStorage`, and for one tab in `sessionStorage`.
//!
//! Every key starts with the version of the format. Where storage is missing, full or holds
//! something unreadable, nothing is remembered and everything else works.

use serde::{Serialize, de::DeserializeOwned};
use web_sys::{Storage, UrlSearchParams};

use super::dom::window;

/// A release that changes the format of a value must change this too.
const PREFIX: &str = "parlor.v1.";

/// `?profile=NAME` gives a page values of its own, so that several in one browser can be different
/// people.
fn prefix() -> String {
    let query = window().location().search().unwrap_or_default();
    let options = UrlSearchParams::new_with_str(&query).ok();
    match options.and_then(|options| options.get("profile")) {
        Some(name) => format!("{PREFIX}profile.{name}."),
        None => PREFIX.into(),
    }
}

pub(crate) fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    postcard::from_bytes(&read(local()?, key)?).ok()
}

pub(crate) fn save(key: &str, value: &impl Serialize) {
    write(local(), key, postcard::to_allocvec(value).ok());
}

pub(crate) fn load_for_tab<T: DeserializeOwned>(key: &str) -> Option<T> {
    postcard::from_bytes(&read(session()?, key)?).ok()
}

/// Keeps a value through reloads, until the tab closes. One that doesn't fit leaves none.
pub(crate) fn save_for_tab(key: &str, value: &impl Serialize) {
    write(session(), key, Some(Vec::new()));
    write(session(), key, postcard::to_allocvec(value).ok());
}

fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

fn read(storage: Storage, key: &str) -> Option<Vec<u8>> {
    from_base64(&storage.get_item(&(prefix() + key)).ok()??)
}

fn write(storage: Option<Storage>, key: &str, bytes: Option<Vec<u8>>) -> Option<()> {
    let text = to_base64(&bytes?);
    storage?.set_item(&(prefix() + key), &text).ok()
}

pub(crate) fn remove(key: &str) {
    if let Some(storage) = local() {
        let _ = storage.remove_item(&(prefix() + key));
    }
}

/// Every stored key, without the prefix.
pub(crate) fn keys() -> Vec<String> {
    let Some(storage) = local() else {
        return Vec::new();
    };
    let prefix = prefix();
    (0..storage.length().unwrap_or(0))
        .filter_map(|index| Some(storage.key(index).ok()??.strip_prefix(&prefix)?.to_owned()))
        .collect()
}

pub(crate) fn to_base64(bytes: &[u8]) -> String {
    let letters: String = bytes.iter().copied().map(char::from).collect();
    window().btoa(&letters).unwrap_or_default()
}

pub(crate) fn from_base64(text: &str) -> Option<Vec<u8>> {
    let letters = window().atob(text).ok()?;
    Some(letters.chars().map(|letter| letter as u8).collect())
}
