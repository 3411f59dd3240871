//! The size of a board.

use std::fmt;

use crate::board::{Board, MAX_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn of(board: &Board) -> Self {
        Self {
            rows: board.rows(),
            columns: board.columns(),
        }
    }

    pub fn row(columns: usize) -> Self {
        Self { rows: 1, columns }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// `3x5`, or `4` for a square.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
        match (rows.parse(), columns.parse()) {
            (Ok(rows @ 1..=MAX_SIDE), Ok(columns @ 2..=MAX_SIDE)) => Ok(Self { rows, columns }),
            _ => Err(format!(
                "write rows and columns as in `4x4`, from 1x2 to {MAX_SIDE}x{MAX_SIDE}"
            )),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
