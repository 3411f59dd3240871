//! The boards and the operations that a format's inputs may hold.

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::{Board, Tile};

#[derive(Clone, Debug)]
pub(crate) struct BoardFormat {
    /// Only its size counts, if the input holds the start board. If the size varies, it is the
    /// empty board nearest to 4x4.
    pub start: Board,
    pub size: Size,
    pub style: Style,
    /// The largest tile in an input.
    pub max_tile: Tile,
    /// Whether the start board of an input may be empty.
    pub allows_empty: bool,
    /// Whether `size` was given. If not, it is a default for generating, and refuses no input.
    pub limits_size: bool,
    /// The same for `max_tile`.
    pub limits_tiles: bool,
}

/// It displays as the value of `--size`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
    /// Whether the two sides are always equal. Their ranges then are too.
    pub is_square: bool,
}

/// How the operations of a case are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Mixed,
    Random,
    Game,
    Swipes,
    Tricky,
}

impl BoardFormat {
    /// The tiles that an input may hold, from the smallest.
    pub fn tiles(&self) -> Vec<Tile> {
        let all = (1..=self.max_tile.bits()).map(Tile::with_bits);
        all.filter(|&tile| self.could_place(tile)).collect()
    }

    /// Whether an input may hold this tile.
    pub fn could_place(&self, tile: Tile) -> bool {
        (self.min_tile()..=self.max_tile).contains(&tile)
    }

    pub fn min_tile(&self) -> Tile {
        Tile::with_bits(2).min(self.max_tile)
    }

    /// The start board of each size, from the one with the fewest cells.
    pub fn starts(&self) -> Vec<Board> {
        self.size
            .all()
            .into_iter()
            .map(|size| self.start_of(size))
            .collect()
    }

    pub fn largest(&self) -> Board {
        self.start_of(self.size.largest())
    }

    /// The start board for one of the format's sizes.
    pub fn start_of(&self, size: (usize, usize)) -> Board {
        self.implied_start(size)
            .expect("a start board with tiles has only one size")
    }

    /// The size of the board in an input that gives these of its sides.
    pub fn implied_size(&self, rows: Option<usize>, columns: Option<usize>) -> (usize, usize) {
        let side = rows.or(columns).filter(|_| self.size.is_square);
        (
            rows.or(side).unwrap_or(self.start.rows()),
            columns.or(side).unwrap_or(self.start.columns()),
        )
    }

    /// The start board of an input that gives at most its size.
    pub fn implied_start(&self, (rows, columns): (usize, usize)) -> Option<Board> {
        if (rows, columns) == (self.start.rows(), self.start.columns()) {
            Some(self.start.clone())
        } else {
            (self.start.max() == 0).then(|| Board::empty(rows, columns))
        }
    }
}

impl Size {
    pub fn of(board: &Board) -> Self {
        Self::rectangles(
            board.rows()..=board.rows(),
            board.columns()..=board.columns(),
        )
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

    pub fn varies(&self) -> bool {
        self.rows.start() < self.rows.end() || self.columns.start() < self.columns.end()
    }

    /// The rows and the columns of each size, from the one with the fewest cells.
    pub fn all(&self) -> Vec<(usize, usize)> {
        let with_rows = |rows| self.columns.clone().map(move |columns| (rows, columns));
        let mut all: Vec<_> = self.rows.clone().flat_map(with_rows).collect();
        all.retain(|&size| self.contains(size));
        all.sort_by_key(|(rows, columns)| rows * columns);
        all
    }

    pub fn largest(&self) -> (usize, usize) {
        (*self.rows.end(), *self.columns.end())
    }

    /// The size that is nearest to 4x4.
    pub fn usual(&self) -> (usize, usize) {
        let nearest = |sides: &RangeInclusive<usize>| 4.clamp(*sides.start(), *sides.end());
        (nearest(&self.rows), nearest(&self.columns))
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
        ["mixed", "random", "game", "swipes", "tricky"][self as usize]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, columns] = [&self.rows, &self.columns].map(|sides| {
            let (least, most) = (sides.start(), sides.end());
            if least == most {
                most.to_string()
            } else {
                format!("{least}..{most}")
            }
        });
        if self.is_square && self.varies() {
            f.write_str(&rows)
        } else {
            write!(f, "{rows}x{columns}")
        }
    }
}
