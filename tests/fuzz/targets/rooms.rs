//! See [`parlor_fuzz::rooms`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_fuzz::rooms(bytes));
