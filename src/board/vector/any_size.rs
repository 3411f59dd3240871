//! Any board: every swipe is made a swipe up, in which a strip of columns moves at once and each of
//! its rows is one vector.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::board::{Board, Direction, Game, MAX_SIDE, Operation, Tile};

const STRIP: usize = 32;

/// The tiles' bytes, with empty cells around them.
#[repr(align(64))]
struct Grid {
    rows: [[u8; MAX_SIDE]; MAX_SIDE],
    height: usize,
    width: usize,
    /// It stays so until a swipe needs it the other way.
    is_transposed: bool,
}

#[inline(always)]
pub(super) fn play<S: Simd>(simd: S, game: &Game, operations: &[Operation]) -> Option<Game> {
    let (height, width) = (game.board.rows(), game.board.columns());
    let mut grid = Grid { rows: [[0; MAX_SIDE]; MAX_SIDE], height, width, is_transposed: false };
    for (row, tiles) in grid.rows.iter_mut().zip(game.board.tile_rows()) {
        row.iter_mut().zip(tiles).for_each(|(byte, tile)| *byte = tile.0);
    }
    let mut score = game.score;
    let mut strip = [u8x32::splat(simd, 0); MAX_SIDE];
    for &operation in operations {
        match operation {
            Operation::Swipe(direction) => score += grid.swipe(direction, &mut strip)?,
            Operation::Put(cell, tile) => {
                game.board.get(cell)?;
                let (row, column) = (cell.row() - 1, cell.column() - 1);
                let (row, column) = if grid.is_transposed { (column, row) } else { (row, column) };
                grid.rows[row][column] = tile.0;
            }
        }
    }
    grid.orient(false);
    let tiles = grid.rows[..height].iter().flat_map(|row| &row[..width]).copied().map(Tile);
    Some(Game { board: Board::new(width, tiles.collect()), score })
}

impl Grid {
    /// Gives what it scores, or `None` if a tile would be too large. `strip` is room to work in.
    #[inline(always)]
    fn swipe<S: Simd>(&mut self, direction: Direction, strip: &mut [u8x32<S>]) -> Option<u128> {
        self.orient(matches!(direction, Direction::Left | Direction::Right));
        let (strip, last) = (&mut strip[..self.height], self.height - 1);
        let is_reversed = matches!(direction, Direction::Right | Direction::Down);
        let row_at = |from_edge| if is_reversed { last - from_edge } else { from_edge };
        let mut score = 0;
        for first in (0..self.width).step_by(STRIP) {
            for (from_edge, row) in strip.iter_mut().enumerate() {
                *row = u8x32::from_slice(
                    row.simd,
                    &self.rows[row_at(from_edge)][first..first + STRIP],
                );
            }
            close_gaps(strip);
            let scored = merge(strip)?;
            if scored > 0 {
                close_gaps(strip);
            }
            score += scored;
            for (from_edge, row) in strip.iter().enumerate() {
                row.store_slice(&mut self.rows[row_at(from_edge)][first..first + STRIP]);
            }
        }
        Some(score)
    }

    fn orient(&mut self, is_transposed: bool) {
        if self.is_transposed == is_transposed {
            return;
        }
        for row in 1..self.height.max(self.width).min(MAX_SIDE) {
            let (above, [current, ..]) = self.rows.split_at_mut(row) else { break };
            above
                .iter_mut()
                .zip(current)
                .for_each(|(other, byte)| std::mem::swap(&mut other[row], byte));
        }
        (self.height, self.width, self.is_transposed) = (self.width, self.height, is_transposed);
    }
}

/// Slides every column up. The lowest gap goes first, so the others stay in place.
#[inline(always)]
fn close_gaps<S: Simd>(rows: &mut [u8x32<S>]) {
    for gap in (0..rows.len() - 1).rev() {
        let is_gap = rows[gap].simd_eq(0);
        let mut below = u8x32::splat(rows[gap].simd, 0);
        for row in rows[gap..].iter_mut().rev() {
            (*row, below) = (is_gap.select(below, *row), *row);
        }
    }
}

/// Merges the pairs in columns that have no gaps, and leaves a gap for each.
#[inline(always)]
fn merge<S: Simd>(rows: &mut [u8x32<S>]) -> Option<u128> {
    let mut score = 0;
    for lower in 1..rows.len() {
        let (above, below) = (rows[lower - 1], rows[lower]);
        let mut pairs = (above.simd_eq(below) & above.simd_ne(0)).to_bitmask();
        while pairs != 0 {
            let lane = pairs.trailing_zeros() as usize;
            let tile = Some(Tile(above[lane])).filter(|&tile| tile < Tile::MAX)?.doubled();
            (rows[lower - 1][lane], rows[lower][lane]) = (tile.0, 0);
            score += u128::from(tile.value());
            pairs &= pairs - 1;
        }
    }
    Some(score)
}
