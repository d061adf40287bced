//! Plays a recording: a replay, and the names and pictures of those who were in it.

use parlor_kit::TICKS_PER_SECOND;
use parlor_party::{Catalog, GameId, Replay, View};

use crate::party_view::{MemberProfile, PartyView, Roster};

/// The first byte of a recording. A saved one carries the build that reads it.
const FORMAT: u8 = 1;

/// A longer wait for a frame means that the tab was hidden, and nobody was watching.
const MAX_STEP_MS: f64 = 250.0;

pub(crate) struct ReplayPlayer {
    pub(super) replay: Replay,
    roster: Roster,
    /// In ticks from the start.
    position: f64,
    pub(super) speed_percent: u32,
    pub(super) is_paused: bool,
    shown_ms: f64,
}

pub(super) fn encode_recording(
    game: GameId,
    replay: &Replay,
    profiles: Vec<MemberProfile>,
) -> Option<Vec<u8>> {
    postcard::to_allocvec(&(FORMAT, game, profiles, replay.to_bytes())).ok()
}

/// The game that has to be loaded before a recording can be opened.
pub(crate) fn game_of(recording: &[u8]) -> Option<GameId> {
    let (_, game): (u8, _) = postcard::from_bytes(recording).ok()?;
    Some(game)
}

impl ReplayPlayer {
    /// `None` if the recording is damaged.
    pub(super) fn open(catalog: &Catalog, recording: &[u8]) -> Option<Self> {
        let (FORMAT, _, profiles, replay): (u8, GameId, _, &[u8]) =
            postcard::from_bytes(recording).ok()?
        else {
            return None;
        };
        Some(Self {
            replay: Replay::from_bytes(catalog, replay)?,
            roster: Roster::of(profiles),
            position: 0.0,
            speed_percent: 100,
            is_paused: false,
            shown_ms: f64::INFINITY,
        })
    }

    pub(super) fn toggle_pause(&mut self) {
        self.is_paused ^= true;
        if !self.is_paused && self.position >= self.end() {
            self.position = 0.0;
        }
    }

    pub(super) fn seek(&mut self, seconds: u32) {
        self.position = f64::from(seconds) * f64::from(TICKS_PER_SECOND);
    }

    /// Advances to `now_ms`, and returns what to display.
    pub(crate) fn advance(&mut self, now_ms: f64) -> Option<(PartyView, Option<View<'_>>)> {
        let step_ms = (now_ms - self.shown_ms).max(0.0).min(MAX_STEP_MS);
        self.shown_ms = now_ms;
        if !self.is_paused {
            let ticks_per_ms = f64::from(self.speed_percent * TICKS_PER_SECOND) / 100_000.0;
            self.position += step_ms * ticks_per_ms;
        }
        self.position = self.position.min(self.end());
        self.is_paused |= self.position >= self.end();
        let view = self.replay.view(self.position)?;
        Some((self.roster.party_view(view.party, None), Some(view)))
    }

    /// The position and the length, rounded up so that a slider's last second is the very end.
    pub(super) fn seconds(&self) -> [u32; 2] {
        [self.position, self.end()].map(|it| (it / f64::from(TICKS_PER_SECOND)).ceil() as u32)
    }

    fn end(&self) -> f64 {
        (self.replay.ticks() - 1) as f64
    }
}
