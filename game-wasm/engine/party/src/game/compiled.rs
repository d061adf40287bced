//! A game that is compiled in.

use parlor_file::{Drawing, MAX_STATE_BYTES, ReportError, RoundSetup, SceneSetup, Step};
use parlor_kit::{About, Cues, Game, Outcome, Setup, Vec2};

use super::{AnyState, GameFailed, GameState, Rules};
use crate::codec::{decode, encode};

/// A game's type, as a value.
#[derive(Clone, Copy)]
pub struct GameEntry {
    about: About,
    start: fn(&Setup) -> GameState,
    decode: fn(&[u8], usize) -> Option<GameState>,
}

impl GameEntry {
    /// The entry for the game `G`.
    pub const fn of<G: Game>() -> Self {
        parlor_file::assert_describable(&G::ABOUT);
        Self {
            about: G::ABOUT,
            start: |setup| GameState(Box::new(Compiled(G::new(setup)))),
            decode: |bytes, seats| {
                let game = decode::<G>(bytes).filter(|game| game.is_valid(seats))?;
                Some(GameState(Box::new(Compiled(game))))
            },
        }
    }

    /// The game's name, size and controls.
    pub fn about(&self) -> &About {
        &self.about
    }
}

impl Rules for GameEntry {
    fn start(&self, setup: &RoundSetup) -> Result<GameState, GameFailed> {
        Ok((self.start)(&setup.for_game(&self.about)))
    }

    fn decode(&self, bytes: &[u8], seats: usize) -> Option<GameState> {
        (self.decode)(bytes, seats)
    }
}

struct Compiled<G>(G);

impl<G: Game> AnyState for Compiled<G> {
    fn copy(&self) -> GameState {
        GameState(Box::new(Self(self.0.clone())))
    }

    fn encode(&self) -> Vec<u8> {
        let bytes = encode(&self.0);
        let too_large = ReportError::StateTooLarge(bytes.len());
        assert!(
            bytes.len() <= MAX_STATE_BYTES,
            "{}: {too_large}",
            G::ABOUT.name
        );
        bytes
    }

    fn run(&mut self, steps: &[Step]) -> Result<Vec<Cues>, GameFailed> {
        Ok(steps.iter().map(|step| step.run(&mut self.0)).collect())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn score(&self, seat: usize) -> u32 {
        self.0.score(seat)
    }

    fn recharge(&self, seat: usize, button: usize) -> f32 {
        self.0.recharge(seat, button)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        self.0.position(seat)
    }

    fn size(&self) -> Vec2 {
        self.0.size()
    }

    fn is_out(&self, seat: usize) -> bool {
        self.0.is_out(seat)
    }

    fn whose_turn(&self) -> Option<usize> {
        self.0.whose_turn()
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        self.0.object(index)
    }

    fn draw_floor(&self) -> Result<Drawing, GameFailed> {
        Ok(drawing::<G>(|out| Drawing::write_floor(out, &self.0)))
    }

    fn draw(&self, frame: SceneSetup, others: [&GameState; 2]) -> Result<Drawing, GameFailed> {
        let [previous, confirmed] = others.map(|it| &it.like(self).0);
        let states = [previous, confirmed, &self.0];
        Ok(drawing::<G>(|out| {
            Drawing::write_frame(out, &frame, states)
        }))
    }
}

fn drawing<G: Game>(write: impl FnOnce(&mut Vec<u8>)) -> Drawing {
    let mut answer = Vec::new();
    write(&mut answer);
    Drawing::read(answer).unwrap_or_else(|reason| panic!("{}: {reason}", G::ABOUT.name))
}
