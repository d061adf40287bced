//! Lets through only the SCTP that one channel of small, unordered messages needs.
//!
//! str0m has no setting for most of this. Left alone, it keeps state for each of 65,535 streams and
//! every chunk beyond a gap, and answers each of a hundred heartbeats in one packet.

const COMMON_HEADER_BYTES: usize = 12;

/// The kinds of chunk, from RFC 9260 and RFC 3758.
const DATA: u8 = 0;
const INIT: u8 = 1;
const SACK: u8 = 3;
const HEARTBEAT: u8 = 4;
const COOKIE_ECHO: u8 = 10;
const FORWARD_TSN: u8 = 192;

/// The flags of an unordered message that is all in one chunk.
const WHOLE_AND_UNORDERED: u8 = 0b111;
/// WebRTC's payload protocol for a binary message.
const BINARY: u32 = 53;

/// In one UDP packet. One that needs an answer of its own counts as all of them.
const MAX_CHUNKS: usize = 8;
/// Gaps and duplicates in one acknowledgement.
const MAX_SACK_ENTRIES: u32 = 32;
/// How far past what has been acknowledged a chunk may be, and how far a skip may go.
const MAX_DATA_AHEAD: u32 = 512;
const MAX_SKIP: u32 = 4096;

#[derive(Debug, Default)]
pub(crate) struct SctpFilter {
    /// That of the one association.
    tag: Option<u32>,
    /// The sequence number up to which all chunks have been acknowledged.
    acked: u32,
    chunks_left: usize,
}

impl SctpFilter {
    /// A UDP packet has come, which may hold several SCTP packets.
    pub(crate) fn start_packet(&mut self) {
        self.chunks_left = MAX_CHUNKS;
    }

    pub(crate) fn handle_sent(&mut self, packet: &[u8]) {
        let sacks = chunks(packet).filter(|chunk| chunk.first() == Some(&SACK));
        let acked = sacks.last().and_then(|it| number(it, 4, 4));
        self.acked = acked.unwrap_or(self.acked);
    }

    pub(crate) fn allows(&mut self, packet: &[u8]) -> bool {
        chunks(packet).all(|chunk| {
            let left = self
                .cost(chunk)
                .and_then(|it| self.chunks_left.checked_sub(it));
            left.map(|left| self.chunks_left = left).is_some()
        })
    }

    /// None if it is not allowed. str0m finds the next chunk by this one's contents, so a length
    /// that they don't fill could hide another.
    fn cost(&mut self, chunk: &[u8]) -> Option<usize> {
        let (length, field) = (chunk.len() as u32, |at, bytes| number(chunk, at, bytes));
        // What lies behind is a duplicate, which is cheap.
        let is_within = |most| Some(field(4, 4)?.wrapping_sub(self.acked) as i32 <= most as i32);
        let (is_allowed, cost) = match *chunk.first()? {
            DATA => {
                let is_whole = chunk[1] & WHOLE_AND_UNORDERED == WHOLE_AND_UNORDERED;
                let is_ours = field(8, 2)? == 0 && field(12, 4)? == BINARY;
                (is_whole && is_ours && is_within(MAX_DATA_AHEAD)?, 1)
            }
            SACK => {
                let entries = field(12, 2)? + field(14, 2)?;
                (entries <= MAX_SACK_ENTRIES && length == 16 + 4 * entries, 1)
            }
            FORWARD_TSN => {
                let is_ours = length == 8 || length == 12 && field(8, 2)? == 0;
                (is_ours && is_within(MAX_SKIP)?, 1)
            }
            INIT => {
                if self.tag.is_none() {
                    (self.tag, self.acked) = (field(4, 4), field(16, 4)?.wrapping_sub(1));
                }
                (self.tag == field(4, 4), MAX_CHUNKS)
            }
            HEARTBEAT => (length == 4 + field(6, 2)?, MAX_CHUNKS),
            COOKIE_ECHO => (true, MAX_CHUNKS),
            _ => return None,
        };
        is_allowed.then_some(cost)
    }
}

/// Each without its padding. A chunk whose length is wrong comes out empty, and is the last.
fn chunks(packet: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = packet.get(COMMON_HEADER_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let length = number(rest, 2, 2)? as usize;
        let chunk = rest.get(..length).filter(|_| length >= 4);
        rest = chunk
            .and(rest.get(length.next_multiple_of(4)..))
            .unwrap_or_default();
        Some(chunk.unwrap_or_default())
    })
}

/// Big-endian.
fn number(chunk: &[u8], at: usize, bytes: usize) -> Option<u32> {
    let bytes = chunk.get(at..at + bytes)?.iter();
    Some(bytes.fold(0, |number, &byte| number << 8 | u32::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunk(kind: u8, flags: u8, words: &[u32]) -> Vec<u8> {
        let header = [kind, flags, 0, 4 + 4 * words.len() as u8];
        header
            .into_iter()
            .chain(words.iter().flat_map(|it| it.to_be_bytes()))
            .collect()
    }

    fn packet(chunks: &[Vec<u8>]) -> Vec<u8> {
        [vec![0; COMMON_HEADER_BYTES], chunks.concat()].concat()
    }

    fn data(flags: u8, tsn: u32, stream: u32) -> Vec<u8> {
        chunk(DATA, flags, &[tsn, stream << 16, BINARY, 0])
    }

    fn allows(filter: &mut SctpFilter, chunks: &[Vec<u8>]) -> bool {
        filter.start_packet();
        filter.allows(&packet(chunks))
    }

    #[test]
    fn only_what_one_unordered_channel_needs_gets_through() {
        let filter = &mut SctpFilter::default();
        let init = |tag| chunk(INIT, 0, &[tag, 0, 0, u32::MAX]);
        let (sack, heartbeat) = (
            chunk(SACK, 0, &[0, 0, 0]),
            chunk(HEARTBEAT, 0, &[0x1_0008, 0]),
        );
        assert!(allows(filter, &[init(7)]) && allows(filter, &[init(7)]));
        assert!(allows(
            filter,
            &[sack, chunk(FORWARD_TSN, 0, &[9]), data(7, 500, 0)]
        ));
        assert!(allows(filter, std::slice::from_ref(&heartbeat)));

        for (what, chunks) in [
            ("a second association", vec![init(8)]),
            ("another stream", vec![data(7, 1, 1)]),
            ("a fragment", vec![data(6, 1, 0)]),
            ("an ordered message", vec![data(3, 1, 0)]),
            ("far beyond a gap", vec![data(7, 600, 0)]),
            ("a long skip", vec![chunk(FORWARD_TSN, 0, &[1 << 30])]),
            ("too many chunks", vec![data(7, 1, 0); 9]),
            ("two heartbeats", vec![heartbeat; 2]),
            ("room for a hidden chunk", vec![chunk(SACK, 0, &[0; 8])]),
            ("a kind that no client sends", vec![chunk(11, 0, &[0; 5])]),
            ("a length past the end", vec![data(7, 1, 0)[..18].into()]),
        ] {
            assert!(!allows(filter, &chunks), "{what}");
        }

        filter.handle_sent(&packet(&[chunk(SACK, 0, &[100, 0, 0])]));
        assert!(allows(filter, &[data(7, 600, 0)]));
    }
}
