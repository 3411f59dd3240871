//! Which words of an output are compared with the answer.

use crate::judge::format::Format;
use crate::judge::tokens;

#[derive(Clone, Debug, Default)]
pub(crate) struct Matching {
    /// Whether only the last values count, as many as the answer has. Otherwise every token does.
    is_loose: bool,
    /// The words of `--tiles`, which are values just as numbers are.
    tile_words: Vec<String>,
}

/// The words of an answer, and those of an output that must equal them.
pub(super) struct Compared<'a> {
    pub expected: Vec<&'a [u8]>,
    pub actual: Vec<&'a [u8]>,
}

impl Matching {
    pub fn new(format: &Format, is_loose: bool) -> Self {
        Self {
            is_loose,
            tile_words: format.tiles.clone().unwrap_or_default(),
        }
    }

    pub(super) fn loosened(&self) -> Self {
        Self {
            is_loose: true,
            ..self.clone()
        }
    }

    /// An answer without values is always compared exactly, or every output would pass.
    pub(super) fn is_loose_for(&self, answer: &[u8]) -> bool {
        self.is_loose && !self.values(answer).is_empty()
    }

    pub(super) fn compare<'a>(&self, answer: &'a [u8], output: &'a [u8]) -> Compared<'a> {
        if !self.is_loose_for(answer) {
            return Compared {
                expected: tokens::split(answer).collect(),
                actual: tokens::split(output).collect(),
            };
        }
        let expected = self.values(answer);
        let mut actual = self.values(output);
        actual.drain(..actual.len().saturating_sub(expected.len()));
        Compared { expected, actual }
    }

    /// Whether a token is a number or a tile, and not other text.
    pub(super) fn is_value(&self, token: &[u8]) -> bool {
        is_number(token) || self.is_tile_word(token)
    }

    /// The numbers and the tiles in a text, whatever stands around them.
    pub(super) fn values<'a>(&self, text: &'a [u8]) -> Vec<&'a [u8]> {
        if self.tile_words.is_empty() {
            return numbers(text);
        }
        let mut values = Vec::new();
        for token in tokens::split(text) {
            if self.is_tile_word(token) {
                values.push(token);
            } else {
                values.extend(numbers(token));
            }
        }
        values
    }

    fn is_tile_word(&self, token: &[u8]) -> bool {
        self.tile_words.iter().any(|word| word.as_bytes() == token)
    }
}

fn is_number(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// The numbers in a text, whatever stands around them. `2.0` counts as `2`.
pub(super) fn numbers(mut text: &[u8]) -> Vec<&[u8]> {
    let mut numbers = Vec::new();
    while let Some(first_digit) = text.iter().position(u8::is_ascii_digit) {
        // A dash after another dash, a letter or a number is a rule or a separator, not a sign.
        let is_negative = match text[..first_digit] {
            [b'-'] => numbers.is_empty(),
            [.., before, b'-'] => before != b'-' && !before.is_ascii_alphabetic(),
            _ => false,
        };
        let start = first_digit - usize::from(is_negative);
        let point = first_digit + leading_digits(&text[first_digit..]).len();
        let fraction = match &text[point..] {
            [b'.', rest @ ..] => leading_digits(rest),
            _ => &[],
        };
        let end = if fraction.is_empty() {
            point
        } else {
            point + 1 + fraction.len()
        };
        if fraction.iter().all(|&digit| digit == b'0') {
            numbers.push(&text[start..point]);
        } else {
            numbers.push(&text[start..end]);
        }
        text = &text[end..];
    }
    numbers
}

fn leading_digits(text: &[u8]) -> &[u8] {
    let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    &text[..length]
}

#[cfg(test)]
mod tests {
    use super::Matching;

    fn agrees(matching: &Matching, answer: &str, output: &str) -> bool {
        let words = matching.compare(answer.as_bytes(), output.as_bytes());
        words.expected == words.actual
    }

    #[test]
    fn loosely_only_the_last_numbers_count() {
        let loose = Matching::default().loosened();
        let right = [
            "[2, 0]",
            "Enter 4 moves: 2 0\nBye!",
            "+--+\n|2|0|",
            "2-0",
            "2.0 0.",
            "--2 0",
        ];
        for output in right {
            assert!(agrees(&loose, "2 0\n", output), "{output}");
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
            assert!(!agrees(&loose, "2 0\n", output), "{output}");
        }
        assert!(!agrees(&loose, "YES", "NO"));
    }

    #[test]
    fn loosely_the_words_of_tiles_count_too() {
        let loose = Matching {
            is_loose: true,
            tile_words: vec!["X".to_owned()],
        };
        assert!(agrees(&loose, "X 1 0", "Row: X 1 0"));
        assert!(!agrees(&loose, "X 1 0", "1 X 0"));
    }
}
