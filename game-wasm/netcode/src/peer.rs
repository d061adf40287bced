//! What members say to each other inside the relay's `data`.
//!
//! The members of a party all run one build, so this format may change freely, except that
//! the first two fields of `Ask`, and `OtherBuild` as the second variant, stay in every release.
//! It is postcard because an input is then half the size of its MessagePack.

use parlor_wire::{MemberId, ToRelay};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Tick;
use crate::log::{Action, Entry, Seq};
use crate::party::Claim;

/// A batch spans at most one checkpoint, so one hash is enough.
pub(crate) const MAX_BATCH_TICKS: usize = crate::timeline::CHECKPOINT_TICKS as usize;

/// A full room's members all arriving, leaving, going away and acting at once.
const MAX_TICK_ENTRIES: usize = 320;

/// Arrival times are reported in this many parts of a tick.
pub(crate) const TICK_PARTS: f64 = 16.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Peer {
    /// To the host: I need the room's state, and this is what I hold.
    Ask {
        build: u64,
        holds_match: bool,
        claim: Option<Claim>,
    },
    /// From the host: your build is not this party's.
    OtherBuild,
    /// To all: my actions from `first` on, each with the tick that I mean it for.
    Actions {
        first: Seq,
        actions: Vec<(Tick, Action)>,
    },
    /// To the host: I am here. Tell me when this arrived.
    Pulse { probe: u8, watching: bool },
    /// To the host: the snapshot that you fetched.
    Offer(Vec<u8>),
    /// To all.
    Chat(String),
    /// From the host, under the low byte of its epoch. That keeps words from an earlier time in
    /// charge, still on their way, from counting if the role comes back.
    Host(u8, Word),
}

/// What counts only from the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Word {
    Batch(Batch),
    Snapshot {
        build: u64,
        bytes: Vec<u8>,
    },
    /// I am not up to date: tell me what you hold.
    Poll,
    /// Send me what you hold.
    Fetch,
}

/// A run of confirmed ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub(crate) first: Tick,
    pub(crate) ticks: Vec<Vec<Entry>>,
    /// The host's hash at the checkpoint among these ticks.
    pub(crate) hash: Option<u64>,
    /// The host's clock lost time, so earlier reports no longer hold.
    pub(crate) clock_moved: bool,
    pub(crate) reports: Vec<Report>,
}

/// When a guest's pulse reached the host.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) person: u8,
    pub(crate) probe: u8,
    /// On the host's clock, in [`TICK_PARTS`] after the batch's first tick.
    pub(crate) arrived: i16,
}

/// Why a peer's data is not a message.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    /// It is an `Ask` from another build.
    OtherBuild {
        holds_match: bool,
    },
    Rubbish,
}

impl Peer {
    pub(crate) fn ask(build: u64, claim: Option<Claim>) -> Self {
        Self::Ask {
            build,
            holds_match: claim.is_some_and(|claim| !claim.blank),
            claim,
        }
    }

    pub(crate) fn decode(bytes: &[u8], build: u64) -> Result<Self, Unreadable> {
        if let Ok((0u8, theirs, holds_match)) = postcard::from_bytes::<(u8, u64, bool)>(bytes)
            && theirs != build
        {
            return Err(Unreadable::OtherBuild { holds_match });
        }
        decode(bytes)
            .filter(Self::is_within_limits)
            .ok_or(Unreadable::Rubbish)
    }

    fn is_within_limits(&self) -> bool {
        match self {
            Self::Host(_, Word::Batch(Batch { ticks, .. })) => {
                ticks.len() <= MAX_BATCH_TICKS
                    && ticks
                        .iter()
                        .all(|entries| entries.len() <= MAX_TICK_ENTRIES)
            }
            _ => true,
        }
    }
}

/// Messages for the room, collected until the session passes them to its link.
#[derive(Default)]
pub(crate) struct Post(pub(crate) Vec<ToRelay>);

impl Post {
    pub(crate) fn tell_all(&mut self, message: &Peer) {
        self.0.push(ToRelay::ToAll(encode(message)));
    }

    pub(crate) fn tell_host(&mut self, message: &Peer) {
        self.0.push(ToRelay::ToHost(encode(message)));
    }

    pub(crate) fn tell(&mut self, member: MemberId, message: &Peer) {
        self.0.push(ToRelay::To(member, encode(message)));
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_else(|_| panic!("a state must be plain data"))
}

/// Reads a value that fills `bytes` exactly.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}
