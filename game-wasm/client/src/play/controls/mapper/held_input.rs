//! What one player holds, on all their devices at once, and the input that it adds up to.

use parlor_kit::{Aim, Dir, Input, Press, Steer, Steering, Tilt, Vec2};

use super::stick::Stick;

/// What holds a direction or a button, so that letting go of W does not let go of the up arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// One of the keyboard's sets.
    Keys(usize),
    /// The gamepad in this slot.
    Gamepad(usize),
    /// The mouse's other button.
    Mouse,
    /// The finger or mouse with this id, on a button on the screen.
    Pointer(i32),
}

#[derive(Clone, Default)]
pub(crate) struct HeldInput {
    /// Oldest first.
    pub(crate) keys: Vec<(Source, Dir)>,
    pub(crate) stick: Option<Stick>,
    pub(crate) position: Option<Aim>,
    /// Only those that the game has declared as held.
    pub(crate) buttons: Vec<(Source, usize)>,
}

impl HeldInput {
    pub(crate) fn input(&self, steering: Steering, press: Option<Press>) -> Input {
        let steer = match steering {
            Steering::Held => self.dirs().map(|(dir, older)| Steer::Held(dir, older)),
            Steering::Pointer => self.toward().map(Steer::Toward),
            Steering::Stick => self.tilt().map(Steer::Tilt),
            _ => None,
        };
        let input = Input::new(steer.unwrap_or_default(), press);
        (self.buttons.iter()).fold(input, |input, (_, button)| input.with_held(*button, true))
    }

    /// The direction that leads, and a second if there is one.
    pub(crate) fn dirs(&self) -> Option<(Dir, Option<Dir>)> {
        match self.newest_first().next() {
            Some(newest) => Some((newest, self.newest_first().find(|dir| *dir != newest))),
            None => self.stick.map(|stick| (stick.dir, stick.second_dir())),
        }
    }

    fn toward(&self) -> Option<Aim> {
        let vector = self.keys_vector().or(self.stick.map(Stick::direction));
        vector.map(aim_along).or(self.position)
    }

    fn tilt(&self) -> Option<Tilt> {
        let keys = self.keys_vector().map(Tilt::new);
        keys.or(self.stick.map(Stick::tilt))
    }

    /// Two keys make a diagonal, and of opposites the newer wins.
    fn keys_vector(&self) -> Option<Vec2> {
        let newest = self.newest_first().next()?;
        let is_across = |dir: &Dir| *dir != newest && *dir != newest.opposite();
        let across = self.newest_first().find(is_across);
        Some(Vec2::from(newest) + across.map(Vec2::from).unwrap_or_default())
    }

    fn newest_first(&self) -> impl Iterator<Item = Dir> {
        self.keys.iter().rev().map(|(_, dir)| *dir)
    }
}

/// An aim in a direction, given at any length from 0.01 to 100,000.
pub(crate) fn aim_along(vector: Vec2) -> Aim {
    Aim::along(vector.into())
}
