//! The sizes that a format's boards may have.

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::{Board, MAX_SIDE};

/// The side of the board in the real game.
const USUAL_SIDE: usize = 4;

/// A set of board sizes, as `--size` gives it. One size of the set is a pair `(rows, columns)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
    /// Whether every board is square. The two ranges are then equal.
    pub is_square: bool,
}

impl Size {
    /// Only the size of this board.
    pub fn of(board: &Board) -> Self {
        Self::rectangles(
            board.rows()..=board.rows(),
            board.columns()..=board.columns(),
        )
    }

    /// Every size that a board can have.
    pub fn any() -> Self {
        Self::rectangles(1..=MAX_SIDE, 1..=MAX_SIDE)
    }

    pub fn rectangles(rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Self {
        Self {
            is_square: rows == columns && rows.start() == rows.end(),
            rows,
            columns,
        }
    }

    pub fn squares(sides: RangeInclusive<usize>) -> Self {
        Self {
            rows: sides.clone(),
            columns: sides,
            is_square: true,
        }
    }

    pub fn contains(&self, (rows, columns): (usize, usize)) -> bool {
        self.rows.contains(&rows)
            && self.columns.contains(&columns)
            && (rows == columns || !self.is_square)
    }

    /// Whether there is more than one size.
    pub fn varies(&self) -> bool {
        self.rows.start() < self.rows.end() || self.columns.start() < self.columns.end()
    }

    /// Each size, from the one with the fewest cells.
    pub fn all(&self) -> Vec<(usize, usize)> {
        let mut sizes = Vec::new();
        for rows in self.rows.clone() {
            for columns in self.columns.clone() {
                if self.contains((rows, columns)) {
                    sizes.push((rows, columns));
                }
            }
        }
        sizes.sort_by_key(|(rows, columns)| rows * columns);
        sizes
    }

    pub fn largest(&self) -> (usize, usize) {
        (*self.rows.end(), *self.columns.end())
    }

    /// The size that is nearest to 4x4.
    pub fn usual(&self) -> (usize, usize) {
        (
            USUAL_SIDE.clamp(*self.rows.start(), *self.rows.end()),
            USUAL_SIDE.clamp(*self.columns.start(), *self.columns.end()),
        )
    }
}

/// The value of `--size`, such as `4x4`, `1..20` or `1x1..8`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_sides(f, &self.rows)?;
        if self.is_square && self.varies() {
            return Ok(());
        }
        f.write_str("x")?;
        write_sides(f, &self.columns)
    }
}

fn write_sides(f: &mut fmt::Formatter<'_>, sides: &RangeInclusive<usize>) -> fmt::Result {
    if sides.start() == sides.end() {
        write!(f, "{}", sides.start())
    } else {
        write!(f, "{}..{}", sides.start(), sides.end())
    }
}
