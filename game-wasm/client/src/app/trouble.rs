//! A plain sentence and a way forward for everything that can go wrong.

use parlor_netcode::{ChatError, Trouble};
use parlor_wire::{Code, ErrorCode};

pub(super) use crate::screens::menu::Setback;
use crate::{names, screens::menu::Remedy};

pub(super) const NOT_SAVED: &str =
    "The replay couldn't be saved. Check your connection and try again.";

/// Chrome holds back every download from a page on plain http.
pub(super) const KEEP_DOWNLOAD: &str = "If your browser asks about the download, choose Keep.";

const OTHER_TAB: &str = "You opened this room in another tab, and are playing there.";
const OTHER_BUILD: &str = "This room is playing another version of the game. Reload this page. \
    If that doesn't help, ask the others to reload theirs.";

/// A relay's sentences are short. Whatever sends a longer one is not to fill the screen.
const MAX_QUOTED_CHARS: usize = 200;

/// A restart of the relay or a tunnel is over by then.
const LONG_OUTAGE_MS: f64 = 10_000.0;

fn setback(sentence: impl Into<String>, remedy: Remedy) -> Setback {
    let sentence = sentence.into();
    Setback { sentence, remedy }
}

pub(super) fn not_a_code(typed: &str) -> Setback {
    let sentence = match typed.trim() {
        "" => "Type the room's code, or paste its link.",
        _ => "That isn't a room code. A code is letters and digits, like K7MQ2X.",
    };
    setback(sentence, Remedy::None)
}

pub(super) fn broken_link() -> Setback {
    let sentence = "That link has no room code in it. Ask for it again, or type the code below.";
    setback(sentence, Remedy::None)
}

pub(super) fn taken_over() -> Setback {
    setback(OTHER_TAB, Remedy::None)
}

/// Why a session has stopped for good.
pub(super) fn ending(trouble: &Trouble, room: Option<Code>) -> Setback {
    let room = room.map(|code| code.to_string()).unwrap_or_default();
    let Trouble::Refused(code, message) = trouble else {
        let sentence = "This page can't understand the server. Reload to get its latest version.";
        return setback(sentence, Remedy::Reload);
    };
    match code {
        ErrorCode::NoSuchRoom => setback(
            format!("There is no room {room}. Check the code, or create a room of your own."),
            Remedy::None,
        ),
        ErrorCode::RoomFull => setback(
            format!("Room {room} is full. Try again when someone has left."),
            Remedy::Retry,
        ),
        ErrorCode::RoomLocked => setback(
            format!("Room {room} is locked. Ask its leader to unlock it."),
            Remedy::Retry,
        ),
        ErrorCode::Kicked => setback(
            format!(
                "The leader removed you from room {room}. You can join another, or create one."
            ),
            Remedy::None,
        ),
        ErrorCode::Replaced => taken_over(),
        ErrorCode::BadVersion => setback(
            "This page and the server are different versions. Reload to get the right one.",
            Remedy::Reload,
        ),
        _ => setback(
            format!("The server refused this page. {}", quoted(message)),
            Remedy::Reload,
        ),
    }
}

/// Why a room has not let this member in yet.
pub(super) fn delay(trouble: &Trouble) -> Setback {
    match trouble {
        Trouble::OtherBuild => setback(OTHER_BUILD, Remedy::Reload),
        Trouble::Refused(_, message) => {
            setback(format!("{} Still trying…", quoted(message)), Remedy::None)
        }
        _ => setback(
            "The server can't be reached. Still trying… Check your connection, or go back and \
            play solo.",
            Remedy::None,
        ),
    }
}

/// The line over a room whose connection has been down for `down_ms`, if it is.
pub(super) fn banner(trouble: Option<&Trouble>, down_ms: Option<f64>) -> &'static str {
    match (trouble, down_ms) {
        (_, Some(ms)) if ms < LONG_OUTAGE_MS => "Reconnecting…",
        (_, Some(_)) => {
            "Reconnecting… The server still can't be reached. Play resumes when it can."
        }
        (Some(Trouble::OtherBuild), None) => OTHER_BUILD,
        _ => "",
    }
}

/// Why a line of chat stayed in its box. A blank one needs no explaining.
pub(super) fn unsaid(error: ChatError) -> Option<&'static str> {
    match error {
        ChatError::Empty => None,
        ChatError::TooLong => Some("That message is too long. Keep it to 200 characters."),
        ChatError::TooFast => Some("That's a lot of messages. Wait a second and send it again."),
        _ => Some("Not sent, as there is no connection. Send it again in a moment."),
    }
}

fn quoted(message: &str) -> String {
    names::tidy(message, MAX_QUOTED_CHARS)
}
