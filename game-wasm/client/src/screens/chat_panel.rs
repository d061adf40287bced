//! The chat panel, and the toasts and screen reader announcements that stand in for it when it is
//! closed. Other parts of the app use those two as well.

use std::collections::VecDeque;

use parlor_netcode::ChatLine;
use parlor_wire::MemberId;

use super::{
    Screen, carried_box,
    chat_log::{ChatLog, ChatMessage},
    text_box,
};
use crate::{
    dom::{self, El},
    language::t,
    text::Limit,
};

/// More would cover the field.
const MAX_TOASTS: usize = 3;
/// Long enough to read two lines.
const TOAST_MS: f64 = 5_000.0;
/// From this width a lobby has room for the chat beside it.
const WIDE: &str = "(min-width: 900px)";

#[derive(Default)]
pub(crate) struct ChatPanel {
    log: ChatLog,
    /// Whether the member has opened the chat, which matters only where it isn't docked.
    is_open: bool,
    is_shown: bool,
    unread: u32,
    /// When each toast was first painted.
    toasts: VecDeque<Option<f64>>,
}

impl ChatPanel {
    /// Adds what a member has just said, and shows it as a toast if the chat is hidden.
    pub(crate) fn add_message(&mut self, message: &ChatMessage) {
        self.log.add_message(message, message.is_own);
        self.count(message);
        if !self.is_shown && !message.is_hidden {
            message.fill(
                self.add_toast()
                    .flag("data-reaction", message.is_reaction()),
            );
        }
    }

    /// Adds what was said while this member was not there.
    pub(crate) fn add_missed_message(&mut self, message: &ChatMessage) {
        self.log.add_message(message, false);
        self.count(message);
    }

    /// Hides all that a member has said, or shows it again.
    pub(crate) fn set_hidden(&mut self, author: MemberId, is_hidden: bool) {
        self.log.set_hidden(author, is_hidden);
        self.clear_toasts();
    }

    /// Call this when the room's code is hidden or shown, since any line may have it.
    pub(crate) fn repaint_lines(&mut self) {
        self.log.repaint();
        self.clear_toasts();
    }

    pub(crate) fn mark_sent(&self, line: &ChatLine) {
        self.log.mark_sent(line);
    }

    /// Adds a line about the room, such as who joined or left.
    pub(crate) fn add_room_event(&mut self, sentence: &str) {
        self.log.add_room_event(sentence);
        // A chat that is shown announces its own lines.
        if !self.is_shown {
            announce(sentence);
        }
    }

    /// Shows a sentence for a few seconds.
    pub(crate) fn show_toast(&mut self, sentence: &str) {
        self.add_toast().text(sentence);
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens the chat for writing. A phone shows its keyboard only if this happens within the tap.
    pub(crate) fn open(&mut self) {
        self.is_open = true;
        dom::find("#chat").show(true).at("input").focus();
    }

    /// Closes the chat, and returns keyboard focus to `screen`. Returns whether it was open.
    pub(crate) fn close(&mut self, screen: Screen) -> bool {
        let was_open = std::mem::take(&mut self.is_open);
        if was_open {
            screen.focus_target().focus();
        }
        was_open
    }

    pub(crate) fn clear_draft(&self) {
        dom::find("#chat input").set_value("");
    }

    /// Clears the chat, the toasts and the announcements.
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
        dom::find("#chat .log").rows("line", 0);
        self.clear_toasts();
        self.clear_draft();
    }

    pub(crate) fn paint(&mut self, now_ms: f64, has_chat: bool, may_dock: bool) {
        let is_docked = may_dock && dom::media_query(WIDE).matches();
        let was_shown = self.is_shown;
        // Someone who is typing in a docked chat keeps it when the match starts.
        let is_in_use = text_box::is_writing_line() || carried_box::is_in("#chat");
        self.is_open = !is_docked && (self.is_open || is_in_use);
        self.is_shown = has_chat && (is_docked || self.is_open);
        let chat = dom::find("#chat");
        chat.show(self.is_shown).flag("data-docked", is_docked);
        text_box::paint(&chat, Limit::CHAT);
        if self.is_shown && !was_shown {
            self.unread = 0;
            let log = chat.at(".log").0;
            log.set_scroll_top(log.scroll_height());
        }
        let unread = self.unread.min(99);
        let label = match unread {
            0 => t!("Messages"),
            _ => t!("Messages, {count} unread", unread),
        };
        dom::find("#chat-button")
            .label(&label)
            .show(has_chat && !is_docked)
            .state("aria-expanded", self.is_shown)
            .at(".unread")
            .text(&unread.to_string())
            .show(unread > 0);

        self.toasts.retain_mut(|shown_ms| {
            let is_fresh = now_ms - *shown_ms.get_or_insert(now_ms) < TOAST_MS;
            if !is_fresh {
                dom::find("#toast .line").0.remove();
            }
            is_fresh
        });
    }

    fn count(&mut self, message: &ChatMessage) {
        let needs_no_reading = message.is_own || message.is_hidden || message.is_reaction();
        self.unread += u32::from(!self.is_shown && !needs_no_reading);
    }

    fn clear_toasts(&mut self) {
        self.toasts.clear();
        for part in ["#toast", "#announcer"] {
            dom::find(part).rows("line", 0);
        }
    }

    fn add_toast(&mut self) -> El {
        if self.toasts.len() == MAX_TOASTS {
            self.toasts.pop_front();
        }
        self.toasts.push_back(None);
        dom::find("#toast").append("line", MAX_TOASTS)
    }
}

/// Announces a sentence to screen readers only.
pub(crate) fn announce(sentence: &str) {
    dom::find("#announcer")
        .append("line", MAX_TOASTS)
        .text(sentence);
}
