//! Comparing two outputs token by token, as judges do.

use crate::language::diagnostic::wording::quoted;

/// The first place where two outputs differ. A side that has ended has no token.
pub(crate) struct Difference<'a> {
    /// Counted from 1.
    pub place: usize,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

pub(crate) fn agree(expected: &str, actual: &str) -> bool {
    first_difference(expected, actual).is_none()
}

pub(crate) fn first_difference<'a>(expected: &'a str, actual: &'a str) -> Option<Difference<'a>> {
    let (mut expected, mut actual) = (expected.split_whitespace(), actual.split_whitespace());
    let pairs =
        (1..).map(|place| Difference { place, expected: expected.next(), actual: actual.next() });
    let mut pairs = pairs.take_while(|pair| pair.expected.or(pair.actual).is_some());
    pairs.find(|pair| pair.expected != pair.actual)
}

impl Difference<'_> {
    pub fn describe(&self) -> String {
        let place = self.place;
        match (self.expected.map(quoted), self.actual.map(quoted)) {
            (Some(expected), Some(actual)) => {
                let (own, other) =
                    (self.expected.unwrap_or_default(), self.actual.unwrap_or_default());
                let agreeing =
                    own.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
                let detail = if expected.contains('…') {
                    format!(", from character {}", agreeing + 1)
                } else {
                    String::new()
                };
                format!("token {place} is {actual}, but the answer has {expected}{detail}")
            }
            (Some(expected), None) => {
                format!("the output ends where the answer has {expected}, at token {place}")
            }
            (None, actual) => format!(
                "the answer ends where the output has {}, at token {place}",
                actual.unwrap_or_default()
            ),
        }
    }
}
