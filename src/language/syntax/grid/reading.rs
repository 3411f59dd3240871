//! One way to read the text of a grid as rows of cells.

use std::ops::Range;

use super::content::{Content, Holds, Trust};

/// The signs that the grammar's `bar` matches.
pub(super) const BARS: &str = "|¦│┃║┆┇┊┋╎╏";

/// What the forms are tried on.
#[derive(Clone)]
pub(super) struct GridText<'a> {
    /// The cells get their values from this.
    pub written: &'a str,
    /// The same with its comments blanked and its quoted cells made plain words, at the same offsets.
    pub plain: String,
    pub holds: Holds,
}

/// Where each cell of a row is written. A blank cell is an empty range.
pub(super) type Row = Vec<Range<usize>>;

#[derive(Clone)]
pub(super) struct Reading {
    pub rows: Vec<Row>,
    /// What it takes for granted, as in "a comma ends a row".
    pub assumption: &'static str,
    pub trust: Trust,
    /// Whether each row has brackets of its own.
    pub are_lists: bool,
}

impl GridText<'_> {
    pub fn content(&self, cell: &Range<usize>) -> Option<(Content, Trust)> {
        self.holds.content(&self.written[cell.clone()])
    }

    /// Whether some empty cell is spelled out.
    pub fn writes_empty_cell(&self, reading: &Reading) -> bool {
        let is_empty = |cell| matches!(self.content(cell), Some((Content::Empty, _)));
        reading
            .cells()
            .any(|cell| !cell.is_empty() && is_empty(cell))
    }
}

impl Reading {
    pub fn cells(&self) -> impl Iterator<Item = &Range<usize>> + Clone {
        self.rows.iter().flatten()
    }

    /// The number of cells in each row, if it is the same in all.
    pub fn columns(&self) -> Option<usize> {
        let columns = self.rows.first()?.len();
        (columns > 0 && self.rows.iter().all(|row| row.len() == columns)).then_some(columns)
    }

    /// Another reading that these cells allow, but that never runs by itself.
    pub fn alternative(&self, assumption: &'static str, rows: Vec<Row>) -> Self {
        Self {
            rows,
            assumption,
            trust: Trust::Possible,
            are_lists: self.are_lists,
        }
    }

    /// Its rows with only some of their columns.
    pub fn with_columns(&self, is_kept: impl Fn(usize) -> bool) -> Vec<Row> {
        let kept = |row: &Row| {
            (0..row.len())
                .filter(|&column| is_kept(column))
                .map(|column| row[column].clone())
                .collect()
        };
        self.rows.iter().map(kept).collect()
    }
}

pub(super) fn is_bar(sign: char) -> bool {
    BARS.contains(sign)
}

/// The cells that are written in a line, whatever separates them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |sign: char| sign.is_whitespace() || is_bar(sign) || ",;[](){}".contains(sign);
    line.split(separates).filter(|word| !word.is_empty())
}

/// Puts a one-byte sign in place of each byte of a range.
pub(super) fn overwrite(text: &mut String, range: Range<usize>, sign: &str) {
    text.replace_range(range.clone(), &sign.repeat(range.len()));
}
