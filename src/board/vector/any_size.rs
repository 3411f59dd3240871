//! Playing on a board of any size, and finding the four boards that follow it.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::grid::Grid;
use crate::board::{Board, Direction, Operation, Tile};

#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    start: &Board,
    operations: &[Operation],
) -> Option<(Board, u128)> {
    let mut bytes: Vec<_> = start.tiles.iter().map(|tile| tile.0).collect();
    let (mut grid, mut spare) = (&mut Grid::default(), &mut Grid::default());
    grid.load(&bytes, start.columns);
    // The grid stays transposed until a swipe needs it the other way.
    let mut is_transposed = false;
    // The potential of the tiles that came and went by other means than a merge.
    let (mut potential_added, mut potential_removed) = (start.potential(), 0);
    for &operation in operations {
        match operation {
            Operation::Swipe(direction) => {
                if is_transposed != direction.is_horizontal() {
                    spare.transpose_from(simd, grid);
                    mem::swap(&mut grid, &mut spare);
                    is_transposed = !is_transposed;
                }
                let is_down = matches!(direction, Direction::Right | Direction::Down);
                if grid.swipe(simd, is_down) > Tile::MAX.0 {
                    return None;
                }
            }
            Operation::Put(cell, tile) => {
                start.get(cell)?;
                let (row, column) = (cell.row() - 1, cell.column() - 1);
                let (row, column) = if is_transposed {
                    (column, row)
                } else {
                    (row, column)
                };
                potential_removed +=
                    Tile(mem::replace(grid.cell_mut(row, column), tile.0)).potential();
                potential_added += tile.potential();
            }
        }
    }
    if is_transposed {
        spare.transpose_from(simd, grid);
        grid = spare;
    }
    bytes.clear();
    grid.store(&mut bytes);
    let board = Board::new(start.columns, bytes.into_iter().map(Tile).collect());
    let score = board.potential() + potential_removed - potential_added;
    Some((board, score))
}

/// Room in which to work out the four swipes of a board.
#[derive(Default)]
pub(in crate::board) struct Successors {
    grids: [Grid; 4],
    bytes: Vec<u8>,
}

impl Successors {
    /// The tiles' bytes after `L`, `R`, `U` and `D`. A merge may give one above [`Tile::MAX`].
    pub fn of(&mut self, bytes: &[u8], columns: usize) -> impl Iterator<Item = &[u8]> + use<'_> {
        dispatch!(Level::new(), simd => self.swipe(simd, bytes, columns));
        self.bytes.chunks(bytes.len())
    }

    #[inline(always)]
    fn swipe<S: Simd>(&mut self, simd: S, bytes: &[u8], columns: usize) {
        let [board, transposed, swiped, turned_back] = &mut self.grids;
        self.bytes.clear();
        board.load(bytes, columns);
        transposed.transpose_from(simd, board);
        for is_right in [false, true] {
            swiped.copy_from(transposed, false);
            swiped.swipe(simd, is_right);
            turned_back.transpose_from(simd, swiped);
            turned_back.store(&mut self.bytes);
        }
        for is_down in [false, true] {
            swiped.copy_from(board, false);
            swiped.swipe(simd, is_down);
            swiped.store(&mut self.bytes);
        }
    }
}
