//! Hides what a game is, so that one party can move from game to game.
//!
//! A page plays games from files. The simulator and an author's tests play the same games compiled
//! in, where a panic fails the test. Both give the same bytes.

mod catalog;
mod compiled;
mod file;

use std::any::Any;

use parlor_file::{Drawing, RoundSetup, SceneSetup, Step};
use parlor_kit::{Cues, Outcome, Vec2};

pub(crate) use self::catalog::UNKNOWN_GAME;
pub use self::catalog::{Catalog, GameChoice, GameInfo};
pub use self::compiled::GameEntry;
pub use self::file::{FileGame, Instance};

/// The game's own code has gone wrong. Whatever state it was given is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameFailed;

/// A game that is ready to play.
pub trait Rules {
    /// The start of a round.
    fn start(&self, setup: &RoundSetup) -> Result<GameState, GameFailed>;

    /// The state in `bytes`, if it is a valid one for this many seats.
    fn decode(&self, bytes: &[u8], seats: usize) -> Option<GameState>;
}

/// One round of some game.
pub struct GameState(pub(crate) Box<dyn AnyState>);

/// [`Game`](parlor_kit::Game), in a form that can stand behind a pointer.
pub(crate) trait AnyState: Any {
    fn copy(&self) -> GameState;
    fn encode(&self) -> Vec<u8>;
    fn run(&mut self, steps: &[Step]) -> Result<Vec<Cues>, GameFailed>;
    fn outcome(&self) -> Option<Outcome>;
    fn score(&self, seat: usize) -> u32;
    fn recharge(&self, seat: usize, button: usize) -> f32;
    fn position(&self, seat: usize) -> Option<Vec2>;
    fn size(&self) -> Vec2;
    fn is_out(&self, seat: usize) -> bool;
    fn whose_turn(&self) -> Option<usize>;
    fn object(&self, index: usize) -> Option<Vec2>;
    fn draw_floor(&self) -> Result<Drawing, GameFailed>;
    /// `others` are the previous and the confirmed state.
    fn draw(&self, frame: SceneSetup, others: [&GameState; 2]) -> Result<Drawing, GameFailed>;
}

impl GameState {
    /// The centre of one of the game's objects.
    pub fn object(&self, index: usize) -> Option<Vec2> {
        self.0.object(index)
    }

    /// The centre of a player, if they have one.
    pub fn position(&self, seat: usize) -> Option<Vec2> {
        self.0.position(seat)
    }

    /// Runs up to 255 ticks, or until the round ends, and returns the cues of each.
    pub fn run(&mut self, steps: &[Step]) -> Result<Vec<Cues>, GameFailed> {
        self.0.run(steps)
    }

    /// How the round ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The state as the game serialises it.
    pub fn encode(&self) -> Vec<u8> {
        self.0.encode()
    }

    /// This state, if it is of the same type as `other`, or else `other`.
    fn like<'a, T: AnyState>(&'a self, other: &'a T) -> &'a T {
        let any: &dyn Any = self.0.as_ref();
        any.downcast_ref().unwrap_or(other)
    }
}

impl Clone for GameState {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}
