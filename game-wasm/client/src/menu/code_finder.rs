//! Finds the room code in what somebody typed or pasted: a code, a link, or a message with either.

use parlor_wire::Code;

/// The length of the codes that the relay makes up, which are nearly all of them.
const USUAL_LENGTH: usize = 6;

/// Fewer words than this may be one code with a space in it.
const MIN_SENTENCE_WORDS: usize = 3;

/// The likeliest code, where several parts of `text` could be one.
pub(crate) fn find_code(text: &str) -> Option<Code> {
    let linked: Vec<_> = after_links(text).flat_map(codes_at_start).collect();
    // As in "Room code: K7M Q2X".
    let whole = text.rsplit(": ").next().and_then(|it| it.parse().ok());
    let words = text.split(|c: char| c.is_whitespace() || !c.is_ascii() && !is_in_code(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let in_words = |is_wanted: fn(&str) -> bool| {
        let wanted = words.iter().rev().filter(move |word| is_wanted(word));
        wanted.filter_map(|word| word.parse::<Code>().ok())
    };
    let in_sentence = || {
        let any_word = in_words(|_| true).filter(is_usual);
        in_words(stands_out).chain(any_word).next()
    };
    let is_sentence = words.len() >= MIN_SENTENCE_WORDS;
    (linked.iter().copied().find(is_usual))
        .or(linked.first().copied())
        .or(whole.filter(is_usual))
        .or_else(|| in_words(stands_out).find(is_usual))
        .or_else(|| is_sentence.then(in_sentence)?)
        .or(whole)
}

/// What follows each `#` that ends a link. One after a space starts a hashtag.
fn after_links(text: &str) -> impl Iterator<Item = &str> {
    let is_in_link = |at: &usize| text[..*at].ends_with(|c: char| !c.is_whitespace());
    let marks = text.match_indices('#').map(|(at, _)| at).filter(is_in_link);
    marks.map(|at| text[at..].trim_start_matches(|c| !is_in_code(c)))
}

/// A code ends at punctuation, or else at a dash, or else it has spaces in it.
fn codes_at_start(text: &str) -> impl Iterator<Item = Code> {
    let ends: [fn(char) -> bool; 3] = [
        |c| !is_in_code(c),
        |c| !c.is_ascii_alphanumeric(),
        |c| !is_in_code(c) && c != ' ',
    ];
    let up_to = move |end| text.split(end).next()?.parse().ok();
    ends.into_iter().filter_map(up_to)
}

/// Whether a code may have this character in its middle, spaces apart.
fn is_in_code(c: char) -> bool {
    !c.is_whitespace() && format!("AA{c}AA").parse::<Code>().is_ok()
}

/// Whether a word has a digit or is all capitals, unlike most of a sentence.
fn stands_out(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) || !word.contains(|c: char| c.is_ascii_lowercase())
}

fn is_usual(code: &Code) -> bool {
    code.as_str().len() == USUAL_LENGTH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_found_however_it_arrives() {
        for typed in [
            "k7m-q2x",
            "# K7M Q2X",
            "Room code: k7mq2x!",
            "Room code: K7M Q2X",
            "Join my room K7MQ2X",
            "room k7mq2x",
            "QUICK, K7MQ2X, before 2030 please",
            "房间号K7MQ2X快来",
            "192.168.1.20:8080/#K7MQ2X",
            "https://example.org/#k7m q2x",
            "https://example.org/#/K7MQ2X",
            "https://example.org/play/#K7MQ2X?utm_source=chat",
            "Come and play: https://example.org/#K7MQ2X see you there",
            "Come! https://example.org/#K7MQ2X #party",
            "#gaming https://example.org/#K7MQ2X#party",
            "Rules: https://example.org/help#playing, room: https://example.org/#K7MQ2X",
            "(https://example.org/#K7MQ2X).",
            "https://example.org/#K7MQ2X！",
            "来玩https://example.org/#K7MQ2X吧",
            "https://example.org/#K7MQ2X—now",
            "[Play](https://example.org/#K7MQ2X)",
            "<https://example.org/#K7MQ2X|Play>",
            "_https://example.org/#K7MQ2X_🎉",
        ] {
            assert_eq!(find_code(typed), "K7MQ2X".parse().ok(), "{typed}");
        }
    }

    #[test]
    fn a_code_with_no_digit_or_of_another_length_is_found_too() {
        for (typed, code) in [
            ("join my room acdefg", "ACDEFG"),
            ("Please join room PAIR", "PAIR"),
            ("Please join https://example.org/#pair today", "PAIR"),
            ("friday night", "FRIDAYNIGHT"),
        ] {
            assert_eq!(find_code(typed), code.parse().ok(), "{typed}");
        }
    }

    #[test]
    fn a_link_without_a_code_is_not_mistaken_for_one() {
        for typed in [
            "",
            "abc",
            "https://example.org/",
            "localhost:8080",
            "http://a.org/#",
        ] {
            assert_eq!(find_code(typed), None, "{typed}");
        }
    }
}
