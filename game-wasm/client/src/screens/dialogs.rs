//! The modal dialogs: the room, the volumes, and the question before leaving a match.

use web_sys::HtmlDialogElement;

use super::{Invitation, RoomView, parts};
use crate::{dom, role::Role};

#[derive(Clone, Copy)]
pub(crate) enum Dialog {
    /// The invitation, everyone in the room and the leader's tools.
    Room,
    Leaving,
    Volume,
}

impl Dialog {
    pub(crate) fn open(self) {
        let _ = self.element().show_modal();
    }

    pub(crate) fn is_open(self) -> bool {
        self.element().open()
    }

    /// Closes whichever is open, and returns whether one was.
    pub(crate) fn close_any() -> bool {
        let open = dom::look_for("dialog[open]");
        open.map(|it| it.cast::<HtmlDialogElement>().close())
            .is_some()
    }

    fn element(self) -> HtmlDialogElement {
        let dialog = dom::find(match self {
            Self::Room => "#room",
            Self::Leaving => "#leaving",
            Self::Volume => "#volume",
        });
        dialog.cast::<HtmlDialogElement>().clone()
    }
}

pub(crate) fn paint_room_dialog(room_view: &RoomView, invitation: &Invitation) {
    let dialog = dom::find("#room");
    invitation.paint(&dialog);
    let members: Vec<_> = room_view.members.iter().collect();
    parts::members(&dialog, &members, true, room_view.leads);
    dialog
        .at("[data-action=big-screen]")
        .check(room_view.role == Role::BigScreen);
    parts::switches(&dialog, room_view);
    dialog
        .at(".back")
        .show(room_view.leads && room_view.is_under_way());
}
