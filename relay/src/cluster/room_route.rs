//! Carries a connection's messages to its room, whether that is on this node or on another.

use futures::StreamExt;
use parlor_wire::{Code, MemberId};

use super::Tunnel;
use crate::rooms::connection::{Incoming, IncomingStream};
use crate::rooms::local::{LocalRooms, MemberHandle};
use crate::rooms::outlet::MemberOutlet;

/// Where a connection's messages go once it has said `hello`.
pub(crate) enum RoomRoute {
    /// In a room on this node, which has the outlet.
    Local(MemberHandle),
    /// On another node, whose answer has yet to be passed to the outlet.
    Remote(Box<Tunnel>, Option<MemberOutlet>),
}

impl RoomRoute {
    pub(crate) fn room(&self) -> Code {
        match self {
            Self::Local(handle) => handle.room(),
            Self::Remote(tunnel, _) => tunnel.room,
        }
    }

    /// Only a room's owner knows its members.
    pub(crate) fn member(&self) -> Option<MemberId> {
        match self {
            Self::Local(handle) => Some(handle.id()),
            Self::Remote(..) => None,
        }
    }

    /// Passes each message to the room. When this returns, the connection's outlet has been closed.
    pub(crate) async fn serve(&mut self, rooms: &LocalRooms, mut stream: impl IncomingStream) {
        match self {
            Self::Local(handle) => {
                while let Some(incoming) = stream.next().await {
                    match incoming {
                        Ok(Incoming::Message(bytes)) => handle.handle_message(rooms.now(), &bytes),
                        Ok(Incoming::Control(bytes)) => {
                            handle.handle_control_frame(rooms.now(), bytes)
                        }
                        Err(refusal) => handle.disconnect(rooms.now(), Some(refusal)),
                    }
                }
                handle.disconnect(rooms.now(), None);
            }
            Self::Remote(tunnel, outlet) => {
                if let Some(outlet) = outlet.take() {
                    // Boxed, so that a direct member doesn't carry the space for it.
                    Box::pin(tunnel.run(rooms, stream, outlet)).await;
                }
            }
        }
    }
}
