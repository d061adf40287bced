//! The boxes for a name and for chat: whether one is in use, and how much more it takes.

use crate::{
    dom::{self, El},
    language::t,
    text::Limit,
};

/// With more room than this, a count would only distract.
const COUNT_FROM: isize = 10;

/// Whether the focus is in one of these, with text in it that hasn't been sent or confirmed.
pub(super) fn is_typing_in(selector: &str) -> bool {
    let inputs = dom::find("main").all(&format!(":is({selector}) input:not([type])"));
    let focused = inputs.into_iter().find(El::has_focus);
    focused.is_some_and(|it| it.value() != it.get("data-finished").unwrap_or_default())
}

/// Shows in the `.count-left` within `parent` how near its box is to the limit.
pub(super) fn paint_count(parent: &El, limit: Limit) {
    let (typed, count) = (parent.at("input").value(), parent.at(".count-left"));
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
