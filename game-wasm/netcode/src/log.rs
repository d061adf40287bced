//! What the host's log is made of. Nothing else changes a party.

use parlor_kit::{Input, Level};
use parlor_wire::MemberId;
use serde::{Deserialize, Serialize};

/// Numbers one member's actions, so that each counts once however often it is sent.
pub(crate) type Seq = u64;

/// One thing that happens on a tick. People are named by their index in the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// A person's next action.
    Act(u8, Action),
    Join(MemberId),
    Leave(u8),
    Away(u8, bool),
    /// The room became public, or stopped being so.
    Public(bool),
    /// A new host's first word.
    Term(Term),
}

/// Something that a member does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// A change of input by one of the players on the member's device.
    Input(u8, Input),
    Command(Command),
    /// Keeps the number of an action that was refused or came to nothing.
    Nothing,
}

/// A change to the party. One that doesn't fit the moment does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Marks this member as ready or not. It tells the leader, and holds nothing up.
    Ready(bool),
    /// Sets how many play on this member's device.
    LocalPlayers(u8),
    /// Leader, between matches: seats a bot.
    AddBot(Level),
    /// Leader, between matches: removes the bot with this [look](parlor_kit::Look::number).
    RemoveBot(u8),
    /// Leader, between matches: changes the level of the bot with this look.
    BotLevel(u8, Level),
    /// Leader, between matches: chooses the game with this index.
    Game(u8),
    /// Leader, between matches: sets how many rounds win a match.
    Rounds(u8),
    /// Leader, between matches: starts a match or a rematch.
    Start,
    /// Leader: returns to the lobby, giving up any match that is going on.
    Lobby,
}

impl Command {
    pub(crate) fn is_for_leader(self) -> bool {
        !matches!(self, Self::Ready(_) | Self::LocalPlayers(_))
    }
}

/// One host's time in charge. The relay's epoch can't serve, since it starts over with the relay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Term {
    /// Higher for a later host.
    pub(crate) number: u64,
    /// Random, to tell apart two hosts that never heard of each other.
    pub(crate) stamp: u32,
}
