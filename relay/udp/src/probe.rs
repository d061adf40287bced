//! Lets a test send SCTP that no honest client would, correctly encrypted.

use std::cell::Cell;

use crc::{CRC_32_ISCSI, Crc};

thread_local! {
    static CHUNKS: Cell<Option<Vec<u8>>> = const { Cell::new(None) };
}

/// Puts these bytes ahead of the chunks in the next SCTP packet that a client on this thread sends.
pub fn insert_chunks(chunks: &[u8]) {
    CHUNKS.set(Some(chunks.into()));
}

pub(crate) fn forge(packet: &[u8]) -> Option<Vec<u8>> {
    let mut forged = [&packet[..8], &[0; 4], &CHUNKS.take()?, &packet[12..]].concat();
    let checksum = Crc::<u32>::new(&CRC_32_ISCSI).checksum(&forged);
    forged[8..12].copy_from_slice(&checksum.to_le_bytes());
    Some(forged)
}
