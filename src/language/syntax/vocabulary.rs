//! The words of the language, for suggestions, completion and help.

pub(crate) const STATEMENTS: [&str; 9] =
    ["init", "keypad", "print", "expect", "test", "left", "right", "up", "down"];

pub(crate) const QUERIES: [&str; 6] = ["board", "sum", "max", "score", "cell", "keypad"];

/// What may follow `keypad` in place of a number.
pub(crate) const KEYPAD_WORDS: [&str; 3] = ["layout", "rule", "list"];

/// What may follow the number of a count.
pub(crate) const COUNT_WORDS: [&str; 2] = ["from", "mod"];

pub(crate) fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Direction;

    #[test]
    fn the_lists_hold_the_keywords_of_the_grammar() {
        let grammar = include_str!("../../../grammar/ops.pest");
        let keywords = grammar.split("---- Keywords ----").nth(1).unwrap();
        let defined = keywords.split('"').skip(1).step_by(2);
        let defined: BTreeSet<_> = defined.chain(Direction::ALL.map(Direction::name)).collect();
        let listed = [&STATEMENTS[..], &QUERIES, &KEYPAD_WORDS, &COUNT_WORDS, &["P", "empty"]];
        assert_eq!(defined, listed.concat().into_iter().collect());
    }
}
