//! The tokens of a grid.

use std::sync::Arc;

use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::grammar::{self, Rule};

/// A match of one of the rules in `grid.pest`. It holds offsets, not a span, so that the text can
/// grow while the grid is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub rule: Rule,
    pub start: usize,
    pub end: usize,
}

impl Piece {
    /// The piece at an offset, or after spaces there. Only a line's first piece can be a border.
    pub fn at(chunk: &Arc<SourceChunk>, offset: usize, is_first: bool) -> Self {
        let rule = if is_first { Rule::line_piece } else { Rule::piece };
        let node = grammar::parse(rule, chunk, offset).children().required();
        Self { rule: node.rule(), start: node.start(), end: node.end() }
    }

    /// A cell in which nothing is written.
    pub fn blank(offset: usize) -> Self {
        Self { rule: Rule::cell_empty, start: offset, end: offset }
    }

    pub fn is(self, rule: Rule) -> bool {
        self.rule == rule
    }

    pub fn is_blank(self) -> bool {
        self.start == self.end
    }

    /// Whether it stands in the place of a cell, be it a valid one or not.
    pub fn is_cell(self) -> bool {
        matches!(
            self.rule,
            Rule::cell_number
                | Rule::cell_empty
                | Rule::string
                | Rule::cell_quoted
                | Rule::cell_word
                | Rule::row_label
        )
    }

    pub fn is_separator(self) -> bool {
        matches!(self.rule, Rule::tabs | Rule::comma | Rule::grid_semicolon | Rule::bar)
    }

    pub fn ends_line(self) -> bool {
        matches!(self.rule, Rule::line_break | Rule::comment | Rule::hash_key)
    }

    pub fn text(self, chunk: &SourceChunk) -> &str {
        &chunk.content()[self.start..self.end]
    }
}

/// The cells among some pieces.
pub(super) fn cells_in(pieces: &[Piece]) -> Vec<Piece> {
    pieces.iter().copied().filter(|piece| piece.is_cell()).collect()
}

/// Whether only spaces stand between some two cells.
pub(super) fn has_adjacent_cells(pieces: &[Piece]) -> bool {
    pieces.array_windows().any(|[left, right]| left.is_cell() && right.is_cell())
}

/// The row without the tabs at its two ends.
pub(super) fn trimmed(row: &[Piece]) -> &[Piece] {
    let start = row.iter().take_while(|piece| piece.is(Rule::tabs)).count();
    let end = row.iter().rposition(|piece| !piece.is(Rule::tabs)).map_or(start, |last| last + 1);
    &row[start..end]
}
