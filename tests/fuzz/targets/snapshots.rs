//! See [`parlor_fuzz::snapshots`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_fuzz::snapshots(bytes));
