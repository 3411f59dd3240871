//! Which words of an output are compared with the answer.

use crate::judge::suite::tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    /// Every token.
    Exact,
    /// Only its last numbers, as many as the answer has.
    Loose,
}

impl Matching {
    pub fn loose_if(is_loose: bool) -> Self {
        if is_loose { Self::Loose } else { Self::Exact }
    }

    /// An answer without numbers would let every output pass loosely.
    pub(super) fn for_answer(self, answer: &[u8]) -> Self {
        if answer.iter().any(u8::is_ascii_digit) {
            self
        } else {
            Self::Exact
        }
    }

    /// The words of the answer, and those of the output that must equal them.
    pub(super) fn words<'a>(self, answer: &'a [u8], output: &'a [u8]) -> [Vec<&'a [u8]>; 2] {
        if self.for_answer(answer) == Self::Exact {
            return [answer, output].map(|text| tokens::split(text).collect());
        }
        let (expected, mut actual) = (numbers(answer), numbers(output));
        actual.drain(..actual.len().saturating_sub(expected.len()));
        [expected, actual]
    }
}

pub(super) fn is_number(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// The numbers in a text, whatever stands around them.
pub(super) fn numbers(mut text: &[u8]) -> Vec<&[u8]> {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut numbers = Vec::new();
    while let Some(start) = text.iter().position(u8::is_ascii_digit) {
        // A dash after another dash, a letter or a number is a rule or a separator, not a sign.
        let is_negative = match text[..start] {
            [b'-'] => numbers.is_empty(),
            [.., before, b'-'] => before != b'-' && !before.is_ascii_alphabetic(),
            _ => false,
        };
        let point = start + digits(&text[start..]);
        let fraction = match &text[point..] {
            [b'.', rest @ ..] => &rest[..digits(rest)],
            _ => &[],
        };
        let end = if fraction.is_empty() {
            point
        } else {
            point + 1 + fraction.len()
        };
        let is_whole = fraction.iter().all(|&digit| digit == b'0');
        numbers.push(&text[start - usize::from(is_negative)..if is_whole { point } else { end }]);
        text = &text[end..];
    }
    numbers
}

#[cfg(test)]
mod tests {
    fn agrees_loosely(answer: &[u8], output: &[u8]) -> bool {
        let [expected, actual] = super::Matching::Loose.words(answer, output);
        expected == actual
    }

    #[test]
    fn only_the_last_numbers_count() {
        for output in [
            "[2, 0]",
            "Enter 4 moves: 2 0\nBye!",
            "+--+\n|2|0|",
            "2-0",
            "2.0 0.",
            "--2 0",
        ] {
            assert!(agrees_loosely(b"2 0\n", output.as_bytes()), "{output}");
        }
        for output in [
            "20",
            "2 0 4",
            "0",
            "-2 0",
            "sum: -2 0",
            "1.2 0",
            "2.5 0",
            "",
        ] {
            assert!(!agrees_loosely(b"2 0\n", output.as_bytes()), "{output}");
        }
        assert!(!agrees_loosely(b"YES", b"NO"));
    }
}
