//! The modal dialogs: the room, the volumes, and the questions before leaving a match or ending a cup.

use web_sys::HtmlDialogElement;

use super::{CupView, Invitation, RoomView, parts};
use crate::{dom, language::t, role::Role};

#[derive(Clone, Copy)]
pub(crate) enum Dialog {
    /// The invitation, everyone in the room and the leader's tools.
    Room,
    Leaving,
    EndingCup,
    Volume,
}

impl Dialog {
    /// Opens it in place of any other.
    pub(crate) fn open(self) {
        Self::close_any();
        let _ = self.element().show_modal();
    }

    pub(crate) fn ask_to_leave(is_for_link: bool) {
        dom::find("#leaving .for-link").show(is_for_link);
        Self::Leaving.open();
    }

    pub(super) fn is_asking() -> bool {
        Self::Leaving.is_open() || Self::EndingCup.is_open()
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
            Self::EndingCup => "#ending-cup",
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

pub(crate) fn paint_ending_cup(cup: &CupView) {
    dom::find("#ending-cup p").text(&match cup.played {
        0 => t!("No round has been finished, so there is no champion."),
        _ => t!("The points so far decide the champion."),
    });
}
