//! A 4x4 board: all sixteen tiles in one vector register, and no branch on a swipe's direction.

use std::array;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use crate::board::{Board, Operation, Tile};

/// For `L`, `R`, `U` and `D`, the shuffle that makes it a swipe to the left. Each undoes itself.
const TURNS: [[u8; 16]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
    [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    [15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0],
];
const LANES: [u8; 16] = TURNS[0];

#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    start: &Board,
    operations: &[Operation],
) -> Option<(Board, u128)> {
    let bytes: [u8; 16] = array::from_fn(|lane| start.tiles[lane].0);
    let mut tiles = u8x16::from_slice(simd, &bytes);
    let rows = Rows::new(simd);
    let mut largest = tiles;
    // The potential of the tiles that came and went by other means than a merge.
    let (mut potential_added, mut potential_removed) = (start.potential(), 0);

    for &operation in operations {
        match operation {
            Operation::Swipe(direction) => {
                let turn = u8x16::from_slice(simd, &TURNS[direction as usize]);
                tiles = rows
                    .merge(rows.close_gaps(tiles.swizzle_dyn(turn)))
                    .swizzle_dyn(turn);
                largest = largest.max(tiles);
            }
            Operation::Put(cell, tile) => {
                let (row, column) = (cell.row().wrapping_sub(1), cell.column().wrapping_sub(1));
                if row | column >= 4 {
                    return None;
                }
                let lane = row * 4 + column;
                potential_removed += Tile(tiles.as_slice()[lane]).potential();
                potential_added += tile.potential();
                let is_target = u8x16::from_slice(simd, &LANES).simd_eq(LANES[lane]);
                tiles = is_target.select(u8x16::splat(simd, tile.0), tiles);
            }
        }
    }

    if largest.reduce_max() > Tile::MAX.0 {
        return None;
    }
    let board = Board::new(4, tiles.as_slice().iter().copied().map(Tile).collect());
    let score = board.potential() + potential_removed - potential_added;
    Some((board, score))
}

/// The shuffles that act on all four rows alike, by column.
struct Rows<S: Simd> {
    /// Fills each row with its tile from that column.
    spread: [u8x16<S>; 4],
    /// Takes that column out, and adds an empty cell on the right.
    without: [u8x16<S>; 4],
    /// 1 in that column, and 0 in the others.
    ones: [u8x16<S>; 4],
}

impl<S: Simd> Rows<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        const NOTHING: u8 = 0x80;
        let by_column = |byte: fn(u8, u8) -> u8| {
            [0, 1, 2, 3].map(|column| LANES.map(|lane| byte(lane, column)))
        };
        let load = |table: [[u8; 16]; 4]| table.map(|lanes| u8x16::from_slice(simd, &lanes));
        Self {
            // The compiler would turn each of these into two slower shuffles, if it could see them.
            spread: load(black_box(by_column(|lane, column| lane / 4 * 4 + column))),
            without: load(by_column(|lane, column| {
                if lane % 4 == 3 {
                    NOTHING
                } else {
                    lane + u8::from(lane % 4 >= column)
                }
            })),
            ones: load(by_column(|lane, column| u8::from(lane % 4 == column))),
        }
    }

    /// Slides the rows to the left. The rightmost gap goes first, so the others stay in place.
    #[inline(always)]
    fn close_gaps(&self, tiles: u8x16<S>) -> u8x16<S> {
        let mut closed = tiles;
        for column in [2, 1, 0] {
            let is_gap = tiles.swizzle_dyn(self.spread[column]).simd_eq(0);
            closed = is_gap.select(closed.swizzle_dyn_precise(self.without[column]), closed);
        }
        closed
    }

    /// Merges the pairs in rows that have no gaps. Two empty cells count as a pair, harmlessly.
    #[inline(always)]
    fn merge(&self, tiles: u8x16<S>) -> u8x16<S> {
        let right = self.is_pair(tiles, 2).select(self.merged(tiles, 2), tiles);
        let middle = self.is_pair(tiles, 1).select(self.merged(tiles, 1), right);
        self.is_pair(tiles, 0).select(self.merged(right, 0), middle)
    }

    #[inline(always)]
    fn is_pair(&self, tiles: u8x16<S>, column: usize) -> mask8x16<S> {
        tiles
            .swizzle_dyn(self.spread[column])
            .simd_eq(tiles.swizzle_dyn(self.spread[column + 1]))
    }

    /// Each row with the tile in `column` doubled, and its right neighbour gone.
    #[inline(always)]
    fn merged(&self, tiles: u8x16<S>, column: usize) -> u8x16<S> {
        tiles.swizzle_dyn_precise(self.without[column + 1]) + tiles.min(self.ones[column])
    }
}
