//! Gives the client the browser's own maths in place of the standard library's, which would add
//! 5 KiB to the page. No rules run in this module, so browsers need not agree on the last bit.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "the compiler calls these by their names in C")]

use js_sys::Math;

#[unsafe(no_mangle)]
extern "C" fn sinf(radians: f32) -> f32 {
    Math::sin(radians.into()) as f32
}

#[unsafe(no_mangle)]
extern "C" fn cosf(radians: f32) -> f32 {
    Math::cos(radians.into()) as f32
}

#[unsafe(no_mangle)]
extern "C" fn atan2f(y: f32, x: f32) -> f32 {
    Math::atan2(y.into(), x.into()) as f32
}

#[unsafe(no_mangle)]
extern "C" fn expf(power: f32) -> f32 {
    Math::exp(power.into()) as f32
}
