//! A game that runs in an instance of its own. Nothing that it answers is trusted.

use std::cell::RefCell;
use std::rc::Rc;

use parlor_file::{
    AssetFile, Call, Drawing, MAX_STATE_BYTES, Report, RoundSetup, SceneSetup, Step,
};
use parlor_kit::{Cues, Outcome, Vec2};

use super::{AnyState, GameFailed, GameState, Rules};

/// A panic's message may hold a whole state. The rest of a longer one is left out.
const MAX_FAILURE_BYTES: usize = 2000;

/// Runs a game's module.
pub trait Instance {
    /// Returns the answer, or else why the module trapped. It can be called again either way.
    fn call(&self, call: &[u8]) -> Result<Vec<u8>, String>;
}

/// A game from a file. Clones share it.
#[derive(Clone)]
pub struct FileGame(Rc<Shared>);

struct Shared {
    instance: Box<dyn Instance>,
    version: u8,
    failure: RefCell<Option<String>>,
}

#[derive(Clone)]
struct FileState {
    game: FileGame,
    report: Rc<Report>,
}

impl FileGame {
    /// The game that `instance` runs, whose file has this version.
    pub fn new(instance: impl Instance + 'static, version: u8) -> Self {
        Self(Rc::new(Shared {
            instance: Box::new(instance),
            version,
            failure: RefCell::default(),
        }))
    }

    /// What last went wrong in the game, for its author.
    pub fn last_failure(&self) -> Option<String> {
        self.0.failure.borrow().clone()
    }

    /// The game's images and sound files.
    pub fn assets(&self) -> impl Iterator<Item = AssetFile> {
        let answer = |index| self.call(&Call::Asset(index), &[]).ok();
        (0..AssetFile::LIMIT).map_while(move |index| AssetFile::read(&answer(index)?))
    }

    fn call(&self, call: &Call, states: &[&[u8]]) -> Result<Vec<u8>, GameFailed> {
        let bytes = call.encode(self.0.version, states);
        self.0.instance.call(&bytes).map_err(|reason| match call {
            // Several ticks share one budget. They are then run one by one, which finds any fault.
            Call::Run(steps) if !matches!(steps[..], [(_, 1)]) => GameFailed,
            _ => self.fail(&reason),
        })
    }

    fn state_of(&self, answer: Vec<u8>, seats: usize) -> Result<FileState, GameFailed> {
        let report = Report::read(answer, self.0.version, seats);
        let report = report.map_err(|error| self.fail(&error.to_string()))?;
        let (game, report) = (self.clone(), Rc::new(report));
        Ok(FileState { game, report })
    }

    fn draw(&self, call: &Call, states: &[&[u8]]) -> Result<Drawing, GameFailed> {
        let drawing = Drawing::read(self.call(call, states)?);
        drawing.map_err(|reason| self.fail(reason))
    }

    /// Notes what has gone wrong.
    pub fn fail(&self, reason: &str) -> GameFailed {
        let reason = &reason[..reason.floor_char_boundary(MAX_FAILURE_BYTES)];
        self.0.failure.replace(Some(reason.into()));
        GameFailed
    }
}

impl Rules for FileGame {
    fn start(&self, setup: &RoundSetup) -> Result<GameState, GameFailed> {
        let answer = self.call(&Call::Start(setup.clone()), &[])?;
        let state = self.state_of(answer, setup.seats.into())?;
        Ok(GameState(Box::new(state)))
    }

    fn decode(&self, bytes: &[u8], seats: usize) -> Option<GameState> {
        if bytes.len() > MAX_STATE_BYTES {
            return None;
        }
        let answer = self.call(&Call::Check(seats as u8), &[bytes]).ok();
        let state = self.state_of(answer.filter(|it| !it.is_empty())?, seats);
        Some(GameState(Box::new(state.ok()?)))
    }
}

impl AnyState for FileState {
    fn copy(&self) -> GameState {
        GameState(Box::new(self.clone()))
    }

    fn encode(&self) -> Vec<u8> {
        self.report.state().into()
    }

    fn run(&mut self, steps: &[Step]) -> Result<Vec<Cues>, GameFailed> {
        let answer = self.game.call(&Call::run(steps), &[self.report.state()])?;
        *self = self.game.state_of(answer, self.report.seats())?;
        Ok(self.report.cues(steps.len()))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.report.outcome()
    }

    fn score(&self, seat: usize) -> u32 {
        self.report.score(seat)
    }

    fn recharge(&self, seat: usize, button: usize) -> f32 {
        self.report.recharge(seat, button)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        self.report.position(seat)
    }

    fn size(&self) -> Vec2 {
        self.report.size()
    }

    fn is_out(&self, seat: usize) -> bool {
        self.report.is_out(seat)
    }

    fn whose_turn(&self) -> Option<usize> {
        self.report.whose_turn()
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        self.report.object(index)
    }

    fn draw_floor(&self) -> Result<Drawing, GameFailed> {
        self.game.draw(&Call::DrawFloor, &[self.report.state()])
    }

    fn draw(&self, mut frame: SceneSetup, others: [&GameState; 2]) -> Result<Drawing, GameFailed> {
        let states = [others[0].like(self), others[1].like(self), self];
        let states = states.map(|it| it.report.state());
        frame.lengths = [states[0].len(), states[1].len()];
        self.game.draw(&Call::Draw(frame), &states)
    }
}
