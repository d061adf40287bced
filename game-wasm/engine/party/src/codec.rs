//! Plain data as bytes. It is postcard because an input is then half the size of its MessagePack.

use serde::{Serialize, de::DeserializeOwned};

/// The bytes of `value`.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_else(|_| panic!("a state must be plain data"))
}

/// Reads a value that fills `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}
