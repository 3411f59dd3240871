//! What each token of a text is in its place: `D` is a swipe at the start of a statement, but a key
//! in a layout.

use std::ops::Range;

use crate::keypad::{Hop, Layout};
use crate::language::syntax::keywords::{self, is_among};
use crate::language::syntax::tokens::{Token, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    /// Swipes, or a `P`.
    Operation,
    Keyword,
    /// A hop, or the name of a layout.
    Name,
    Number,
    String,
    /// Without its line end.
    Comment,
    /// A comparison, or the `?` after one.
    Operator,
    /// A `;` or a line end that ends a statement.
    Stop,
    /// Any other word or mark.
    Plain,
}

pub(crate) struct Highlighted {
    pub kind: Highlight,
    pub range: Range<usize>,
    /// Whether a grid's bracket is open after this token.
    pub is_in_grid: bool,
}

/// Every token of a text whose lines end in LF, in order. The text may have errors.
pub(crate) fn highlights(text: &str) -> Vec<Highlighted> {
    let statements = keywords::statements();
    let mut found = Vec::new();
    let mut open_brackets = 0_usize;
    let mut may_be_operation = true;
    let mut starts_line = true;
    for (token, mut range) in tokens(text) {
        let word = &text[range.clone()];
        // As in the parser, a grid that is never closed ends at the next statement.
        if starts_line && open_brackets > 0 && is_among(word, &statements) {
            (open_brackets, may_be_operation) = (0, true);
        }
        starts_line = word.ends_with('\n');
        match word {
            "[" => open_brackets += 1,
            "]" => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        let is_in_grid = open_brackets > 0;
        if token == Token::Stop && word.starts_with('#') {
            let end = range.end - usize::from(starts_line);
            found.push(Highlighted {
                kind: Highlight::Comment,
                range: range.start..end,
                is_in_grid,
            });
            range.start = end;
        }
        let kind = match token {
            _ if range.is_empty() => continue,
            Token::Number => Highlight::Number,
            Token::String => Highlight::String,
            _ if is_in_grid => Highlight::Plain,
            Token::Stop => Highlight::Stop,
            Token::Operation if may_be_operation => Highlight::Operation,
            Token::Keyword => Highlight::Keyword,
            _ if Hop::named(word).is_some() || is_among(word, &Layout::NAMES) => Highlight::Name,
            _ if word.starts_with(['=', '!', '<', '>', '?']) => Highlight::Operator,
            Token::Operation | Token::Word | Token::Mark => Highlight::Plain,
        };
        may_be_operation = match token {
            Token::Stop => true,
            Token::Keyword | Token::Word => false,
            _ => may_be_operation,
        };
        found.push(Highlighted { kind, range, is_in_grid });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words_of(kind: Highlight, text: &str) -> Vec<&str> {
        let found = highlights(text).into_iter().filter(|token| token.kind == kind);
        found.map(|token| &text[token.range]).collect()
    }

    #[test]
    fn a_letter_is_an_operation_only_where_one_can_stand() {
        let text = "L, P 1 1 2 up\nkeypad layout [\nD R\nU P]; keypad 2 from D; LLUR";
        assert_eq!(words_of(Highlight::Operation, text), ["L", "P", "up", "LLUR"]);
    }

    #[test]
    fn a_grid_without_brackets_has_numbers_and_no_operations() {
        let text = "keypad layout\nD A # a\nR B\n\ninit\n|2|4|\n|0|8|\nup\nexpect board == {{16,0},{0,1}}; R";
        assert_eq!(words_of(Highlight::Operation, text), ["up", "R"]);
        assert_eq!(words_of(Highlight::Number, text).join(" "), "2 4 0 8 16 0 0 1");
        assert_eq!(words_of(Highlight::Comment, text), ["# a"]);
    }

    #[test]
    fn an_unclosed_grid_ends_at_the_next_statement() {
        let text = "init [2 4 # a\nkeypad rule King # b\nL";
        assert_eq!(words_of(Highlight::Keyword, text), ["init", "keypad", "rule"]);
        assert_eq!(words_of(Highlight::Name, text), ["King"]);
        assert_eq!(words_of(Highlight::Comment, text), ["# a", "# b"]);
        assert_eq!(words_of(Highlight::Operation, text), ["L"]);
    }
}
