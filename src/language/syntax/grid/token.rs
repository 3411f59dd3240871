//! The tokens of a grid.

use std::ops::Range;

use crate::language::syntax::grammar::{self, Rule};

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
        let rule = if is_first { Rule::first_piece } else { Rule::piece };
        let pair = grammar::parse_text(rule, &text[offset..]).into_inner().next();
        let pair = pair.expect("a piece is one match");
        let span = pair.as_span();
        Self { rule: pair.as_rule(), start: offset + span.start(), end: offset + span.end() }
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
        matches!(self.rule, Rule::tab | Rule::comma | Rule::semicolon | Rule::bar | Rule::slash)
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
