//! Grids, in the forms in which people type and paste them.
//!
//! `scan` finds where a grid ends and lists its pieces. `lines` groups them into rows by brackets
//! and line ends, `fields` finds each row's cells, blank ones included, and `headers` rejects rows
//! and columns that are not part of the board. `cells` makes tiles or keys of the rest. What goes
//! wrong is a `GridError`, which `wording` words and `fixes` corrects.

mod cells;
mod error;
mod fields;
mod fixes;
mod headers;
mod line_kind;
mod lines;
mod piece;
mod rewrite;
mod scan;
#[cfg(test)]
mod tests;
mod usage;
mod wording;

use std::ops::Range;

pub(crate) use rewrite::rewrite;
pub(crate) use usage::warning;
pub(super) use usage::{GridUse, compared_board};

use super::cursor::Cursor;
use super::grammar::Rule;
use crate::board::{Board, MAX_SIDE, one_line_grid};
use crate::language::diagnostic::Span;
use error::{GridError, Reading};
use piece::Piece;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Tiles,
    Keys,
}

/// A grid whose pieces have been read, but not yet checked.
struct Grid {
    span: Span,
    holds: Holds,
    pieces: Vec<Piece>,
    /// Where the text before the grid ends: after `init`, say, or at the start of a line.
    lead_end: usize,
    /// Where rows go on after blank lines or comments, outside brackets.
    gaps: Vec<usize>,
    ending: Ending,
}

enum Ending {
    Complete,
    /// A bracket is still open at the end of the text, or at this start of another statement.
    Unclosed(Option<Piece>),
}

/// The pieces of one row: at first with their separators, and in the end only its cells.
type Row = Vec<Piece>;

/// A grid that is part of no statement.
pub(super) struct Skipped {
    pub span: Span,
    /// The board that it would be after `init`, unless it has a mistake.
    pub board: Option<Board>,
}

/// Passes over the rows that start on the cursor's line, or over the brackets at the cursor.
pub(super) fn skip(cursor: &mut Cursor, before_read: &mut dyn FnMut()) -> Option<Skipped> {
    if cursor.here().indent().is_some() && !line_kind::starts_grid(cursor) {
        return None;
    }
    let grid = scan::grid(cursor, Holds::Tiles, before_read).ok()??;
    Some(Skipped { board: grid.board().ok(), span: grid.span })
}

impl Grid {
    /// The cells of each row.
    fn rows(&self) -> Result<Vec<Row>, GridError> {
        let lines = self.lines()?;
        self.reject_title(&lines)?;
        let rows = self.without_short_rule(self.cells(&lines)?)?;
        self.reject_headers(&rows)?;
        self.reject_unspaced_rows(&rows)?;
        self.reject_second_grid(&lines, &rows)?;
        Ok(rows)
    }

    /// The number of columns, if the rows make a rectangle within the limits.
    fn columns(&self, rows: &[Row]) -> Result<usize, GridError> {
        let first =
            rows.first().ok_or_else(|| GridError::NoCells(self.span.clone(), self.holds))?;
        if let Some(other) = rows.iter().find(|row| row.len() != first.len()) {
            let [row, first] = [other, first].map(|row| (self.row_span(row), row.len()));
            return Err(GridError::Ragged { row, first, holds: self.holds });
        }
        if let Some(row) = rows.get(MAX_SIDE) {
            return Err(GridError::TooMany(self.row_span(row), "rows"));
        }
        if let Some(&cell) = first.get(MAX_SIDE) {
            return Err(GridError::TooMany(self.span_of(cell), "columns"));
        }
        let is_flat_square = rows.len() == 1 && first.len() == 16 && !self.has_inner_brackets();
        Ok(if is_flat_square { 4 } else { first.len() })
    }

    /// These rows as what the grid may mean.
    fn reading(&self, title: &'static str, rows: &[Row]) -> Reading {
        let plain = |&cell: &Piece| match (self.text(cell), self.holds) {
            ("", Holds::Tiles) => "0".to_owned(),
            ("", Holds::Keys) => ".".to_owned(),
            (text, _) => self.undecorated_tile(cell).unwrap_or(text.to_owned()),
        };
        let cells: Vec<_> = rows.iter().flatten().map(plain).collect();
        let grid =
            (!cells.is_empty() && is_rectangle(rows)).then(|| one_line_grid(rows[0].len(), &cells));
        Reading { title, grid, is_certain: false }
    }

    fn has(&self, rule: Rule) -> bool {
        self.pieces.iter().any(|piece| piece.is(rule))
    }

    fn has_inner_brackets(&self) -> bool {
        let openers = self.pieces.iter().filter(|piece| piece.is(Rule::open));
        let mut openers = openers.map(|&piece| self.text(piece));
        match (openers.next(), openers.next()) {
            (Some(outer), Some(inner)) if lines::only_surrounds(outer, inner) => {
                openers.next().is_some()
            }
            (_, second) => second.is_some(),
        }
    }

    /// Whether it is all on the line of its statement.
    fn is_inline(&self) -> bool {
        let lead = self.span_at(self.lead_end..self.span.range.end);
        lead.indent().is_none() && !lead.as_str().contains('\n')
    }

    fn text(&self, piece: Piece) -> &str {
        piece.text(&self.span.chunk)
    }

    fn span_at(&self, range: Range<usize>) -> Span {
        self.span.with_range(range)
    }

    fn span_of(&self, piece: Piece) -> Span {
        self.span_at(piece.start..piece.end)
    }

    fn row_span(&self, row: &[Piece]) -> Span {
        self.span_at(row[0].start..row[row.len() - 1].end)
    }
}

fn is_rectangle(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.len() == rows[0].len())
}

fn is_square(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.len() == rows.len())
}
