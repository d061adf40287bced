//! What a Parlor game is written against: the [`Game`] trait, and the inputs, drawing and effects
//! that it uses. Nothing here knows of a network or a browser.

mod about;
mod asset;
mod camera;
mod canvas;
mod effect;
mod game;
mod geometry;
mod input;
mod look;
mod option;
mod outcome;
mod rng;
mod scene;
mod setup;
mod team;

pub use about::About;
#[doc(hidden)]
pub use asset::Asset;
pub use asset::{Image, Sound, SoundLoop};
pub use camera::Camera;
pub use canvas::{Align, Canvas, Color};
pub use effect::{Cue, Cues, Effect, Tone, Wave};
pub use game::{Game, Level, MAX_OBJECTS, MAX_SEATS, TICKS_PER_SECOND};
pub use geometry::{Dir, Point, Vec2, vec2};
pub use input::{Aim, Button, Controls, Input, Press, Steer, Steering, Tilt};
pub use look::{Look, palette};
pub use option::GameOption;
#[doc(hidden)]
pub use option::{MAX_OPTIONS, OptionKind};
pub use outcome::{Outcome, Ranking};
pub use rng::Rng;
pub use scene::{Player, Scene};
pub use setup::Setup;
pub use team::{MAX_TEAMS, Team, Teams};
