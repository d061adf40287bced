//! See [`parlor_fuzz::packets`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    parlor_fuzz::packets(bytes);
});
