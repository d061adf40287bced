//! Text that people type: what is shown of it, and how much of it fits. The browser supplies the
//! Unicode tables.

use js_sys::Intl::{SegmentData, Segmenter};
use js_sys::{Array, JsString, Object, RegExp};
use parlor_netcode::MAX_CHAT_BYTES;
use parlor_wire::limits::MAX_NAME_BYTES;
use wasm_bindgen::prelude::*;

/// Spaces, and the letters that draw nothing but take up room.
const BLANK: &str = r"[\p{White_Space}\u115f\u1160\u2800\u3164\uffa0]";

/// What is never needed to spell a word. Joiners and variation selectors are.
const HIDDEN: &str = r"[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2060-\u206f\ufeff]";

const IGNORABLE: &str = r"[\p{Default_Ignorable_Code_Point}\p{Cf}]";

/// A word of nothing but ignorable characters and combining marks.
const INVISIBLE_WORD: &str = r"(^| )[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}]+(?= |$)";

/// The most that a text box takes. A character is what a reader sees as one, however many bytes.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) characters: usize,
    pub(crate) bytes: usize,
}

impl Limit {
    pub(crate) const NAME: Self = Self {
        characters: 32,
        bytes: MAX_NAME_BYTES,
    };

    pub(crate) const CHAT: Self = Self {
        characters: 200,
        bytes: MAX_CHAT_BYTES,
    };

    /// The whole characters of `text` that fit.
    pub(crate) fn cut(self, text: &str) -> &str {
        let ends = character_ends(text).into_iter().take(self.characters);
        let end = ends.take_while(|&end| end <= self.bytes).last();
        text[..end.unwrap_or(0)].trim_end()
    }

    /// How many more characters fit, or below zero, how many don't.
    pub(crate) fn characters_left(self, text: &str) -> isize {
        let ends = character_ends(text);
        let fitting = ends.partition_point(|&end| end <= self.bytes);
        let room = fitting + self.bytes.saturating_sub(text.len());
        room.min(self.characters) as isize - ends.len() as isize
    }
}

/// One line, without control, zero-width or text direction characters. It is empty if `raw` has
/// nothing visible.
pub(crate) fn sanitize(raw: &str) -> String {
    let steps = [
        (BLANK, " "),
        (HIDDEN, ""),
        (INVISIBLE_WORD, " "),
        (" +", " "),
    ];
    let line = steps.into_iter().fold(raw.into(), replace_all);
    line.trim().into()
}

/// The same for texts that differ only in case, in what can't be seen, or in how they are encoded.
pub(crate) fn comparison_key(text: &str) -> String {
    let visible = replace_all(text.into(), (IGNORABLE, ""));
    visible.normalize("NFKC").to_lower_case().into()
}

fn replace_all(text: JsString, (pattern, replacement): (&str, &str)) -> JsString {
    text.replace_by_pattern(&RegExp::new(pattern, "gu"), replacement)
}

/// The byte offset after each character.
fn character_ends(text: &str) -> Vec<usize> {
    thread_local! {
        static SEGMENTER: Segmenter = Segmenter::new(&Array::new(), &Object::new());
    }
    let segments = SEGMENTER.with(|segmenter| segmenter.segment(text));
    let mut end = 0;
    let end_of = |segment: JsValue| {
        end += String::from(segment.unchecked_into::<SegmentData>().segment()).len();
        end
    };
    Array::from(&segments).iter().map(end_of).collect()
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    const FAMILY: &str = "👩\u{200d}👩\u{200d}👧\u{200d}👦";

    #[wasm_bindgen_test]
    fn a_limit_counts_what_a_reader_sees() {
        assert_eq!(Limit::CHAT.characters_left(&"🎉".repeat(150)), 50);
        assert_eq!(Limit::NAME.characters_left(&"e\u{308}".repeat(40)), -8);
        assert_eq!(Limit::NAME.characters_left(&FAMILY.repeat(7)), -2);
    }

    #[wasm_bindgen_test]
    fn a_cut_never_splits_a_character() {
        for (character, fitting) in [("a", 32), ("e\u{308}", 32), ("🇸🇪", 16), (FAMILY, 5)] {
            let long = character.repeat(50);
            assert_eq!(Limit::NAME.cut(&long), character.repeat(fitting));
        }
    }

    #[wasm_bindgen_test]
    fn text_is_one_line_with_something_to_see_in_each_word() {
        assert_eq!(sanitize(" a\r\n\tb\u{202e}c\0 \u{200d} d"), "a bc d");
        for unseen in [
            "\u{180e}",
            "\u{3164}\u{200d}",
            "\u{17b4}",
            "\u{308}",
            "\u{e0041}",
        ] {
            assert_eq!(sanitize(unseen), "", "{unseen:?}");
        }
    }
}
