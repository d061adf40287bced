//! A text box that has the keyboard as a match starts, when nobody can tell whether the next keys are
//! words or steering: an unfinished name, or a chat with nothing in it yet.
//!
//! The box is carried over until the round begins. Meanwhile the game's keys go to the game, and
//! their letters are held back. Any other letter shows that they were words, and puts them in the box.
//! For a name it takes two, so that one missed key doesn't spoil it.

use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, KeyboardEvent};

use crate::platform::{El, dom};

/// Marks the box, and has the letters that are held back.
const HELD: &str = "data-held";

/// Marks a name for which a letter that is not the game's has been held back already.
const HAS_STRAY: &str = "data-has-stray";

pub(crate) struct CarriedBox(El);

impl CarriedBox {
    /// The one that has the keyboard, if any does.
    pub(crate) fn find() -> Option<Self> {
        let marked = dom::look_for(&format!("[{HELD}]"));
        marked.filter(is_in_doubt).map(Self)
    }

    /// Takes a key that has gone down, before the browser types it.
    pub(crate) fn handle_key(&self, event: &KeyboardEvent, is_for_game: bool) {
        let (held, key) = (self.0.get(HELD).unwrap_or_default(), event.key());
        let is_letter = key.chars().count() == 1;
        let is_name = self.0.get("data-finished").is_some();
        let may_be_steering = is_name && self.0.get(HAS_STRAY).is_none();
        let is_steering = is_for_game || key == " ";
        let is_stray = is_letter && !is_steering && !held.is_empty() && may_be_steering;
        let shows_words = is_letter || matches!(&*key, "Enter" | "Backspace") && !may_be_steering;
        if is_steering || is_stray {
            event.prevent_default();
            if is_stray {
                self.0.flag(HAS_STRAY, true);
            }
            if is_letter && !event.repeat() {
                self.0.set(HELD, &(held + &key));
            }
        } else if !held.is_empty() && shows_words {
            self.0.set(HELD, "");
            // Unlike a new value, this counts as typing.
            let document: HtmlDocument = dom::document().unchecked_into();
            let _ = document.exec_command_with_show_ui_and_value("insertText", false, &held);
        }
    }
}

/// Carries a box over to a screen that `is_new`, for as long as it `may_stay`. Returns whether one
/// has just had to give the keyboard up.
pub(crate) fn update(is_new: bool, may_stay: bool) -> bool {
    let mut is_given_up = false;
    for input in dom::find("main").all("#chat input, #lobby .naming input") {
        let was_carried = input.get(HELD).is_some();
        let is_wanted = (is_new || was_carried) && is_in_doubt(&input);
        input.flag(HELD, is_wanted && may_stay);
        if !was_carried {
            input.flag(HAS_STRAY, false);
        }
        is_given_up |= is_wanted && !may_stay;
    }
    is_given_up
}

pub(crate) fn is_in(selector: &str) -> bool {
    dom::look_for(&format!("{selector} [{HELD}]")).is_some()
}

fn is_in_doubt(input: &El) -> bool {
    input.has_focus()
        && match input.get("data-finished") {
            Some(name) => input.value() != name,
            None => input.value().is_empty(),
        }
}
