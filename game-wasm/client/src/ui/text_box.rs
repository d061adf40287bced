//! The boxes for a name and for chat: whether one is in use, and how much more it takes.

use crate::platform::{El, Limit, dom, hidden_code, t};

/// With more room than this, a count would only distract.
const COUNT_FROM: isize = 10;

/// Whether the focus is in the chat, with a line in it that hasn't been sent.
pub(crate) fn is_writing_line() -> bool {
    let input = dom::find("#chat input");
    input.has_focus() && !input.value().is_empty()
}

/// Shows in the `.count-left` within `parent` how near its box is to the limit, and masks a box
/// that holds a hidden code.
pub(crate) fn paint(parent: &El, limit: Limit) {
    let input = parent.at("input");
    hidden_code::mask_box(&input);
    let (typed, count) = (input.value(), parent.at(".count-left"));
    if count.is_stale(&typed) {
        let left = limit.characters_left(typed.trim());
        let characters = left.unsigned_abs();
        count.flag("data-over", left < 0).text(&match left {
            ..0 => t!(
                "{count} character too many|{count} characters too many",
                characters
            ),
            0..=COUNT_FROM => t!("{count} character left|{count} characters left", characters),
            _ => String::new(),
        });
    }
}
