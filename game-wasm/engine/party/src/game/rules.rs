//! A loaded game, and the states of its rounds. Nothing that a game answers is trusted.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use parlor_file::{
    AssetFile, Call, Drawing, MAX_STATE_BYTES, Report, RoundSetup, SceneSetup, Step,
};
use parlor_kit::Cues;

/// A panic's message may hold a whole state. The rest of a longer one is left out.
const MAX_FAILURE_BYTES: usize = 2000;

/// Runs a game's code.
pub trait Instance {
    /// Returns the answer, or else why the game trapped. It can be called again either way.
    fn call(&self, call: &[u8]) -> Result<Vec<u8>, String>;

    /// Told when the game has trapped, or has given an answer that breaks a rule.
    fn handle_failure(&self, _reason: &str) {}
}

/// The game's own code has gone wrong. Whatever state it was given is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameFailed;

/// A game that is ready to play. Clones share it.
#[derive(Clone)]
pub struct Rules(Rc<Shared>);

struct Shared {
    instance: Box<dyn Instance>,
    version: u8,
    failure: RefCell<Option<String>>,
}

/// One moment of one round. All that is known of it is in its [`Report`].
#[derive(Clone)]
pub struct GameState {
    rules: Rules,
    report: Rc<Report>,
}

impl Rules {
    /// The game that `instance` runs, whose file has this version.
    pub fn new(instance: impl Instance + 'static, version: u8) -> Self {
        Self(Rc::new(Shared {
            instance: Box::new(instance),
            version,
            failure: RefCell::default(),
        }))
    }

    /// The start of a round.
    pub fn start(&self, setup: &RoundSetup) -> Result<GameState, GameFailed> {
        let answer = self.call(&Call::Start(setup.clone()), &[])?;
        self.state_of(answer, setup.seats.into())
    }

    /// The state in `bytes`, if it is a valid one for this many seats.
    pub(crate) fn decode(&self, bytes: &[u8], seats: usize) -> Option<GameState> {
        if bytes.len() > MAX_STATE_BYTES {
            return None;
        }
        let answer = self.call(&Call::Check(seats as u8), &[bytes]).ok()?;
        let (rules, report) = (self.clone(), Report::read(answer, seats).ok()?.into());
        Some(GameState { rules, report })
    }

    /// The game's images and sound files.
    pub fn assets(&self) -> impl Iterator<Item = AssetFile> {
        let answer = |index| self.call(&Call::Asset(index), &[]).ok();
        (0..AssetFile::LIMIT).map_while(move |index| AssetFile::read(&answer(index)?))
    }

    /// Notes what has gone wrong.
    pub fn fail(&self, reason: &str) -> GameFailed {
        let reason = &reason[..reason.floor_char_boundary(MAX_FAILURE_BYTES)];
        self.0.instance.handle_failure(reason);
        self.0.failure.replace(Some(reason.into()));
        GameFailed
    }

    /// What last went wrong in the game, for its author.
    pub fn last_failure(&self) -> Option<String> {
        self.0.failure.borrow().clone()
    }

    fn call(&self, call: &Call, states: &[&[u8]]) -> Result<Vec<u8>, GameFailed> {
        let bytes = call.encode(self.0.version, states);
        self.0.instance.call(&bytes).map_err(|reason| match call {
            // Several ticks share one budget. They are then run one by one, which finds any fault.
            Call::Run(steps) if !matches!(steps[..], [(_, 1)]) => GameFailed,
            _ => self.fail(&reason),
        })
    }

    fn state_of(&self, answer: Vec<u8>, seats: usize) -> Result<GameState, GameFailed> {
        let report = Report::read(answer, seats).map_err(|error| self.fail(&error.to_string()))?;
        let (rules, report) = (self.clone(), Rc::new(report));
        Ok(GameState { rules, report })
    }

    fn draw(&self, call: &Call, states: &[&[u8]]) -> Result<Drawing, GameFailed> {
        let drawing = Drawing::read(self.call(call, states)?);
        drawing.map_err(|reason| self.fail(reason))
    }
}

impl GameState {
    /// Runs up to 255 ticks, or until the round ends, and returns the cues of each.
    pub fn run(&mut self, steps: &[Step]) -> Result<Vec<Cues>, GameFailed> {
        let answer = self.rules.call(&Call::run(steps), &[self.state()])?;
        *self = self.rules.state_of(answer, self.seats())?;
        Ok(self.cues(steps.len()))
    }

    pub(crate) fn draw_floor(&self) -> Result<Drawing, GameFailed> {
        self.rules.draw(&Call::DrawFloor, &[self.state()])
    }

    /// Draws this state, given the previous and the confirmed one.
    pub(crate) fn draw(
        &self,
        mut scene: SceneSetup,
        others: [&Self; 2],
    ) -> Result<Drawing, GameFailed> {
        let [previous, confirmed] = others.map(|it| it.state());
        scene.lengths = [previous.len(), confirmed.len()];
        self.rules
            .draw(&Call::Draw(scene), &[previous, confirmed, self.state()])
    }
}

impl Deref for GameState {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.report
    }
}
