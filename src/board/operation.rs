//! What can be done to a board: a swipe or a `P`.

use std::fmt;

use super::Tile;

/// The maximum number of rows, and of columns, in a board or a keypad layout.
pub(crate) const MAX_SIDE: usize = 64;

/// The edge that a swipe moves the tiles toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `L`, toward the first column.
    Left,
    /// `R`, toward the last column.
    Right,
    /// `U`, toward the first row.
    Up,
    /// `D`, toward the last row.
    Down,
}

impl Direction {
    /// The four directions, in the order that a search tries them.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(crate) const fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// The direction of `L`, `R`, `U` or `D`, in either case.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        // This is a table because the processor would mispredict a `match` on most letters of `LRDULU`.
        const BY_LETTER: [Option<Direction>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < Direction::ALL.len() {
                let direction = Direction::ALL[index];
                table[direction.letter() as usize] = Some(direction);
                table[direction.letter().to_ascii_lowercase() as usize] = Some(direction);
                index += 1;
            }
            table
        };
        BY_LETTER[usize::from(letter)]
    }
}

/// A row and a column as a script writes them: counted from 1, and perhaps off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// A coordinate above 255 becomes 255, which is off every board too.
    pub fn new(row: usize, column: usize) -> Self {
        Self {
            row: row.try_into().unwrap_or(u8::MAX),
            column: column.try_into().unwrap_or(u8::MAX),
        }
    }

    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn column(self) -> usize {
        self.column.into()
    }
}

/// A swipe or a `P`. It is aligned so that it is copied as one 32-bit word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub(crate) enum Operation {
    Swipe(Direction),
    /// `P`, which sets a cell.
    Put(Cell, Tile),
}

impl Operation {
    #[cfg(feature = "cli")]
    pub fn is_swipe(self) -> bool {
        matches!(self, Self::Swipe(_))
    }

    pub fn is_put(self) -> bool {
        matches!(self, Self::Put(..))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Swipe(direction) => write!(f, "{}", direction.letter()),
            Self::Put(cell, tile) => write!(f, "P {} {} {tile}", cell.row, cell.column),
        }
    }
}
