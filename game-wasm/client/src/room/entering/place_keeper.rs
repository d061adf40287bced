//! Returns a tab to the place that this browser has in a room, and keeps that place stored, with
//! any chat that has yet to be sent from it.

use parlor_netcode::{Session, Trouble};
use parlor_wire::{Code, ErrorCode, Hello, ToRelay};

use super::places::{Lookup, OwnPlace};
use crate::platform::address;
use crate::room::{ErrorMessage, errors, places};

/// After this long, nobody else is still trying to get back into a room that the relay has lost,
/// and a line of chat would come out of the blue.
const REOPEN_WITHIN_MS: u64 = 10 * 60_000;

pub(crate) enum PlaceKeeper {
    Searching {
        room: Code,
        since_ms: u64,
    },
    /// In solo play, and until a new member has been welcomed.
    Unplaced,
    /// Until the welcome, in a place that an earlier page had.
    Returning(OwnPlace),
    Placed(OwnPlace),
}

impl PlaceKeeper {
    /// `room` is the one being joined, if its code is known.
    pub(crate) fn new(room: Option<Code>) -> Self {
        let since_ms = places::wall_clock_ms();
        room.map_or(Self::Unplaced, |room| Self::Searching { room, since_ms })
    }

    /// Until this is over, the session doesn't know which member it is, and must not connect.
    pub(crate) fn is_searching(&self) -> bool {
        matches!(self, Self::Searching { .. })
    }

    /// Finds an old place, stores a new one and puts its room in the address bar, or refreshes the
    /// stored one. Fails if another tab has taken the place over.
    pub(crate) fn update(&mut self, session: &mut Session) -> Result<(), ErrorMessage> {
        match self {
            Self::Searching { room, since_ms } => match places::look_up(*room, *since_ms) {
                Lookup::TakenOver(mut place, age_ms) => {
                    let is_recent = age_ms < REOPEN_WITHIN_MS;
                    match ToRelay::decode(place.rejoin_hello()) {
                        Ok(ToRelay::Hello(hello)) if is_recent => session.resume(*hello),
                        Ok(ToRelay::Hello(hello)) => session.resume(without_restore(*hello)),
                        _ => {}
                    }
                    if !is_recent {
                        place.set_unsent_chat(Vec::new());
                    }
                    *self = Self::Returning(place);
                }
                Lookup::Undecided => {}
                Lookup::None => *self = Self::Unplaced,
            },
            Self::Unplaced => {
                let code = session.room().and_then(|room| room.code);
                if let Some((code, hello)) = code.zip(rejoin_hello(session)) {
                    *self = Self::Placed(OwnPlace::new(code, hello));
                    address::show(Some(code));
                }
            }
            Self::Returning(place) | Self::Placed(place) if place.needs_refresh() => {
                if place.is_lost() {
                    return Err(errors::taken_over());
                }
                place.refresh(rejoin_hello(session), false);
            }
            Self::Returning(_) | Self::Placed(_) => {}
        }
        self.resume_chat(session);
        self.store_chat(session);
        Ok(())
    }

    /// Releases the place to the next tab that opens this room.
    pub(crate) fn release(&mut self, session: &Session) {
        self.store_chat(session);
        if let Self::Returning(place) | Self::Placed(place) = self {
            place.refresh(rejoin_hello(session), true);
        }
    }

    fn resume_chat(&mut self, session: &mut Session) {
        *self = match std::mem::replace(self, Self::Unplaced) {
            Self::Returning(place) if session.room().is_some() => {
                for (number, text) in &place.unsent_chat {
                    session.resume_chat(*number, text);
                }
                Self::Placed(place)
            }
            other => other,
        };
    }

    fn store_chat(&mut self, session: &Session) {
        if let Self::Placed(place) = self {
            let lines = session.unsent_chat();
            place.set_unsent_chat(lines.map(|it| (it.number, it.text.clone())).collect());
        }
    }
}

/// The encoded rejoin hello, without the avatar, which is stored with the profile.
fn rejoin_hello(session: &Session) -> Option<Vec<u8>> {
    let mut hello = session.rejoin_hello()?;
    hello.avatar = None;
    // Someone who has been kicked remembers the room only as it was before.
    if let Some(Trouble::Refused(ErrorCode::Kicked, _)) = session.trouble() {
        hello = without_restore(hello);
    }
    Some(ToRelay::Hello(Box::new(hello)).encode())
}

fn without_restore(hello: Hello) -> Hello {
    Hello {
        create: None,
        restore: None,
        ..hello
    }
}
