//! Rows and columns as a swipe sees them.
//!
//! A line runs from the edge that its tiles move toward, so all four directions look alike.

use crate::board::{Board, Direction, Tile, slide};
use crate::judge::stress::printed::{PrintedNumber, sum_of};

/// The probes hold every line of up to this many cells. A longer line has these spread over it.
pub(super) const PATTERN_LENGTH: usize = 4;
/// The bits of 8. The tiles 2, 4 and 8 show which cells are equal, and which are double another.
pub(super) const LARGEST_PATTERN_TILE: u32 = 4;

/// The lines of a board of some size, for one direction.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    direction: Direction,
    rows: usize,
    columns: usize,
}

impl Lines {
    pub fn of(board: &Board, direction: Direction) -> Self {
        Self {
            direction,
            rows: board.rows(),
            columns: board.columns(),
        }
    }

    pub fn count(self) -> usize {
        if self.direction.is_horizontal() {
            self.rows
        } else {
            self.columns
        }
    }

    pub fn length(self) -> usize {
        self.rows * self.columns / self.count()
    }

    /// A line of cells that are given in reading order.
    pub fn pick<T: Copy>(self, cells: &[T], index: usize) -> Vec<T> {
        self.places(index).map(|place| cells[place]).collect()
    }

    pub fn split(self, board: &Board) -> Vec<Vec<Tile>> {
        let tiles: Vec<_> = board.cells().map(|(_, tile)| tile).collect();
        (0..self.count())
            .map(|index| self.pick(&tiles, index))
            .collect()
    }

    /// The board with these lines. What they leave out is empty.
    pub fn join(self, lines: &[Vec<Tile>]) -> Board {
        let mut tiles = vec![Tile::EMPTY; self.rows * self.columns];
        for (index, line) in lines.iter().enumerate() {
            self.places(index)
                .zip(line)
                .for_each(|(place, &tile)| tiles[place] = tile);
        }
        Board::new(self.columns, tiles)
    }

    /// The board that is empty except for one line.
    pub fn alone(self, line: &[Tile], index: usize) -> Board {
        let mut lines = vec![Vec::new(); index];
        lines.push(line.to_vec());
        self.join(&lines)
    }

    /// A line as a person reads it: from the left, or from the top.
    pub fn in_reading_order(self, mut line: Vec<PrintedNumber>) -> Vec<PrintedNumber> {
        if matches!(self.direction, Direction::Right | Direction::Down) {
            line.reverse();
        }
        line
    }

    fn places(self, index: usize) -> impl Iterator<Item = usize> {
        let Self {
            direction,
            rows,
            columns,
        } = self;
        (0..self.length()).map(move |step| match direction {
            Direction::Left => index * columns + step,
            Direction::Right => index * columns + (columns - 1 - step),
            Direction::Up => step * columns + index,
            Direction::Down => (rows - 1 - step) * columns + index,
        })
    }
}

pub(super) fn values(line: &[Tile]) -> Vec<PrintedNumber> {
    line.iter().map(|tile| tile.value().into()).collect()
}

/// What a correct swipe makes of a line.
pub(super) fn swiped(line: &[Tile]) -> Vec<PrintedNumber> {
    let mut line = line.to_vec();
    slide(&mut line, drop);
    values(&line)
}

pub(super) fn is_empty(line: &[Tile]) -> bool {
    line.iter().all(|tile| tile.is_empty())
}

/// Orders lines from the simplest: few tiles, small ones, as long as a pattern, near the edge.
pub(super) fn complexity(line: &[Tile]) -> (usize, PrintedNumber, bool, usize, Vec<Tile>) {
    let places = || (0..line.len()).filter(|&place| !line[place].is_empty());
    (
        places().count(),
        sum_of(&values(line)),
        line.len() != PATTERN_LENGTH,
        places().sum(),
        line.to_vec(),
    )
}
