//! The tokens of a grid, and whether a line of them outside brackets is a row. A row with a mistake
//! in it still is one, so that the mistake is reported as the grid's, and a statement never is.

use std::ops::Range;

use super::content::Holds;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::keywords;

/// The start of a line is enough to tell, however long the line is.
const MAX_TOKENS: usize = 200;

/// A match of the grammar's `piece`. It holds offsets, not a span, so that the text can grow while
/// the grid is read.
#[derive(Clone, Copy)]
pub(super) struct Token {
    pub rule: Rule,
    pub start: usize,
    pub end: usize,
}

impl Token {
    /// The token at an offset, or after spaces there. Only a line's first token can be a border.
    pub fn at(text: &str, offset: usize, is_first: bool) -> Self {
        let rule = if is_first {
            Rule::first_piece
        } else {
            Rule::piece
        };
        let pair = grammar::parse_text(rule, &text[offset..])
            .into_inner()
            .next();
        let pair = pair.expect("a piece is one match");
        let span = pair.as_span();
        Self {
            rule: pair.as_rule(),
            start: offset + span.start(),
            end: offset + span.end(),
        }
    }

    /// The tokens from an offset up to the end of its line, or to its comment.
    pub fn in_line(text: &str, offset: usize) -> impl Iterator<Item = Self> {
        let next = |last: &Self| (!last.ends_line()).then(|| Self::at(text, last.end, false));
        std::iter::successors(Some(Self::at(text, offset, true)), next)
            .filter(|token| !token.ends_line())
    }

    pub fn is(self, rule: Rule) -> bool {
        self.rule == rule
    }

    /// Whether it stands in the place of a cell, be it a valid one or not.
    pub fn is_cell(self) -> bool {
        matches!(self.rule, Rule::cell | Rule::string | Rule::quoted)
    }

    pub fn is_separator(self) -> bool {
        matches!(
            self.rule,
            Rule::tab | Rule::comma | Rule::semicolon | Rule::bar | Rule::slash
        )
    }

    pub fn ends_line(self) -> bool {
        matches!(self.rule, Rule::line_break | Rule::comment | Rule::EOI)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn text(self, text: &str) -> &str {
        &text[self.range()]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    /// Nothing, or a comment.
    Empty,
    /// Only tabs, commas or semicolons: the last of them.
    Separators(Rule),
    Border,
    Row,
    /// A row that starts with a bracket.
    List,
    /// Keys such as `L R`, which are a statement too.
    Operations,
    Other,
}

/// A part of a line, for finding the boards in a text that is no script.
pub(crate) struct Piece {
    pub kind: PieceKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PieceKind {
    /// The whole line.
    Border,
    Open,
    Close,
    Separator,
    /// A number, or a mark for an empty cell.
    Value,
    Word,
}

/// The pieces of a line, without its spaces.
pub(crate) fn pieces(line: &str) -> impl Iterator<Item = Piece> {
    let next = |last: &Token| Some(Token::at(line, last.end, false));
    let tokens = std::iter::successors(Some(Token::at(line, 0, true)), next);
    tokens
        .take_while(|token| !token.is(Rule::EOI))
        .map(|token| {
            let kind = match token.rule {
                Rule::border => PieceKind::Border,
                Rule::open => PieceKind::Open,
                Rule::close => PieceKind::Close,
                _ if token.is_separator() => PieceKind::Separator,
                _ if is_value(token, line, Holds::Tiles) => PieceKind::Value,
                _ => PieceKind::Word,
            };
            Piece {
                kind,
                range: token.range(),
            }
        })
}

/// Whether the line at the start of a text looks like a part of a board.
pub(crate) fn is_row(text: &str) -> bool {
    matches!(
        kind(text, 0, Holds::Tiles),
        LineKind::Row | LineKind::List | LineKind::Border
    )
}

/// What the line is from `offset` on.
pub(super) fn kind(text: &str, offset: usize, holds: Holds) -> LineKind {
    let mut line: Vec<Token> = Vec::new();
    for token in Token::in_line(text, offset).take(MAX_TOKENS) {
        if token.is(Rule::border) {
            return LineKind::Border;
        }
        // A `D` may be the label of a row or a column.
        if starts_statement(token.text(text), holds) && token.text(text) != "D" {
            // `4 8; L` and `4 8 L` end in a statement, but `1. L` is one.
            let is_ended = line.last().is_some_and(|last| last.is(Rule::semicolon));
            if !is_ended && line.iter().filter(|token| token.is_cell()).count() < 2 {
                return LineKind::Other;
            }
            break;
        }
        line.push(token);
    }
    let Some(first) = line
        .iter()
        .find(|token| !token.is_separator() || token.is(Rule::bar))
    else {
        let sign = line
            .iter()
            .rfind(|token| !token.is(Rule::tab))
            .or(line.last());
        return sign.map_or(LineKind::Empty, |sign| LineKind::Separators(sign.rule));
    };
    let cells = || {
        line.iter()
            .filter(|token| token.is_cell())
            .map(|cell| cell.text(text))
    };
    let values = cells().filter(|cell| holds.resembles_cell(cell)).count();
    let words = cells().count() - values;
    let is_header = holds == Holds::Tiles && cells().take(2).eq(["A", "B"]);
    let is_label = first.range().len() == 1 && !line.iter().any(|token| token.text(text) == "=");
    let starts_row = is_label || first.range().len() > 1 && is_value(*first, text, holds);
    match first.rule {
        Rule::bar => LineKind::Row,
        Rule::open | Rule::wrapper if values > words || words == 0 => LineKind::List,
        _ if !first.is_cell() => LineKind::Other,
        _ if holds == Holds::Keys && !line[0].is(Rule::comma) && are_operations(cells()) => {
            LineKind::Operations
        }
        _ if starts_row && values > words || is_header => LineKind::Row,
        _ => LineKind::Other,
    }
}

/// Whether a word is the start of a statement or of a REPL's command, and cannot be a cell.
pub(super) fn starts_statement(word: &str, holds: Holds) -> bool {
    let is_command = word
        .strip_prefix(':')
        .is_some_and(|it| it.starts_with(char::is_alphabetic));
    let is_number = word.starts_with(|first: char| first.is_ascii_digit());
    let may_be_key = holds == Holds::Keys && word.len() == 1;
    is_command || !is_number && !may_be_key && keywords::starts_statement(word)
}

pub(super) fn is_value(token: Token, text: &str, holds: Holds) -> bool {
    token.is_cell() && holds.resembles_cell(token.text(text))
}

/// Whether a comment in a layout would also be the key `#`, with any keys after it.
pub(super) fn may_be_keys(comment: &str) -> bool {
    let is_part = |token: Token| {
        let is_bracket = token.is(Rule::open) || token.is(Rule::close);
        let is_apart = token.start > 1;
        is_bracket || token.is_separator() || is_apart && is_value(token, comment, Holds::Keys)
    };
    comment.len() < 2 * MAX_TOKENS
        && !comment[1..].contains('#')
        && Token::in_line(comment, 1).all(is_part)
}

fn are_operations<'a>(mut keys: impl Iterator<Item = &'a str>) -> bool {
    while let Some(key) = keys.next() {
        let numbers = if key.eq_ignore_ascii_case("P") { 3 } else { 0 };
        let is_number = |key: &str| key.starts_with(|first: char| first.is_ascii_digit());
        if !keywords::is_operation(key) || !keys.by_ref().take(numbers).all(is_number) {
            return false;
        }
    }
    true
}
