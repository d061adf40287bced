//! See [`parlor_fuzz::datagrams`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_fuzz::datagrams(bytes));
