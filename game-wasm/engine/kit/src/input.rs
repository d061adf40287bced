//! What a player can do, whatever device they do it on.

use serde::{Deserialize, Serialize};

use crate::{Dir, Point, Vec2};

/// A game's controls, declared once for keyboard, mouse, touch and gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// How a player moves.
    pub steering: Steering,
    /// Up to three action buttons, the main one first.
    pub buttons: &'static [Button],
}

impl Controls {
    /// Steering alone, with no buttons.
    pub const fn new(steering: Steering) -> Self {
        Self {
            steering,
            buttons: &[],
        }
    }

    /// The same steering, and these buttons.
    pub const fn with_buttons(self, buttons: &'static [Button]) -> Self {
        Self { buttons, ..self }
    }
}

/// How a player moves, and so which inputs the rules get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steering {
    /// Each key press or swipe is a [`Press::Turn`].
    Turns,
    /// Held directions are a [`Steer::Held`].
    Held,
    /// A held pointer, keys or a stick are a [`Steer::Toward`].
    Pointer,
    /// A stick, keys or a held pointer are a [`Steer::Tilt`]. Read it with [`Input::tilt`].
    Stick,
    /// Each tap or click on the field is a [`Press::Tap`]. Keys and gamepads get a cursor.
    Taps,
}

/// An action button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Button {
    /// A word for the button and the controls card.
    pub label: &'static str,
    /// Whether a press says where the player is aiming.
    pub aimed: bool,
    /// Whether [`Input::is_held`] says on each tick that it is down.
    pub held: bool,
}

impl Button {
    /// A button that is only pressed.
    pub const fn new(label: &'static str) -> Self {
        Self {
            label,
            aimed: false,
            held: false,
        }
    }

    /// A button whose press says where the player is aiming.
    pub const fn aimed(label: &'static str) -> Self {
        let mut button = Self::new(label);
        button.aimed = true;
        button
    }

    /// A button that is pressed, and then [held](Input::is_held) until it is let go.
    pub const fn held(label: &'static str) -> Self {
        let mut button = Self::new(label);
        button.held = true;
        button
    }
}

/// What one seat does on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// Repeats on every tick until the player changes it, and lasts at least one.
    pub steer: Steer,
    /// There for one tick only. Presses within one tick arrive on ticks that follow each other.
    pub press: Option<Press>,
    /// A bit for each button.
    held: u8,
}

impl Input {
    /// Steering and a press at once. Either alone converts with `into`.
    pub const fn new(steer: Steer, press: Option<Press>) -> Self {
        Self {
            steer,
            press,
            held: 0,
        }
    }

    /// The same input, with the button of this index held or not, for a bot or a test.
    pub fn with_held(mut self, button: usize, is_held: bool) -> Self {
        let bit = button_bit(button);
        self.held = if is_held {
            self.held | bit
        } else {
            self.held & !bit
        };
        self
    }

    /// Whether the [`Button::held`] with this index is down. However short a press, it is down for
    /// at least one tick.
    pub fn is_held(self, button: usize) -> bool {
        self.held & button_bit(button) != 0
    }

    /// Which way and how far a [`Steering::Stick`] is tilted: its length is from 0 to 1.
    pub fn tilt(self) -> Vec2 {
        match self.steer {
            Steer::Tilt(tilt) => tilt.vector(),
            _ => Vec2::default(),
        }
    }

    /// What is left of it on the next tick: all but the press.
    #[doc(hidden)]
    pub fn without_press(mut self) -> Self {
        self.press = None;
        self
    }
}

fn button_bit(button: usize) -> u8 {
    if button < 8 { 1 << button } else { 0 }
}

/// What a player is holding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Steer {
    /// Nothing.
    #[default]
    Idle,
    /// The newest held direction, and the one held before it if it still is.
    Held(Dir, Option<Dir>),
    /// A position under a held pointer, or the direction of a stick or keys.
    Toward(Aim),
    /// A stick that is off its centre.
    Tilt(Tilt),
}

/// Something that a player does once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Press {
    /// A direction was pressed or swiped.
    Turn(Dir),
    /// The button with this index was pressed. The aim is `None` on a device that has none, and
    /// the rules should then choose one.
    Button(u8, Option<Aim>),
    /// This position was tapped. It may be any distance off the field.
    Tap(Point),
}

/// A stick's tilt, rounded so that it is cheap to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tilt(i8, i8);

impl Tilt {
    /// The tilt along `vector`, which is full at a length of 1 or more.
    pub fn new(vector: Vec2) -> Self {
        let Vec2 { x, y } = at_most_one(vector) * f32::from(i8::MAX);
        Self(x.round() as i8, y.round() as i8)
    }

    /// Its length is from 0 to 1.
    pub fn vector(self) -> Vec2 {
        at_most_one(crate::vec2(self.0.into(), self.1.into()) / f32::from(i8::MAX))
    }
}

fn at_most_one(vector: Vec2) -> Vec2 {
    vector / vector.length().max(1.0)
}

/// A position or a direction, rounded so that it is cheap to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim(Target);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Target {
    At(i16, i16),
    Along(i8, i8),
}

/// Positions are sent in 64ths of a field unit, which is finer than a pixel.
const POSITION_STEP: i32 = Point::UNIT / 64;

impl Aim {
    /// At a position on the field.
    pub fn at(place: Point) -> Self {
        let round = |value: i32| (value / POSITION_STEP).clamp(i16::MIN.into(), i16::MAX.into());
        Self(Target::At(round(place.x) as i16, round(place.y) as i16))
    }

    /// In a direction, given at any length.
    pub fn along(direction: Point) -> Self {
        let Point { x, y } = direction.with_length(i8::MAX.into());
        Self(Target::Along(x as i8, y as i8))
    }

    /// The position aimed at, or `None` for a direction.
    pub fn place(self) -> Option<Point> {
        match self.0 {
            Target::At(..) => Some(self.seen_from(Point::default())),
            Target::Along(..) => None,
        }
    }

    /// The way from `origin`: all the way to a position, or about one unit in a direction. May be
    /// zero.
    pub fn seen_from(self, origin: Point) -> Point {
        match self.0 {
            Target::At(x, y) => Point::new(x.into(), y.into()) * POSITION_STEP - origin,
            Target::Along(x, y) => Point::new(x.into(), y.into()) * (Point::UNIT / 128),
        }
    }
}

impl From<Steer> for Input {
    fn from(steer: Steer) -> Self {
        Self::new(steer, None)
    }
}

impl From<Tilt> for Input {
    fn from(tilt: Tilt) -> Self {
        Steer::Tilt(tilt).into()
    }
}

impl From<Press> for Input {
    fn from(press: Press) -> Self {
        Self::new(Steer::Idle, Some(press))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tilt_is_more_than_full() {
        let half = crate::vec2(0.3, -0.4);
        assert!((Input::from(Tilt::new(half)).tilt() - half).length() < 0.01);
        assert!(Tilt(i8::MIN, i8::MIN).vector().length() <= 1.0);
        assert_eq!(Tilt::new(crate::vec2(9.0, 0.0)), Tilt(127, 0));
    }

    #[test]
    fn a_place_depends_on_where_one_stands_and_a_direction_does_not() {
        let (place, origin) = (Point::new(3, 4) * Point::UNIT, Point::new(Point::UNIT, 0));
        assert_eq!(Aim::at(place).place(), Some(place));
        assert_eq!(Aim::at(place).seen_from(origin), place - origin);

        let left = Aim::along(Point::new(-5, 0));
        assert_eq!(left.place(), None);
        assert_eq!(left.seen_from(origin).with_length(10), Point::new(-10, 0));
    }
}
