//! Write a game's rules and drawing, and get rooms, prediction, host migration, reconnection,
//! spectators, local players and replays with no line of networking.
//!
//! Implement [`Game`] in a binary crate and name it in [`games!`]. `parlor dev` then plays it,
//! and `parlor pack` makes its file. This is a whole game, and its test:
//!
//! ```
//! use parlor_sdk::v2::*;
//!
//! /// How far each runner has got.
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Sprint(Vec<u8>);
//!
//! impl Game for Sprint {
//!     const ABOUT: About = About::new(
//!         "Sprint",
//!         "Press any direction twenty times before anyone else.",
//!         Controls::new(Steering::Turns),
//!     );
//!
//!     fn new(setup: &Setup) -> Self {
//!         Self(vec![0; setup.seats])
//!     }
//!
//!     fn tick(&mut self, inputs: &[Input], _: &mut Cues) {
//!         for (steps, input) in self.0.iter_mut().zip(inputs) {
//!             *steps = steps.saturating_add(input.press.is_some().into());
//!         }
//!     }
//!
//!     fn outcome(&self) -> Option<Outcome> {
//!         self.0.iter().position(|&steps| steps >= 20).map(Outcome::Winner)
//!     }
//!
//!     fn is_valid(&self, seats: usize) -> bool {
//!         self.0.len() == seats
//!     }
//!
//!     fn size(&self) -> Vec2 {
//!         vec2(22.0, 14.0)
//!     }
//!
//!     fn position(&self, seat: usize) -> Option<Vec2> {
//!         Some(vec2(1.0 + f32::from(self.0[seat]), 1.5 * (1 + seat) as f32))
//!     }
//!
//!     fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
//!         for (seat, at) in scene.positions(self) {
//!             canvas.picture(seat, at, 0.5);
//!         }
//!     }
//! }
//!
//! assert_deterministic::<Sprint>(0..2);
//! assert_survives_faults::<Sprint>(0..2);
//! assert_survives_damage::<Sprint>(0..2);
//! ```

#[cfg(test)]
mod guide;
#[cfg(not(target_family = "wasm"))]
mod page;

#[doc(inline)]
pub use parlor_kit::{
    About, Aim, Button, Canvas, Color, Controls, Cue, Cues, Dir, Effect, Game, Input, Level, Look,
    MAX_SEATS, Outcome, Player, Point, Press, Rng, Scene, Setup, Steer, Steering, TICKS_PER_SECOND,
    Tone, Vec2, Wave, palette, vec2,
};
#[cfg(not(target_family = "wasm"))]
#[doc(inline)]
pub use parlor_sim::{assert_deterministic, assert_survives_damage, assert_survives_faults};

/// The whole kit: `use parlor_sdk::v2::*;`. It has all that the crate's root has, and teams,
/// options, sticks, images, sounds and a camera.
///
/// A released module gains no names, since one could clash with a name that a game imports from a
/// module of its own:
///
/// ```
/// mod mine {
///     pub struct Team;
/// }
/// use {mine::*, parlor_sdk::*};
///
/// let _ = (Team, Outcome::Draw);
/// ```
pub mod v2 {
    #[doc(inline)]
    pub use parlor_kit::{
        Align, Camera, GameOption, Image, MAX_OBJECTS, MAX_TEAMS, Ranking, Sound, SoundLoop, Team,
        Teams, Tilt, include_image, include_sound,
    };

    #[doc(no_inline)]
    pub use crate::*;
}

/// Names the crate's games, and defines `main`: `games![Coins, Sprint];`. No two may share a name.
///
/// `parlor pack` makes a file of each. `cargo run` builds a whole page that offers them, in this
/// order, into the folder `page`, for `parlor --www`. With `--release` it takes longer, and is small
/// and fast.
///
/// A game whose [`About`] breaks a rule doesn't compile, and the error names the rule. Three teams
/// can't share eight seats:
///
/// ```compile_fail,E0080
/// # use parlor_sdk::v2::*;
/// # #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// # struct Tug;
/// games![Tug];
///
/// impl Game for Tug {
///     const ABOUT: About =
///         About::new("Tug", "Pull.", Controls::new(Steering::Held)).with_teams(Teams::always(3));
/// #   fn new(_: &Setup) -> Self { Self }
/// #   fn tick(&mut self, _: &[Input], _: &mut Cues) {}
/// #   fn outcome(&self) -> Option<Outcome> { None }
/// #   fn is_valid(&self, _: usize) -> bool { true }
/// #   fn size(&self) -> Vec2 { vec2(1.0, 1.0) }
/// #   fn position(&self, _: usize) -> Option<Vec2> { None }
/// #   fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
/// }
/// ```
#[macro_export]
macro_rules! games {
    ($($game:ty),+ $(,)?) => {
        $crate::internal::export![$($game),+];

        $(const _: () = $crate::internal::assert_describable(&<$game as $crate::Game>::ABOUT);)+

        fn main() {
            $crate::internal::build_page();
        }
    };
}

/// What [`games!`] expands to. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use parlor_file::{assert_describable, export};

    #[cfg(not(target_family = "wasm"))]
    pub use crate::page::build_page;

    /// Nothing calls a game file's `main`.
    #[cfg(target_family = "wasm")]
    pub fn build_page() {}
}
