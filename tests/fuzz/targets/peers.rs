//! See [`parlor_fuzz::peers`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_fuzz::peers(bytes));
