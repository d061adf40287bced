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

/// How long a value lasts.
#[derive(Clone, Copy)]
enum Scope {
    Browser,
    Tab,
}

pub(crate) fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    postcard::from_bytes(&read(Scope::Browser, key)?).ok()
}

pub(crate) fn save(key: &str, value: &impl Serialize) {
    write(Scope::Browser, key, postcard::to_allocvec(value).ok());
}

pub(crate) fn load_for_tab<T: DeserializeOwned>(key: &str) -> Option<T> {
    postcard::from_bytes(&read(Scope::Tab, key)?).ok()
}

/// Keeps a value through reloads, until the tab closes. One that doesn't fit leaves none.
pub(crate) fn save_for_tab(key: &str, value: &impl Serialize) {
    write(Scope::Tab, key, postcard::to_allocvec(value).ok());
}

impl Scope {
    fn storage(self) -> Option<Storage> {
        match self {
            Self::Browser => window().local_storage().ok()?,
            Self::Tab => window().session_storage().ok()?,
        }
    }
}

fn read(scope: Scope, key: &str) -> Option<Vec<u8>> {
    from_base64(&scope.storage()?.get_item(&(prefix() + key)).ok()??)
}

fn write(scope: Scope, key: &str, bytes: Option<Vec<u8>>) -> Option<()> {
    let (storage, key) = (scope.storage()?, prefix() + key);
    if let Scope::Tab = scope {
        let _ = storage.set_item(&key, "");
    }
    storage.set_item(&key, &to_base64(&bytes?)).ok()
}

pub(crate) fn remove(key: &str) {
    if let Some(storage) = Scope::Browser.storage() {
        let _ = storage.remove_item(&(prefix() + key));
    }
}

/// Every stored key, without the prefix.
pub(crate) fn keys() -> Vec<String> {
    let Some(storage) = Scope::Browser.storage() else {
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
