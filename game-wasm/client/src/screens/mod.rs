//! Paints the page. Its structure is in `www/index.html`; each screen here fills in its own part,
//! and can do so as often as it likes.

mod card_art;
pub(crate) mod carried_box;
mod chat_log;
mod chat_panel;
pub(crate) mod cup;
mod dialogs;
mod footer;
pub(crate) mod game_cards;
mod invitation;
pub(crate) mod lobby;
pub(crate) mod menu;
mod network;
pub(crate) mod options;
mod parts;
pub(crate) mod play;
pub(crate) mod results;
mod room_view;
mod scoreboard;
mod side;
mod teams;
pub(crate) mod text_box;
pub(crate) mod wording;

use parlor_wire::Code;

pub(crate) use chat_log::ChatMessage;
pub(crate) use chat_panel::{ChatPanel, announce};
pub(crate) use dialogs::{Dialog, paint_ending_cup, paint_room_dialog};
pub(crate) use invitation::Invitation;
pub(crate) use network::{NetworkPanel, NetworkSample};
pub(crate) use room_view::{ControlHints, CupView, DisplayPhase, MemberView, RoomView, SeatView};
pub(crate) use side::Side;

use crate::{
    dom::{self, El},
    hidden_code,
    http::PublicRoom,
    language::{self, t},
    role::Role,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Screen {
    Menu,
    Entering,
    Lobby,
    Match,
    /// Between a cup's rounds.
    Cup,
    Results,
    Replay,
}

impl Screen {
    fn id(self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Entering => "entering",
            Self::Lobby => "lobby",
            Self::Match | Self::Replay => "match",
            Self::Cup => "cup",
            Self::Results => "results",
        }
    }

    /// Shows this screen and hides the others. A saved replay has nothing to go back to.
    pub(crate) fn show(self, is_saved_replay: bool) {
        let body = dom::find("body");
        body.set("data-screen", self.id());
        for screen in body.all(".screen") {
            screen.show(screen.0.id() == self.id());
        }
        let is_replay = self == Self::Replay;
        body.at("#bar")
            .show(!matches!(self, Self::Menu | Self::Entering));
        body.at("#scores").show(self.id() == "match");
        body.at("#round-clock").show(false);
        body.at("#leave").show(!is_replay);
        body.at("#close-replay").show(is_replay && !is_saved_replay);
        body.at("#playback").show(is_replay);
        body.at("#replay-options").show(is_replay);
        if !matches!(self, Self::Menu | Self::Entering) {
            body.at("#code").set_value("");
        }
        // A question about a cup still stands as the cup moves on.
        if !matches!(self, Self::Match | Self::Cup) || !Dialog::is_asking() {
            Dialog::close_any();
        }
    }

    /// Moves keyboard focus to the start of this screen if `is_new`, or if the focus was left on
    /// another. Someone who may be typing keeps it.
    pub(crate) fn focus(self, is_new: bool) {
        let is_left_behind = dom::look_for(".screen[hidden] :focus").is_some();
        if (is_new || is_left_behind) && !text_box::is_writing_line() && !carried_box::is_in("main")
        {
            self.focus_target().focus();
        }
    }

    fn focus_target(self) -> El {
        dom::find(&match self {
            Self::Replay => "#playback button".into(),
            _ => format!("#{} [tabindex='-1']", self.id()),
        })
    }
}

/// The bar's own buttons, and the line that says when the connection is down.
pub(crate) fn paint_bar(code: Option<Code>, is_muted: bool, banner: &str) {
    dom::find("#room-button")
        .show(code.is_some())
        .at(".code")
        .text(&code.map(hidden_code::shown).unwrap_or_default());
    dom::find("#mute")
        .state("aria-pressed", is_muted)
        .icon(if is_muted { "muted" } else { "sound" });
    dom::find("#banner").text(banner);
}

/// Tells the style sheets what this page is and whether it hides the code, and shows the controls
/// for both.
pub(crate) fn paint_role(role: Role, has_big_screen: bool) {
    let (page, hides_code) = (dom::find("html"), hidden_code::is_on());
    page.set("data-role", role.name())
        .flag("data-hides-code", hides_code);
    for switch in page.all("[data-action=hide-code]") {
        switch.check(hides_code);
    }
    page.at("#field-button")
        .show(has_big_screen && role != Role::BigScreen)
        .state("aria-pressed", role == Role::Player);
    page.at("#full-screen").show(role == Role::BigScreen);
}

/// Offers another room to someone who is alone in theirs.
pub(crate) fn paint_room_offer(room: Option<&PublicRoom>) {
    for offer in dom::find("main").all(".other-room") {
        offer.show(room.is_some());
        if let Some(PublicRoom { code, game, .. }) = room {
            let game = language::of_game(game, game);
            offer
                .at("span")
                .text(&t!("Another room wants players for {game}.", game));
            offer.at("button").set("data-value", code.as_str());
        }
    }
}

/// Offers a match's replay in each place that has its buttons. `note` says what it is.
pub(crate) fn paint_replay_offer(note: Option<&str>) {
    for offer in dom::find("body").all(".replay") {
        offer.show(note.is_some());
        offer.at("p").text_or_hide(note.unwrap_or_default());
    }
}
