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
    let (mut expected, mut actual) = (split(expected.as_ref()), split(actual.as_ref()));
    (1..=usize::MAX)
        .map(|place| Difference {
            place,
            expected: expected.next(),
            actual: actual.next(),
        })
        .take_while(|pair| pair.expected.or(pair.actual).is_some())
        .find(|pair| pair.expected != pair.actual)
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

/// A token for a message, with any space that did not end it spelled out.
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
    pub fn describe(&self) -> String {
        let place = self.place;
        match (self.expected.map(spelled_out), self.actual.map(spelled_out)) {
            (Some(expected), Some(actual)) => {
                let common = expected
                    .chars()
                    .zip(actual.chars())
                    .take_while(|(a, b)| a == b);
                let detail = if expected.eq_ignore_ascii_case(&actual) {
                    "; letter case counts".to_owned()
                } else if quoted(&expected).contains('…') {
                    format!(", from character {}", common.count() + 1)
                } else {
                    String::new()
                };
                let (expected, actual) = (quoted(&expected), quoted(&actual));
                format!("token {place} is {actual}, but the answer has {expected}{detail}")
            }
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
