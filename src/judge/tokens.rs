//! Comparing two outputs token by token, as judges do: bytes must be equal, and only ASCII white
//! space separates tokens.

use std::fmt::Write;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::language::diagnostic::wording::quoted;

/// The first place where two outputs differ. A side that has ended has no token.
pub(crate) struct Difference<'a> {
    /// Counted from 1.
    pub place: usize,
    pub expected: Option<&'a [u8]>,
    pub actual: Option<&'a [u8]>,
}

/// Drops a byte-order mark, and converts to UTF-8 if it says UTF-16. Other bytes stay as they are.
pub(crate) fn without_bom(bytes: &[u8]) -> Vec<u8> {
    let mut reader = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    let mut plain = Vec::with_capacity(bytes.len());
    reader
        .read_to_end(&mut plain)
        .expect("reading from memory cannot fail");
    plain
}

pub(crate) fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    // C's `isspace`, which unlike `is_ascii_whitespace` includes the vertical tab.
    text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r'))
        .filter(|token| !token.is_empty())
}

pub(crate) fn agree(
    expected: &(impl AsRef<[u8]> + ?Sized),
    actual: &(impl AsRef<[u8]> + ?Sized),
) -> bool {
    split(expected.as_ref()).eq(split(actual.as_ref()))
}

pub(crate) fn first_difference<'a>(
    expected: &'a (impl AsRef<[u8]> + ?Sized),
    actual: &'a (impl AsRef<[u8]> + ?Sized),
) -> Option<Difference<'a>> {
    let mut expected_tokens = split(expected.as_ref());
    let mut actual_tokens = split(actual.as_ref());
    let mut place = 1;
    loop {
        let expected = expected_tokens.next();
        let actual = actual_tokens.next();
        if expected != actual {
            return Some(Difference {
                place,
                expected,
                actual,
            });
        }
        // The tokens are equal, so if there is none, both outputs have ended without a difference.
        expected?;
        place += 1;
    }
}

/// The bytes as text for a report. Those that are not UTF-8 are escaped, so that they stay distinct.
pub(crate) fn shown(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// A token for a message. A Unicode space inside it is written as in `<U+00A0>`, so that it shows.
fn spelled_out(token: &[u8]) -> String {
    let mut text = String::new();
    for character in shown(token).chars() {
        if character.is_whitespace() {
            let _ = write!(text, "<U+{:04X}>", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text
}

impl Difference<'_> {
    /// As in "token 3 is `4`, but the answer has `2`".
    pub fn describe(&self) -> String {
        let place = self.place;
        let expected = self.expected.map(spelled_out);
        let actual = self.actual.map(spelled_out);
        match (expected, actual) {
            (Some(expected), Some(actual)) => format!(
                "token {place} is {}, but the answer has {}{}",
                quoted(&actual),
                quoted(&expected),
                where_to_look(&expected, &actual)
            ),
            (Some(expected), None) => {
                let expected = quoted(&expected);
                format!("the output ends where the answer has {expected}, at token {place}")
            }
            (None, actual) => {
                let actual = quoted(&actual.unwrap_or_default());
                format!("the answer ends where the output has {actual}, at token {place}")
            }
        }
    }
}

/// The end of the message for two tokens whose difference is easy to miss, or else nothing.
fn where_to_look(expected: &str, actual: &str) -> String {
    if expected.eq_ignore_ascii_case(actual) {
        return "; letter case counts".to_owned();
    }
    // `quoted` cuts a long token short, and may thus hide the difference.
    let is_shortened = quoted(expected).contains('…');
    if !is_shortened {
        return String::new();
    }
    let pairs = expected.chars().zip(actual.chars());
    let common_length = pairs.take_while(|(one, other)| one == other).count();
    format!(", from character {}", common_length + 1)
}
