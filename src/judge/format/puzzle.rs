//! The puzzle that a format is about, and the boards that its inputs hold.

use std::ops::RangeInclusive;

use super::size::Size;
use crate::board::{Board, Tile};
use crate::keypad::Keypad;
use crate::language::syntax::{MAX_EXACT_LEVEL, MAX_WITH_MODULUS};

/// The most operations in one input.
pub(crate) const MAX_OPERATIONS: u64 = 10_000_000;

#[derive(Clone)]
pub(crate) enum Puzzle {
    Board(BoardFormat),
    Keypad {
        keypad: Keypad,
        modulus: Option<u64>,
    },
}

/// The boards and the operations of generated cases.
#[derive(Clone, Debug)]
pub(crate) struct BoardFormat {
    /// The board on which a case starts, if the input has no `{board}`. When the size varies, this
    /// is the empty board nearest to 4x4.
    pub start: Board,
    pub size: Size,
    pub style: Style,
    /// The largest tile in a generated input.
    pub max_tile: Tile,
    /// Whether a generated `{board}` may be empty.
    pub allows_empty: bool,
    /// The limits for reading an input, where the fields above are for generating one.
    pub accepted: AcceptedBoards,
}

/// The boards that an input of the user's own may hold. This is often more than is generated,
/// because a default such as the largest tile 1024 is no limit of the problem.
#[derive(Clone, Debug)]
pub(crate) struct AcceptedBoards {
    pub size: Size,
    /// The tiles of a start board or of a `P`. If `P` may empty a cell, they include 0.
    pub tiles: RangeInclusive<Tile>,
    /// Whether a `{board}` without a tile is accepted.
    pub may_be_empty: bool,
}

/// How the operations of a case are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// The other four styles in turn.
    Mixed,
    /// Any swipe, or a `P` onto any cell.
    Random,
    /// Legal play, with a new 2 or 4 after each swipe.
    Game,
    /// No `P`.
    Swipes,
    /// As `Random`, mixed with lines that show the known bugs.
    Tricky,
}

impl Puzzle {
    /// Every number of operations, or of keys in a sequence, that `ops` can answer.
    pub fn lengths(&self) -> RangeInclusive<u64> {
        match self {
            Self::Board(_) => 0..=MAX_OPERATIONS,
            Self::Keypad { modulus: None, .. } => 1..=MAX_EXACT_LEVEL,
            Self::Keypad { .. } => 1..=MAX_WITH_MODULUS,
        }
    }
}

impl BoardFormat {
    /// The tiles that a generated input may hold, from the smallest.
    pub fn tiles(&self) -> Vec<Tile> {
        let bits = self.min_tile().bits()..=self.max_tile.bits();
        bits.map(Tile::with_bits).collect()
    }

    /// Whether a generated input may hold this tile.
    pub fn could_place(&self, tile: Tile) -> bool {
        (self.min_tile()..=self.max_tile).contains(&tile)
    }

    pub fn min_tile(&self) -> Tile {
        Self::min_tile_for(self.max_tile)
    }

    /// The smallest tile is 2, unless the largest is 1.
    pub fn min_tile_for(max_tile: Tile) -> Tile {
        // 2 is `10` in binary, which is two bits long.
        let two = Tile::with_bits(2);
        two.min(max_tile)
    }

    /// The start board of the largest size.
    pub fn largest(&self) -> Board {
        self.start_of(self.size.largest())
    }

    /// The start board for one of the format's sizes.
    pub fn start_of(&self, size: (usize, usize)) -> Board {
        self.implied_start(size)
            .expect("a start board with tiles has only one size")
    }

    /// The rows and columns of the board in an input that gives only some of them. For example,
    /// `{rows}` alone is enough where boards are square.
    pub fn implied_size(&self, rows: Option<usize>, columns: Option<usize>) -> (usize, usize) {
        match (rows, columns) {
            (Some(side), None) | (None, Some(side)) if self.size.is_square => (side, side),
            _ => (
                rows.unwrap_or(self.start.rows()),
                columns.unwrap_or(self.start.columns()),
            ),
        }
    }

    /// The start board of this size, for an input that has no `{board}`. It is `None` if the
    /// format's start board has tiles and another size, since only an empty board can be resized.
    pub fn implied_start(&self, (rows, columns): (usize, usize)) -> Option<Board> {
        if rows == self.start.rows() && columns == self.start.columns() {
            Some(self.start.clone())
        } else if self.start.tile_count() == 0 {
            Some(Board::empty(rows, columns))
        } else {
            None
        }
    }
}

impl Style {
    pub const ALL: [Self; 5] = [
        Self::Mixed,
        Self::Random,
        Self::Game,
        Self::Swipes,
        Self::Tricky,
    ];

    /// The styles that `mixed` takes in turn.
    pub const MIXED: [Self; 4] = [Self::Tricky, Self::Random, Self::Game, Self::Swipes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Random => "random",
            Self::Game => "game",
            Self::Swipes => "swipes",
            Self::Tricky => "tricky",
        }
    }
}
