//! The tokens of a grid: cells, separators, brackets, borders, comments and line ends.

use std::ops::Range;

use crate::language::syntax::grammar::{self, Rule};

/// A match of the grammar's `piece`. It holds offsets and no span, so that more lines can be added
/// to the text while the grid is scanned.
#[derive(Clone, Copy)]
pub(super) struct GridToken {
    pub rule: Rule,
    pub start: usize,
    pub end: usize,
}

impl GridToken {
    /// The token at an offset, or after spaces there.
    pub fn at(text: &str, offset: usize) -> Self {
        Self::parse(Rule::piece, text, offset)
    }

    /// The same where a row may start. Only there can the token be a border.
    pub fn at_row_start(text: &str, offset: usize) -> Self {
        Self::parse(Rule::first_piece, text, offset)
    }

    fn parse(rule: Rule, text: &str, offset: usize) -> Self {
        let piece = grammar::parse_text(rule, &text[offset..])
            .into_inner()
            .next()
            .expect("a piece is one match");
        Self {
            rule: piece.as_rule(),
            start: offset + piece.as_span().start(),
            end: offset + piece.as_span().end(),
        }
    }

    /// The tokens from an offset up to the end of its line, or to its comment.
    pub fn in_line(text: &str, offset: usize) -> impl Iterator<Item = Self> {
        let first = Self::at_row_start(text, offset);
        std::iter::successors(Some(first), |last| Some(Self::at(text, last.end)))
            .take_while(|token| !token.ends_line())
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

    pub fn is_bracket(self) -> bool {
        matches!(self.rule, Rule::open | Rule::close)
    }

    /// Whether it shows that its line is a row. An opening bracket or a bar does so even without a
    /// cell, as in `[]` and `|   |`.
    pub fn makes_row(self) -> bool {
        self.is_cell() || matches!(self.rule, Rule::open | Rule::bar)
    }

    /// Whether no cell can follow it in its line, which is also true of a comment.
    pub fn ends_line(self) -> bool {
        matches!(self.rule, Rule::line_break | Rule::comment | Rule::EOI)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn text(self, text: &str) -> &str {
        &text[self.range()]
    }

    /// The same token, with offsets that count from `origin`.
    pub fn relative_to(self, origin: usize) -> Self {
        Self {
            rule: self.rule,
            start: self.start - origin,
            end: self.end - origin,
        }
    }
}
