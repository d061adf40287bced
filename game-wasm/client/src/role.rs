//! What this page is to its room.

/// It decides what the page shows, and which controls it reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// It has its own players, field and sound.
    #[default]
    Player,
    /// It shows the match to a whole sofa. Its players are those who have pressed a button at it.
    BigScreen,
    /// A big screen shows the field and makes the sound.
    Controller,
    /// The same, but it shows the field too, for a game of taps or while it has no seat.
    ControllerWithField,
}

impl Role {
    /// For the style sheets and `status()`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::BigScreen => "big_screen",
            Self::Controller => "controller",
            Self::ControllerWithField => "controller_with_field",
        }
    }

    pub(crate) fn is_controller(self) -> bool {
        matches!(self, Self::Controller | Self::ControllerWithField)
    }
}
