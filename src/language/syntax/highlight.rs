//! What each token of a text is in its place: `D` is a swipe at the start of a statement, but a key
//! in a layout.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::{self, Node, Rule};
use super::keywords::{self, is_among};
use super::parser::{Parsed, Parser};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::{SourceChunk, Span};

/// The kinds of token that are coloured differently.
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

/// One token of a text, with its kind.
pub(crate) struct Highlighted {
    pub kind: Highlight,
    pub range: Range<usize>,
    /// Whether a grid's bracket is open after this token.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the REPL asks"))]
    pub is_in_grid: bool,
}

/// Every token of a text whose lines end in LF, in order. The text may have errors.
pub(crate) fn highlights(typed: &str) -> Vec<Highlighted> {
    let mut highlighter = Highlighter {
        text: SourceChunk::alone("", typed),
        typed_length: typed.len(),
        statements: keywords::statements(),
        found: Vec::new(),
        grid: 0..0,
        open_brackets: 0,
        may_be_operation: true,
    };
    let mut offset = 0;
    while offset < typed.len() {
        offset = highlighter.read_token(offset);
    }
    highlighter.found
}

/// A walk through the tokens of a text, with what it knows of the statement that it is in.
struct Highlighter {
    text: Arc<SourceChunk>,
    /// The length of the text without the line end that was added for the grammar.
    typed_length: usize,
    statements: Vec<&'static str>,
    found: Vec<Highlighted>,
    /// The grid of the last statement that started with a keyword.
    grid: Range<usize>,
    open_brackets: usize,
    /// Whether all the words of the statement so far were operations, so that another may follow.
    may_be_operation: bool,
}

impl Highlighter {
    /// Notes the token at an offset, and gives the offset after it.
    fn read_token(&mut self, offset: usize) -> usize {
        let text = Arc::clone(&self.text);
        let rule = if self.grid.contains(&offset) {
            Rule::piece
        } else {
            Rule::token
        };
        let token = grammar::parse(rule, &text, offset).first_child();
        let word = token.as_str();
        self.count_brackets(word, text.content()[..offset].ends_with('\n'));

        let kind = self.kind(&token);
        let starts_statement = self
            .found
            .last()
            .is_none_or(|last| last.kind == Highlight::Stop);
        if kind == Highlight::Keyword && starts_statement {
            self.grid = grid_at(&token.span()).unwrap_or_default();
        }
        if token.is(Rule::stop) {
            self.may_be_operation = true;
        } else if token.is(Rule::word) && !keywords::is_operation(word) {
            self.may_be_operation = false;
        }

        // The token of a line end includes the comment before it.
        let mut start = token.start();
        if word.starts_with('#') {
            let comment_end = start + word.trim_end_matches('\n').len();
            self.add(Highlight::Comment, start..comment_end);
            start = comment_end;
        }
        self.add(kind, start..token.end().min(self.typed_length));
        token.end()
    }

    fn count_brackets(&mut self, word: &str, starts_line: bool) {
        if word == "[" {
            self.open_brackets += 1;
        } else if word == "]" {
            self.open_brackets = self.open_brackets.saturating_sub(1);
        } else if starts_line && is_among(word, &self.statements) {
            // As in the parser, a grid that is never closed ends at the next statement.
            self.open_brackets = 0;
        }
    }

    fn kind(&self, token: &Node) -> Highlight {
        let word = token.as_str();
        let starts_with_digit = word.starts_with(|first: char| first.is_ascii_digit());
        match token.rule() {
            Rule::number => Highlight::Number,
            Rule::cell if starts_with_digit => Highlight::Number,
            Rule::string | Rule::open_string | Rule::quoted => Highlight::String,
            _ if self.open_brackets > 0 => Highlight::Plain,
            Rule::stop => Highlight::Stop,
            Rule::word if keywords::is_operation(word) => {
                if self.may_be_operation {
                    Highlight::Operation
                } else {
                    Highlight::Plain
                }
            }
            Rule::word if keywords::is_keyword(word) => Highlight::Keyword,
            _ if Hop::named(word).is_some() || is_among(word, &Layout::NAMES) => Highlight::Name,
            _ if word.starts_with(['=', '!', '<', '>', '?']) => Highlight::Operator,
            _ => Highlight::Plain,
        }
    }

    fn add(&mut self, kind: Highlight, range: Range<usize>) {
        if !range.is_empty() {
            self.found.push(Highlighted {
                kind,
                range,
                is_in_grid: self.open_brackets > 0,
            });
        }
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
