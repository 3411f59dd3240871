//! What each token of a text is in its place: `D` is a swipe at the start of a statement, but a key
//! in a layout.

use std::ops::Range;

use super::grammar::{self, Node, Rule};
use super::keywords::{self, is_among};
use super::parser::{Parsed, Parser};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::{SourceChunk, Span};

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
pub(crate) fn highlights(typed: &str) -> Vec<Highlighted> {
    let (text, statements) = (SourceChunk::alone("", typed), keywords::statements());
    let mut found: Vec<Highlighted> = Vec::new();
    let (mut offset, mut grid, mut open_brackets, mut may_be_operation) = (0, 0..0, 0_usize, true);
    while offset < typed.len() {
        let rule = if grid.contains(&offset) {
            Rule::piece
        } else {
            Rule::token
        };
        let token = grammar::parse(rule, &text, offset).children().required();
        let word = token.as_str();
        open_brackets = match word {
            "[" => open_brackets + 1,
            "]" => open_brackets.saturating_sub(1),
            // As in the parser, a grid that is never closed ends at the next statement.
            _ if typed[..offset].ends_with('\n') && is_among(word, &statements) => 0,
            _ => open_brackets,
        };
        let is_in_grid = open_brackets > 0;
        let kind = kind(&token, is_in_grid, may_be_operation);
        if kind == Highlight::Keyword && found.last().is_none_or(|it| it.kind == Highlight::Stop) {
            grid = grid_at(&token.span()).unwrap_or_default();
        }
        if token.is(Rule::stop) || token.is(Rule::word) && !keywords::is_operation(word) {
            may_be_operation = token.is(Rule::stop);
        }
        // The token of a line end includes the comment before it.
        let comment = if word.starts_with('#') {
            word.trim_end_matches('\n').len()
        } else {
            0
        };
        let (start, end) = (token.start(), token.end().min(typed.len()));
        for (kind, range) in [
            (Highlight::Comment, start..start + comment),
            (kind, start + comment..end),
        ] {
            if !range.is_empty() {
                found.push(Highlighted {
                    kind,
                    range,
                    is_in_grid,
                });
            }
        }
        offset = token.end();
    }
    found
}

fn kind(token: &Node, is_in_grid: bool, may_be_operation: bool) -> Highlight {
    let word = token.as_str();
    match token.rule() {
        Rule::number => Highlight::Number,
        Rule::cell if word.starts_with(|first: char| first.is_ascii_digit()) => Highlight::Number,
        Rule::string | Rule::open_string | Rule::quoted => Highlight::String,
        _ if is_in_grid => Highlight::Plain,
        Rule::stop => Highlight::Stop,
        Rule::word if keywords::is_operation(word) && may_be_operation => Highlight::Operation,
        Rule::word if keywords::is_operation(word) => Highlight::Plain,
        Rule::word if keywords::forms_with(word).next().is_some() => Highlight::Keyword,
        _ if Hop::named(word).is_some() || is_among(word, &Layout::NAMES) => Highlight::Name,
        _ if word.starts_with(['=', '!', '<', '>', '?']) => Highlight::Operator,
        _ => Highlight::Plain,
    }
}

/// The grid of the statement that a keyword starts. Only the parser knows where one without brackets ends.
fn grid_at(keyword: &Span) -> Option<Range<usize>> {
    let parsed = Parser::within(&keyword.chunk, keyword.range.start).statement(&mut || {});
    let Ok(Parsed::Command(statement)) = parsed else {
        return None;
    };
    Some(statement.grid()?.range)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words_of(kind: Highlight, text: &str) -> Vec<&str> {
        let found = highlights(text)
            .into_iter()
            .filter(|token| token.kind == kind);
        found.map(|token| &text[token.range]).collect()
    }

    #[test]
    fn a_letter_is_an_operation_only_where_one_can_stand() {
        let text = "L, P 1 1 2 up\nkeypad layout [\nD R\nU P]; keypad 2 from D; LLUR";
        assert_eq!(
            words_of(Highlight::Operation, text),
            ["L", "P", "up", "LLUR"]
        );
    }

    #[test]
    fn a_grid_without_brackets_has_numbers_and_no_operations() {
        let text = "keypad layout\nD A # a\nR B\n\ninit\n|2|4|\n|0|8|\nup\nexpect board == {{16,0},{0,1}}; R";
        assert_eq!(words_of(Highlight::Operation, text), ["up", "R"]);
        assert_eq!(
            words_of(Highlight::Number, text).join(" "),
            "2 4 0 8 16 0 0 1"
        );
        assert_eq!(words_of(Highlight::Comment, text), ["# a"]);
    }

    #[test]
    fn an_unclosed_grid_ends_at_the_next_statement() {
        let text = "init [2 4 # a\nkeypad rule King # b\nL";
        assert_eq!(
            words_of(Highlight::Keyword, text),
            ["init", "keypad", "rule"]
        );
        assert_eq!(words_of(Highlight::Name, text), ["King"]);
        assert_eq!(words_of(Highlight::Comment, text), ["# a", "# b"]);
        assert_eq!(words_of(Highlight::Operation, text), ["L"]);
    }
}
