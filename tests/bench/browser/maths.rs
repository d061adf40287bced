//! Gives this program the maths library that a game file has. The system's rounds differently, and
//! a scripted member would fall out of step with a browser in a game that has floats.
#![allow(unsafe_code, reason = "the compiler calls these by their names in C")]

#[unsafe(no_mangle)]
extern "C" fn sinf(radians: f32) -> f32 {
    libm::sinf(radians)
}

#[unsafe(no_mangle)]
extern "C" fn cosf(radians: f32) -> f32 {
    libm::cosf(radians)
}

#[unsafe(no_mangle)]
extern "C" fn sincosf(radians: f32, sin: &mut f32, cos: &mut f32) {
    (*sin, *cos) = (libm::sinf(radians), libm::cosf(radians));
}

#[unsafe(no_mangle)]
extern "C" fn atan2f(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

#[unsafe(no_mangle)]
extern "C" fn acosf(cos: f32) -> f32 {
    libm::acosf(cos)
}
