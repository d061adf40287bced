//! A room's code, read the way people really type and paste it.

use std::fmt;
use std::str::FromStr;

const MIN_LEN: usize = 4;
const MAX_LEN: usize = 16;

/// A room's name: 4 to 16 ASCII letters and digits, in upper case.
///
/// ```
/// use parlor_wire::Code;
///
/// for typed in ["k7m-q2x", " K7M Q2X. ", "Ｋ７ＭＱ２Ｘ", "https://example.org/play/#K7MQ2X"] {
///     assert_eq!(typed.parse::<Code>().unwrap().as_str(), "K7MQ2X");
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    letters: [u8; MAX_LEN],
    len: u8,
}

/// Some text is not a room code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeError;

impl Code {
    /// The code as it is shown and sent.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.letters[..self.len.into()]).unwrap_or_default()
    }
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        let after_link = typed.rsplit('#').next().unwrap_or(typed);
        let bare = after_link.trim_matches(|c| is_separator(c) || is_punctuation(c));
        let mut code = Self {
            letters: [0; MAX_LEN],
            len: 0,
        };
        for c in bare.chars().filter(|&c| !is_separator(c)) {
            let letter = ascii(c).filter(u8::is_ascii_alphanumeric);
            let slot = code.letters.get_mut(usize::from(code.len));
            *slot.ok_or(CodeError)? = letter.ok_or(CodeError)?.to_ascii_uppercase();
            code.len += 1;
        }
        (usize::from(code.len) >= MIN_LEN)
            .then_some(code)
            .ok_or(CodeError)
    }
}

/// Spaces, the dashes that keyboards substitute for a hyphen, and the invisible marks that chat
/// apps leave in copied text.
fn is_separator(c: char) -> bool {
    let dash = matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | 'ー');
    let invisible = matches!(c, '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{200f}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
    c.is_whitespace() || dash || invisible
}

/// What comes along when a code is copied out of a sentence.
fn is_punctuation(c: char) -> bool {
    ".,;:!?\"'`*()<>“”‘’«»。".chars().any(|mark| mark == c)
}

/// East Asian keyboards type full-width letters, which mirror ASCII at a fixed distance.
fn ascii(c: char) -> Option<u8> {
    let shift = if matches!(c, '！'..='～') {
        0xfee0
    } else {
        0
    };
    u8::try_from(u32::from(c) - shift).ok()
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("A room code is 4 to 16 letters and digits.")
    }
}

impl std::error::Error for CodeError {}
