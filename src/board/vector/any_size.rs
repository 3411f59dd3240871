//! Playing on a board of any size, and finding the four boards that follow it.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::score::ScoreKeeper;
use super::strips::{Edge, Strips};
use crate::board::{Board, Direction, Operation, Tile};

#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    start: &Board,
    operations: &[Operation],
) -> Option<(Board, u128)> {
    let mut bytes: Vec<_> = start.tiles.iter().map(|tile| tile.0).collect();
    // These are references so that exchanging them copies no cells.
    let mut strips = &mut Strips::default();
    let mut spare = &mut Strips::default();
    strips.load(&bytes, start.columns);
    // `L` and `R` need the board transposed, and it stays so until a swipe needs it the other way.
    let mut is_transposed = false;
    let mut score = ScoreKeeper::new(start);
    for &operation in operations {
        match operation {
            Operation::Swipe(direction) => {
                if is_transposed != direction.is_horizontal() {
                    spare.transpose_from(simd, strips);
                    mem::swap(&mut strips, &mut spare);
                    is_transposed = !is_transposed;
                }
                let edge = match direction {
                    Direction::Left | Direction::Up => Edge::Top,
                    Direction::Right | Direction::Down => Edge::Bottom,
                };
                if strips.swipe(simd, edge) > Tile::MAX.0 {
                    return None;
                }
            }
            Operation::Put(cell, tile) => {
                // This fails for a cell off the board.
                start.get(cell)?;
                let mut row = cell.row() - 1;
                let mut column = cell.column() - 1;
                if is_transposed {
                    mem::swap(&mut row, &mut column);
                }
                let replaced = mem::replace(strips.cell_mut(row, column), tile.0);
                score.note_put(Tile(replaced), tile);
            }
        }
    }
    if is_transposed {
        spare.transpose_from(simd, strips);
        strips = spare;
    }
    bytes.clear();
    strips.store(&mut bytes);
    let board = Board::new(start.columns, bytes.into_iter().map(Tile).collect());
    let gain = score.gain(&board);
    Some((board, gain))
}

/// Room in which to work out the four swipes of one board after another, without allocating.
#[derive(Default)]
pub(in crate::board) struct Successors {
    board: Strips,
    transposed: Strips,
    swiped: Strips,
    transposed_back: Strips,
    /// The four results, one after the other.
    bytes: Vec<u8>,
}

impl Successors {
    /// The tiles' bytes after `L`, `R`, `U` and `D`. A merge may give one above [`Tile::MAX`].
    pub fn of(&mut self, bytes: &[u8], columns: usize) -> impl Iterator<Item = &[u8]> + use<'_> {
        dispatch!(Level::new(), simd => self.swipe_each_way(simd, bytes, columns));
        self.bytes.chunks(bytes.len())
    }

    #[inline(always)]
    fn swipe_each_way<S: Simd>(&mut self, simd: S, bytes: &[u8], columns: usize) {
        self.bytes.clear();
        self.board.load(bytes, columns);
        self.transposed.transpose_from(simd, &self.board);
        // `L` and `R` are swipes along the columns of the transposed board.
        for edge in [Edge::Top, Edge::Bottom] {
            self.swiped.copy_from(&self.transposed, Edge::Top);
            self.swiped.swipe(simd, edge);
            self.transposed_back.transpose_from(simd, &self.swiped);
            self.transposed_back.store(&mut self.bytes);
        }
        // `U` and `D`.
        for edge in [Edge::Top, Edge::Bottom] {
            self.swiped.copy_from(&self.board, Edge::Top);
            self.swiped.swipe(simd, edge);
            self.swiped.store(&mut self.bytes);
        }
    }
}
