//! Why a board cannot be built or swiped.

use std::error::Error;
use std::fmt;

use super::MAX_SIDE;

/// An error from [`Board::from_rows`](super::Board::from_rows) or
/// [`Board::swipe`](super::Board::swipe). Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows or no columns, or more than 64 of either.
    BadSize,
    /// A row is not as long as the first.
    RaggedRow {
        /// The first such row.
        row: usize,
    },
    /// A value is neither 0 nor a power of two.
    BadTile {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The value.
        value: u64,
    },
    /// The swipe would merge two tiles of 2^63.
    TileOverflow,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize => write!(f, "a board must have from 1 to {MAX_SIDE} rows and columns"),
            Self::RaggedRow { row } => write!(f, "row {row} is not as long as the first row"),
            Self::BadTile { row, column, value } => {
                write!(
                    f,
                    "{value} in row {row}, column {column} is neither 0 nor a power of two"
                )
            }
            Self::TileOverflow => write!(f, "this swipe would make a tile larger than 2^63"),
        }
    }
}

impl Error for BoardError {}
