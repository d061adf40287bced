//! A recorded match, and playing it back from any moment.

mod recorder;

use serde::{Deserialize, Serialize};

use self::recorder::MAX_SEGMENT_TICKS;
pub use self::recorder::Recorder;
use crate::change::Change;
use crate::codec::{decode, encode};
use crate::{Catalog, Party, Phase, Tick, View};

/// The first byte of a replay. A replay opens only in the build and the game that made it,
/// which a saved one carries with it.
const FORMAT: u8 = 1;

/// A longer step than this is a seek, and silent.
const MAX_AUDIBLE_TICKS: Tick = 30;

/// As much of a match as this device saw.
pub struct Replay {
    catalog: Catalog,
    segments: Vec<Segment>,
    is_partial: bool,
    cursor: Cursor,
}

#[derive(Serialize, Deserialize)]
struct Segment {
    snapshot: Vec<u8>,
    /// The changes of one tick after another.
    log: Vec<u8>,
    ticks: Tick,
}

struct Cursor {
    segment: usize,
    /// How many of the segment's ticks `ahead` has had. `party` has had one fewer.
    ticks: Tick,
    bytes_read: usize,
    party: Party,
    ahead: Party,
}

impl Replay {
    fn new(catalog: &Catalog, mut segments: Vec<Segment>, is_partial: bool) -> Option<Self> {
        segments.retain(|segment| (1..=MAX_SEGMENT_TICKS).contains(&segment.ticks));
        let cursor = Cursor::at_start(catalog, &segments, 0)?;
        Some(Self {
            catalog: catalog.clone(),
            segments,
            is_partial,
            cursor,
        })
    }

    /// Opens what [`to_bytes`](Self::to_bytes) gave in this same build. `None` if it is damaged.
    pub fn from_bytes(catalog: &Catalog, bytes: &[u8]) -> Option<Self> {
        let (_, segments, is_partial) =
            decode::<(u8, _, _)>(bytes).filter(|(format, ..)| *format == FORMAT)?;
        Self::new(catalog, segments, is_partial)
    }

    /// The replay, to save.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(FORMAT, &self.segments, self.is_partial))
    }

    /// Whether some of the match's play is missing from it.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The match as the recording starts, or as it was last viewed.
    pub fn party(&self) -> &Party {
        &self.cursor.party
    }

    /// The length.
    pub fn ticks(&self) -> Tick {
        self.segments.iter().map(|segment| segment.ticks).sum()
    }

    /// The match at `position`, in ticks from its start. `None` where the recording is damaged.
    pub fn view(&mut self, position: f64) -> Option<View<'_>> {
        let (mut segment, mut tick) = (0, (position as Tick).min(self.ticks() - 1));
        while tick >= self.segments[segment].ticks {
            tick -= self.segments[segment].ticks;
            segment += 1;
        }
        if segment != self.cursor.segment || tick + 1 < self.cursor.ticks {
            self.cursor = Cursor::at_start(&self.catalog, &self.segments, segment)?;
        }
        let (cursor, log) = (&mut self.cursor, &self.segments[segment].log);
        let is_audible = tick < cursor.ticks + MAX_AUDIBLE_TICKS;
        let mut cues = Vec::new();
        while cursor.ticks <= tick {
            let (changes, rest) =
                postcard::take_from_bytes::<Vec<Change>>(&log[cursor.bytes_read..]).ok()?;
            if cursor.ticks == tick {
                cursor.party = cursor.ahead.clone();
            }
            cues.extend(
                cursor
                    .ahead
                    .advance(&changes)
                    .into_iter()
                    .filter(|_| is_audible),
            );
            cursor.ticks += 1;
            cursor.bytes_read = log.len() - rest.len();
        }
        let Cursor { party, ahead, .. } = &self.cursor;
        // The last tick leads to the results, and there is no later one to show them.
        let party = match ahead.phase() {
            Phase::Results(_) if ahead.round().state().is_some() => ahead,
            _ => party,
        };
        let view = View::new(
            party,
            party.round().state(),
            ahead,
            position.fract().max(0.0) as f32,
        )?;
        Some(view.with((cues, Vec::new()), Default::default()))
    }
}

impl Cursor {
    fn at_start(catalog: &Catalog, segments: &[Segment], segment: usize) -> Option<Self> {
        let party = Party::from_snapshot(catalog, &segments.get(segment)?.snapshot).ok()?;
        Some(Self {
            segment,
            ticks: 0,
            bytes_read: 0,
            ahead: party.clone(),
            party,
        })
    }
}
