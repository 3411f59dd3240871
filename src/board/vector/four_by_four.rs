//! A 4x4 board: all sixteen tiles in one vector register, and no branch on a swipe's direction.
//!
//! The lanes hold the cells in reading order. A *shuffle* (`swizzle_dyn`) rearranges them by a table
//! that names, for each lane of the result, the lane to take it from.

use std::array;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use super::score::ScoreKeeper;
use crate::board::{Board, Operation, Tile};

/// For `L`, `R`, `U` and `D`, the shuffle that turns that swipe into one to the left. Each is a
/// reflection, so the same shuffle turns the board back.
const REFLECTIONS: [[u8; 16]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
    [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    [15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0],
];
/// Each lane's own index.
const LANES: [u8; 16] = REFLECTIONS[0];

#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    start: &Board,
    operations: &[Operation],
) -> Option<(Board, u128)> {
    let bytes: [u8; 16] = array::from_fn(|lane| start.tiles[lane].0);
    let mut tiles = u8x16::from_slice(simd, &bytes);
    let shuffles = RowShuffles::new(simd);
    let mut score = ScoreKeeper::new(start);
    // The largest byte that each lane has held, so that one test at the end finds any overflow.
    let mut largest = tiles;

    for &operation in operations {
        match operation {
            Operation::Swipe(direction) => {
                let reflection = u8x16::from_slice(simd, &REFLECTIONS[direction as usize]);
                let slid = shuffles.close_gaps(tiles.swizzle_dyn(reflection));
                tiles = shuffles.merge(slid).swizzle_dyn(reflection);
                largest = largest.max(tiles);
            }
            Operation::Put(cell, tile) => {
                // A coordinate of 0 wraps around, and the `|` is below 4 only if both are. So one
                // comparison finds a cell off any edge.
                let row = cell.row().wrapping_sub(1);
                let column = cell.column().wrapping_sub(1);
                if row | column >= 4 {
                    return None;
                }
                let lane = row * 4 + column;
                score.note_put(Tile(tiles.as_slice()[lane]), tile);
                let is_target = u8x16::from_slice(simd, &LANES).simd_eq(LANES[lane]);
                tiles = is_target.select(u8x16::splat(simd, tile.0), tiles);
            }
        }
    }

    if largest.reduce_max() > Tile::MAX.0 {
        return None;
    }
    let board = Board::new(4, tiles.as_slice().iter().copied().map(Tile).collect());
    let gain = score.gain(&board);
    Some((board, gain))
}

/// Tables that act on all four rows alike. Each field has one for each column; the examples show
/// that of column 1, counted from 0, on the row `a b c d`.
struct RowShuffles<S: Simd> {
    /// Fills the row with its tile from the column: `b b b b`.
    broadcast: [u8x16<S>; 4],
    /// Takes the column out, and adds an empty cell on the right: `a c d 0`.
    without: [u8x16<S>; 4],
    /// No shuffle, but a 1 in the column: `0 1 0 0`.
    ones: [u8x16<S>; 4],
}

impl<S: Simd> RowShuffles<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        /// An index beyond the lanes, for which `swizzle_dyn_precise` gives 0.
        const NO_LANE: u8 = 0x80;
        let broadcast = tables(|lane, column| lane / 4 * 4 + column);
        let without = tables(|lane, column| match lane % 4 {
            3 => NO_LANE,
            place if place >= column => lane + 1,
            _ => lane,
        });
        let ones = tables(|lane, column| u8::from(lane % 4 == column));
        Self {
            // The compiler would turn each of these into two slower shuffles, if it could see them.
            broadcast: load(simd, black_box(broadcast)),
            without: load(simd, without),
            ones: load(simd, ones),
        }
    }

    /// Slides the rows to the left. The rightmost gap is closed first, so that the others stay where
    /// they were found: `0 a 0 b` becomes `0 a b 0` and then `a b 0 0`.
    #[inline(always)]
    fn close_gaps(&self, tiles: u8x16<S>) -> u8x16<S> {
        let mut closed = tiles;
        for column in [2, 1, 0] {
            let is_gap = tiles.swizzle_dyn(self.broadcast[column]).simd_eq(0);
            closed = is_gap.select(closed.swizzle_dyn_precise(self.without[column]), closed);
        }
        closed
    }

    /// Merges the pairs in rows that have no gaps. Two empty cells count as a pair, harmlessly.
    ///
    /// The leftmost pair wins. A pair on the left leaves room for one on the right, as in `a a b b`,
    /// and a pair in the middle leaves room for no other.
    #[inline(always)]
    fn merge(&self, tiles: u8x16<S>) -> u8x16<S> {
        let right = self.is_pair(tiles, 2).select(self.merged(tiles, 2), tiles);
        let middle_or_right = self.is_pair(tiles, 1).select(self.merged(tiles, 1), right);
        let left_and_right = self.merged(right, 0);
        self.is_pair(tiles, 0)
            .select(left_and_right, middle_or_right)
    }

    /// All four lanes of each row in which the tile in `column` equals its right neighbour.
    #[inline(always)]
    fn is_pair(&self, tiles: u8x16<S>, column: usize) -> mask8x16<S> {
        let tile = tiles.swizzle_dyn(self.broadcast[column]);
        let neighbour = tiles.swizzle_dyn(self.broadcast[column + 1]);
        tile.simd_eq(neighbour)
    }

    /// Each row with the tile in `column` doubled, and its right neighbour gone.
    #[inline(always)]
    fn merged(&self, tiles: u8x16<S>, column: usize) -> u8x16<S> {
        // This is 1 for a tile in the column, but 0 for an empty cell, which must stay empty.
        let increment = tiles.min(self.ones[column]);
        tiles.swizzle_dyn_precise(self.without[column + 1]) + increment
    }
}

/// A table for each of the four columns, with `entry(lane, column)` in each lane.
#[inline(always)]
fn tables(entry: impl Fn(u8, u8) -> u8) -> [[u8; 16]; 4] {
    [0, 1, 2, 3].map(|column| LANES.map(|lane| entry(lane, column)))
}

#[inline(always)]
fn load<S: Simd>(simd: S, tables: [[u8; 16]; 4]) -> [u8x16<S>; 4] {
    tables.map(|table| u8x16::from_slice(simd, &table))
}
