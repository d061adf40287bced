//! What the leader can set before a match.

use std::ops::RangeInclusive;

/// The most options that a game may have.
#[doc(hidden)]
pub const MAX_OPTIONS: usize = 8;

/// Something that the leader sets in the lobby. Declare each as a constant, list it in
/// [`About::with_options`](crate::About::with_options), and read it with
/// [`Setup::option`](crate::Setup::option).
///
/// ```
/// # use parlor_kit::{GameOption, Setup};
/// const GOALS: GameOption = GameOption::number("Goals", 1..=9, 3);
/// const BALL: GameOption = GameOption::choice("Ball", &["Heavy", "Light"], 0);
/// const WIND: GameOption = GameOption::switch("Wind", false);
///
/// let setup = Setup::new(2, 0).with_option(BALL, 1);
/// assert_eq!((setup.option(GOALS), setup.option(BALL)), (3, 1));
/// assert!(!setup.is_on(WIND));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// Shown in the lobby. The leader's value is remembered under it.
    pub label: &'static str,
    #[doc(hidden)]
    pub kind: OptionKind,
    /// Its value until the leader sets another.
    pub default: u8,
}

/// The values that an option can have.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// 0 for off, and 1 for on.
    Switch,
    /// The index of one of these names.
    Choice(&'static [&'static str]),
    /// A number from the first of these to the second.
    Number(u8, u8),
}

impl GameOption {
    /// On or off.
    pub const fn switch(label: &'static str, default: bool) -> Self {
        Self::new(label, OptionKind::Switch, default as u8)
    }

    /// One of 2 to 12 `names`. Its value is an index among them, and so is `default`.
    pub const fn choice(label: &'static str, names: &'static [&'static str], default: u8) -> Self {
        Self::new(label, OptionKind::Choice(names), default)
    }

    /// A whole number within `range`.
    pub const fn number(label: &'static str, range: RangeInclusive<u8>, default: u8) -> Self {
        let kind = OptionKind::Number(*range.start(), *range.end());
        Self::new(label, kind, default)
    }

    const fn new(label: &'static str, kind: OptionKind, default: u8) -> Self {
        Self {
            label,
            kind,
            default,
        }
    }

    /// Every value that it can have.
    pub const fn values(&self) -> RangeInclusive<u8> {
        match self.kind {
            OptionKind::Switch => 0..=1,
            OptionKind::Choice(names) => 0..=names.len().saturating_sub(1) as u8,
            OptionKind::Number(least, most) => least..=most,
        }
    }

    /// `value` if it is one of those, and the default if not.
    #[doc(hidden)]
    pub fn or_default(&self, value: Option<u8>) -> u8 {
        let value = value.filter(|value| self.values().contains(value));
        value.unwrap_or(self.default)
    }
}
