//! One way to divide the text of a grid into rows of cells.

use std::ops::Range;

use super::assumption::Assumption;
use super::cell::Trust;
use super::text::{CellRange, GridText};

/// The cells of one row.
pub(super) type RowCells = Vec<CellRange>;

/// A division of a text into rows of cells. The rows may differ in length, and a cell may hold
/// anything.
#[derive(Clone)]
pub(super) struct GridReading {
    pub rows: Vec<RowCells>,
    /// What this reading assumes. It tells the readings apart when several are offered as fixes.
    pub assumption: Assumption,
    pub trust: Trust,
    /// Whether each row has brackets of its own.
    pub has_row_brackets: bool,
}

impl GridReading {
    pub fn cells(&self) -> impl Iterator<Item = &CellRange> {
        self.rows.iter().flatten()
    }

    /// The number of cells in each row, if it is the same in all and not zero.
    pub fn columns(&self) -> Option<usize> {
        let columns = self.rows.first()?.len();
        if columns == 0 || self.rows.iter().any(|row| row.len() != columns) {
            return None;
        }
        Some(columns)
    }

    pub fn has_blank_cell(&self) -> bool {
        self.cells().any(Range::is_empty)
    }

    pub fn is_blank_column(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row[column].is_empty())
    }

    /// Whether some empty cell is written out, as `0` or `.` is, and not left blank.
    pub fn spells_out_empty_cell(&self, text: &GridText) -> bool {
        self.cells()
            .any(|cell| !cell.is_empty() && text.holds.is_empty_cell(text.cell(cell)))
    }

    /// This reading cut down to a range of its columns. Unlike [`Self::guess`], it keeps its trust.
    pub fn with_columns(&self, assumption: Assumption, columns: Range<usize>) -> Self {
        Self {
            trust: self.trust,
            ..self.guess(assumption, self.column_range(columns))
        }
    }

    /// Other rows that the same text allows, but only as a guess.
    pub fn guess(&self, assumption: Assumption, rows: Vec<RowCells>) -> Self {
        Self {
            rows,
            assumption,
            trust: Trust::Possible,
            has_row_brackets: self.has_row_brackets,
        }
    }

    /// Its rows with only a range of their columns.
    pub fn column_range(&self, columns: Range<usize>) -> Vec<RowCells> {
        self.columns_where(|column| columns.contains(&column))
    }

    /// Its rows with only some of their columns.
    pub fn columns_where(&self, is_kept: impl Fn(usize) -> bool) -> Vec<RowCells> {
        let mut rows = Vec::new();
        for row in &self.rows {
            let kept = (0..row.len()).filter(|&column| is_kept(column));
            rows.push(kept.map(|column| row[column].clone()).collect());
        }
        rows
    }
}

/// The range from the start of a row's first cell to the end of its last.
pub(super) fn row_range(row: &[CellRange]) -> Range<usize> {
    row[0].start..row[row.len() - 1].end
}
