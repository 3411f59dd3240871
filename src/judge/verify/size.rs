//! The size of a game's board.

use std::fmt;

use crate::board::{Board, MAX_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BoardSize {
    pub rows: usize,
    pub columns: usize,
}

impl BoardSize {
    pub fn of(board: &Board) -> Self {
        Self {
            rows: board.rows(),
            columns: board.columns(),
        }
    }

    /// Reads `3x5`, or `4` for a square.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
        match (rows.parse(), columns.parse()) {
            (Ok(rows @ 1..=MAX_SIDE), Ok(columns @ 2..=MAX_SIDE)) => Ok(Self { rows, columns }),
            _ => Err(format!(
                "write rows and columns as in `4x4`, from 1x2 to {MAX_SIDE}x{MAX_SIDE}"
            )),
        }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub fn is_square(self) -> bool {
        self.rows == self.columns
    }

    /// Whether it has fewer cells than 3x3. Any few numbers may look like such a board by chance.
    pub fn is_tiny(self) -> bool {
        self.cells() < 9
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
