//! Secure random numbers, from the one source that a page has on plain http.

use wasm_bindgen::UnwrapThrowExt;

use super::dom::window;

pub(crate) fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    window()
        .crypto()
        .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes))
        .expect_throw("pages have random numbers");
    bytes
}

pub(crate) fn seed() -> u64 {
    u64::from_le_bytes(bytes())
}
