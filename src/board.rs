//! The 2048 board: tiles, swipes and score.

mod error;
mod game;
mod notation;
mod operation;
pub(crate) mod search;
mod tile;
mod vector;

use std::fmt;

pub use error::BoardError;
pub(crate) use game::{Game, OperationError};
pub(crate) use notation::one_line_grid;
pub use operation::Direction;
pub(crate) use operation::{Cell, MAX_SIDE, Operation};
pub(crate) use tile::Tile;

/// A rectangle of tiles.
///
/// It displays as its rows, with one space between cells and `0` for an empty one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    tiles: Vec<Tile>,
}

impl Board {
    /// A board with these rows of values, in which 0 is an empty cell.
    ///
    /// ```
    /// use ops::{Board, BoardError};
    ///
    /// let board = Board::from_rows(&[[2, 0, 2], [0, 4, 0]])?;
    /// assert_eq!((board.rows(), board.columns(), board.sum()), (2, 3, 8));
    ///
    /// let error = Board::from_rows(&[vec![2, 4], vec![8]]).unwrap_err();
    /// assert_eq!(error, BoardError::RaggedRow { row: 2 });
    /// # Ok::<(), BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rows are not a rectangle from 1x1 to 64x64, or a value is not a tile.
    pub fn from_rows(rows: &[impl AsRef<[u64]>]) -> Result<Self, BoardError> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        if !(1..=MAX_SIDE).contains(&columns) || rows.len() > MAX_SIDE {
            return Err(BoardError::BadSize);
        }
        let mut tiles = Vec::with_capacity(rows.len() * columns);
        for (row, values) in (1..).zip(rows) {
            if values.as_ref().len() != columns {
                return Err(BoardError::RaggedRow { row });
            }
            for (column, &value) in (1..).zip(values.as_ref()) {
                tiles.push(Tile::new(value).ok_or(BoardError::BadTile { row, column, value })?);
            }
        }
        Ok(Self::new(columns, tiles))
    }

    /// Slides and merges the tiles, and gives what the merges score. No new tile appears.
    ///
    /// ```
    /// use ops::{Board, Direction};
    ///
    /// let mut board = Board::from_rows(&[[2, 2, 2, 0], [2, 2, 4, 0]])?;
    /// assert_eq!(board.swipe(Direction::Right)?, 8);
    /// assert_eq!(board.to_string(), "0 0 2 4\n0 0 4 4");
    /// # Ok::<(), ops::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BoardError::TileOverflow`], which leaves the board as it was.
    pub fn swipe(&mut self, direction: Direction) -> Result<u128, BoardError> {
        if self.tiles.contains(&Tile::MAX) && self.merges(direction).contains(&Tile::MAX) {
            return Err(BoardError::TileOverflow);
        }
        let mut score = 0;
        self.change_lines(direction, |line| {
            slide(line, |tile| score += 2 * u128::from(tile.value()));
        });
        Ok(score)
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    /// The number of columns.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The value in a cell (0 if it is empty), or `None` off the board. Both count from 1.
    #[must_use]
    pub fn cell(&self, row: usize, column: usize) -> Option<u64> {
        self.get(Cell::new(row, column)).map(Tile::value)
    }

    /// The sum of the tiles.
    #[must_use]
    pub fn sum(&self) -> u128 {
        self.tiles.iter().map(|tile| u128::from(tile.value())).sum()
    }

    /// The largest tile, or 0 on an empty board.
    #[must_use]
    pub fn max(&self) -> u64 {
        self.tiles.iter().max().map_or(0, |tile| tile.value())
    }

    pub(crate) fn new(columns: usize, tiles: Vec<Tile>) -> Self {
        assert!(!tiles.is_empty() && tiles.len().is_multiple_of(columns));
        Self { columns, tiles }
    }

    pub(crate) fn empty(rows: usize, columns: usize) -> Self {
        Self::new(columns, vec![Tile::EMPTY; rows * columns])
    }

    /// The board with these rows or columns, each from the edge that `direction` points to. The cells
    /// that they leave out are empty.
    #[cfg(feature = "cli")]
    pub(crate) fn from_lines(
        (rows, columns): (usize, usize),
        direction: Direction,
        lines: &[Vec<Tile>],
    ) -> Self {
        let mut board = Self::empty(rows, columns);
        let mut lines = lines.iter();
        board.change_lines(direction, |cells| {
            if let Some(line) = lines.next() {
                cells[..line.len()].copy_from_slice(line);
            }
        });
        board
    }

    /// The board that a script starts with.
    pub(crate) fn puzzle() -> Self {
        let values = [[0, 0, 2, 4], [0, 0, 4, 8], [0, 2, 16, 32], [0, 2, 2, 16]];
        Self::new(
            4,
            values.into_iter().flatten().filter_map(Tile::new).collect(),
        )
    }

    /// The rows and columns as a script writes them, such as `4x4`.
    pub(crate) fn size_label(&self) -> String {
        format!("{}x{}", self.rows(), self.columns)
    }

    pub(crate) fn tile_rows(&self) -> impl Iterator<Item = &[Tile]> + Clone {
        self.tiles.chunks(self.columns)
    }

    /// Every cell with its tile, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let cell = |index| Cell::new(index / self.columns + 1, index % self.columns + 1);
        (0..).map(cell).zip(self.tiles.iter().copied())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    /// The number of cells that are not empty.
    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.iter().filter(|tile| !tile.is_empty()).count()
    }

    /// The total of [`Tile::potential`].
    pub(crate) fn potential(&self) -> u128 {
        self.tiles.iter().map(|tile| tile.potential()).sum()
    }

    /// Whether a swipe would change the board.
    pub(crate) fn can_move(&self, direction: Direction) -> bool {
        let mut after = self.clone();
        after.change_lines(direction, |line| slide(line, |_| {}));
        after != *self
    }

    /// One tile of each pair that a swipe would merge.
    pub(crate) fn merges(&self, direction: Direction) -> Vec<Tile> {
        let mut board = self.clone();
        let mut merges = Vec::new();
        board.change_lines(direction, |line| slide(line, |tile| merges.push(tile)));
        merges
    }

    /// How many of the four swipes would change the board.
    pub(crate) fn move_count(&self) -> usize {
        Direction::ALL
            .into_iter()
            .filter(|&direction| self.can_move(direction))
            .count()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn empty_cells(&self) -> Vec<Cell> {
        self.cells()
            .filter(|(_, tile)| tile.is_empty())
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The cells that hold something else in `other`, or that `other` lacks.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Cell> {
        let differing = self
            .cells()
            .filter(|&(cell, tile)| other.get(cell) != Some(tile));
        differing.map(|(cell, _)| cell).collect()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn mapped(&self, change: impl Fn(Tile) -> Tile) -> Self {
        Self::new(
            self.columns,
            self.tiles.iter().copied().map(change).collect(),
        )
    }

    /// The board with its columns as rows.
    #[cfg(feature = "cli")]
    pub(crate) fn transposed(&self) -> Self {
        let mut tiles = Vec::with_capacity(self.tiles.len());
        for column in 0..self.columns {
            tiles.extend(self.tile_rows().map(|row| row[column]));
        }
        Self::new(self.rows(), tiles)
    }

    /// The board with left and right exchanged.
    #[cfg(feature = "cli")]
    pub(crate) fn mirrored(&self) -> Self {
        let mut board = self.clone();
        board.change_lines(Direction::Left, <[Tile]>::reverse);
        board
    }

    /// The board after a quarter turn clockwise.
    #[cfg(feature = "cli")]
    pub(crate) fn rotated(&self) -> Self {
        self.transposed().mirrored()
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<Tile> {
        self.index(cell).map(|index| self.tiles[index])
    }

    pub(crate) fn get_mut(&mut self, cell: Cell) -> Option<&mut Tile> {
        self.index(cell).map(|index| &mut self.tiles[index])
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let row = cell.row().checked_sub(1)?;
        let column = cell.column().checked_sub(1)?;
        let index = row * self.columns + column;
        if column < self.columns && index < self.tiles.len() {
            Some(index)
        } else {
            None
        }
    }

    /// Lets `change` rewrite each row or column, ordered from the edge that `direction` points to.
    pub(crate) fn change_lines(
        &mut self,
        direction: Direction,
        mut change: impl FnMut(&mut [Tile]),
    ) {
        let mut change_from_edge = |line: &mut [Tile]| match direction {
            Direction::Left | Direction::Up => change(line),
            Direction::Right | Direction::Down => {
                line.reverse();
                change(line);
                line.reverse();
            }
        };
        if direction.is_horizontal() {
            self.tiles
                .chunks_mut(self.columns)
                .for_each(change_from_edge);
            return;
        }
        let line = &mut [Tile::EMPTY; MAX_SIDE][..self.rows()];
        for column in 0..self.columns {
            for (row, tile) in line.iter_mut().enumerate() {
                *tile = self.tiles[row * self.columns + column];
            }
            change_from_edge(line);
            for (row, tile) in line.iter().enumerate() {
                self.tiles[row * self.columns + column] = *tile;
            }
        }
    }
}

/// The rule of the game for one line: tiles slide toward its start, and equal neighbours merge once.
pub(crate) fn slide(line: &mut [Tile], mut on_merge: impl FnMut(Tile)) {
    // How many tiles lie at the start of the line already.
    let mut placed = 0;
    // The last of those, unless it came from a merge.
    let mut open_to_merge = Tile::EMPTY;
    for index in 0..line.len() {
        let tile = std::mem::replace(&mut line[index], Tile::EMPTY);
        if tile.is_empty() {
            continue;
        }
        if tile == open_to_merge {
            line[placed - 1] = tile.doubled();
            open_to_merge = Tile::EMPTY;
            on_merge(tile);
        } else {
            line[placed] = tile;
            open_to_merge = tile;
            placed += 1;
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            match (index, index % self.columns) {
                (0, _) => write!(f, "{tile}")?,
                (_, 0) => write!(f, "\n{tile}")?,
                _ => write!(f, " {tile}")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
