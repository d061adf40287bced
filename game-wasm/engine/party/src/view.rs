//! One frame's worth of a round, ready to draw.

use parlor_file::{Drawing, ScenePlayer, SceneSetup};
use parlor_kit::{Cue, MAX_OBJECTS, MAX_SEATS, Vec2};

use crate::game::{GameFailed, GameState};
use crate::{Party, Phase};

/// A movement for each seat, and then for each of the game's objects.
pub type Offsets = [Vec2; MAX_SEATS + MAX_OBJECTS];

/// What to show at one moment, from a live match or a replay.
#[non_exhaustive]
pub struct View<'a> {
    /// The confirmed party, for scores, results and who is out.
    pub party: &'a Party,
    /// The party's phase, except that the countdown keeps time with the picture.
    pub phase: Phase,
    /// What to play now. Each cue is given once.
    pub cues: Vec<Cue>,
    /// What the game has logged. Each line is given once.
    pub lines: Vec<String>,
    /// Where each was shown less where a correction has put it. Add it to the drift, and fade that
    /// out.
    pub jumps: Offsets,
    confirmed: &'a GameState,
    previous: &'a GameState,
    current: &'a GameState,
    blend: f32,
}

impl<'a> View<'a> {
    /// The moment `blend` of the way from `previous` to `ahead`. A round that only `ahead` has
    /// reached is not shown, since it depends on a result that is not yet confirmed.
    pub fn new(
        party: &'a Party,
        previous: Option<&'a GameState>,
        ahead: &'a Party,
        blend: f32,
    ) -> Option<Self> {
        let confirmed = party.round().state()?;
        let ahead = Some(ahead).filter(|ahead| ahead.is_in_round_of(party));
        let current = ahead.and_then(|it| it.round().state()).unwrap_or(confirmed);
        let phase = match (party.phase(), ahead.map(Party::phase)) {
            (Phase::Countdown(_), Some(countdown @ Phase::Countdown(_))) => countdown,
            (Phase::Countdown(_), Some(_)) => Phase::Running,
            (phase, _) => phase,
        };
        let previous = ahead.and(previous).unwrap_or(current);
        let (cues, lines, jumps) = Default::default();
        Some(Self {
            party,
            phase,
            cues,
            lines,
            jumps,
            confirmed,
            previous,
            current,
            blend,
        })
    }

    /// The same view, with these cues, lines and corrections.
    pub fn with(self, (cues, lines): (Vec<Cue>, Vec<String>), jumps: Offsets) -> Self {
        Self {
            cues,
            lines,
            jumps,
            ..self
        }
    }

    /// A number that is different for each round, and so for each floor.
    pub fn round_key(&self) -> u64 {
        self.party.round().key
    }

    /// The field's width and height.
    pub fn size(&self) -> Vec2 {
        self.current.size()
    }

    /// Where a player is shown, without drift. `None` once they are confirmed to have no position.
    pub fn position(&self, seat: usize) -> Option<Vec2> {
        let exists = seat < self.party.seats().len();
        let confirmed = exists.then(|| self.confirmed.position(seat))??;
        Some(
            match (self.previous.position(seat), self.current.position(seat)) {
                (Some(from), Some(to)) => from.lerp(to, self.blend),
                (from, to) => from.or(to).unwrap_or(confirmed),
            },
        )
    }

    /// How much of its recharge a seat's button still has to wait, from 1 down to 0.
    pub fn recharge(&self, seat: usize, button: usize) -> f32 {
        let exists =
            seat < self.party.seats().len() && button < self.party.about().controls.buttons.len();
        if exists {
            self.current.recharge(seat, button)
        } else {
            0.0
        }
    }

    /// Draws what stays the same through the round.
    pub fn draw_floor(&self) -> Result<Drawing, GameFailed> {
        self.current.draw_floor()
    }

    /// Draws this moment. `is_local` says whether a seat is played on this device.
    pub fn draw(
        &self,
        is_local: &dyn Fn(usize) -> bool,
        is_big_screen: bool,
        drifts: &Offsets,
        seconds: f32,
    ) -> Result<Drawing, GameFailed> {
        let players = self
            .party
            .seats()
            .iter()
            .enumerate()
            .map(|(index, seat)| ScenePlayer {
                look: seat.look().number() as u8,
                is_local: is_local(index),
                is_bot: seat.is_bot(),
                drift: drifts[index],
                team: self.party.lineup().team_of(index),
            });
        let mut object_drifts = drifts[MAX_SEATS..].to_vec();
        while object_drifts.pop_if(|it| *it == Vec2::default()).is_some() {}
        let frame = SceneSetup {
            blend: self.blend,
            seconds,
            is_big_screen,
            players: players.collect(),
            object_drifts,
            lengths: [0; 2],
        };
        self.current.draw(frame, [self.previous, self.confirmed])
    }
}
