//! The fast path for 4x4 boards: all sixteen tiles in one vector register, and no branch on the
//! operation. Each operation is worked out both as a swipe and as a `P`, and one result is kept.

#![expect(clippy::inline_always, reason = "vector code must inherit its caller's CPU features")]

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16};

use super::{Board, Game, Operation, Tile};

/// For `L`, `R`, `U` and `D`, the shuffle that makes it a swipe to the left. Each undoes itself.
const TURNS: [[u8; 16]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
    [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    [15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0],
];
const LANES: [u8; 16] = TURNS[0];

/// `v * log2(v)` for each tile's byte. A merge raises the board's total of this by just what it
/// scores, so the swipe keeps no score.
static WORTH: [i128; 256] = {
    let mut worth = [0; 256];
    let mut exponent = 0;
    while exponent < Tile::MAX.0 {
        worth[exponent as usize + 1] = (exponent as i128) << exponent;
        exponent += 1;
    }
    worth
};

/// The game after the operations, or `None` if the board is not 4x4 or one of them fails.
pub(super) fn play(game: &Game, operations: &[Operation]) -> Option<Game> {
    play_at(Level::new(), game, operations)
}

pub(super) fn play_at(level: Level, game: &Game, operations: &[Operation]) -> Option<Game> {
    if (game.board.rows(), game.board.columns()) != (4, 4) {
        return None;
    }
    dispatch!(level, simd => play_with(simd, game, operations))
}

#[inline(always)]
fn play_with<S: Simd>(simd: S, game: &Game, operations: &[Operation]) -> Option<Game> {
    let start: [u8; 16] = array::from_fn(|lane| game.board.tiles[lane].0);
    let mut tiles = u8x16::from_slice(simd, &start);
    let mut largest = tiles;
    let mut coordinate_bits = 0;
    let mut worth_put = 0;

    for operation in operations {
        let is_put = operation.direction.is_none();
        let row = operation.cell.row().wrapping_sub(1);
        let column = operation.cell.column().wrapping_sub(1);
        coordinate_bits |= row | column;
        let lane = row % 4 * 4 + column % 4;
        let is_target = u8x16::from_slice(simd, &LANES).simd_eq(LANES[lane]);
        let placed = is_target.select(u8x16::splat(simd, operation.tile.0), tiles);
        let replaced = tiles.as_slice()[lane] * u8::from(is_put);
        worth_put += WORTH[usize::from(operation.tile.0)] - WORTH[usize::from(replaced)];

        let turn = operation.direction.map_or(0, |direction| direction as usize);
        let turn = u8x16::from_slice(simd, &TURNS[turn]);
        let swiped = merge(close_gaps(tiles.swizzle_dyn(turn))).swizzle_dyn(turn);

        tiles = mask8x16::splat(simd, is_put).select(placed, swiped);
        largest = largest.max(tiles);
    }

    if coordinate_bits >= 4 || largest.reduce_max() > Tile::MAX.0 {
        return None;
    }
    let worth = |tiles: &[u8]| tiles.iter().map(|&tile| WORTH[usize::from(tile)]).sum::<i128>();
    let scored = worth(tiles.as_slice()) - worth(&start) - worth_put;
    Some(Game {
        board: Board::new(4, tiles.as_slice().iter().copied().map(Tile).collect()),
        score: game.score + scored.unsigned_abs(),
    })
}

/// Slides the four rows to the left. The rightmost gap goes first, so the others stay in place.
#[inline(always)]
fn close_gaps<S: Simd>(rows: u8x16<S>) -> u8x16<S> {
    let mut closed = rows;
    for column in [2, 1, 0] {
        let is_gap = spread(rows, column).simd_eq(0);
        closed = is_gap.select(without(closed, column), closed);
    }
    closed
}

/// Merges the pairs in rows that have no gaps. Two empty cells count as a pair, harmlessly.
#[inline(always)]
fn merge<S: Simd>(rows: u8x16<S>) -> u8x16<S> {
    let right = is_pair(rows, 2).select(merged(rows, 2), rows);
    let middle = is_pair(rows, 1).select(merged(rows, 1), right);
    is_pair(rows, 0).select(merged(right, 0), middle)
}

#[inline(always)]
fn is_pair<S: Simd>(rows: u8x16<S>, column: u8) -> mask8x16<S> {
    spread(rows, column).simd_eq(spread(rows, column + 1))
}

/// Each row with the tile in `column` doubled, and its right neighbour gone.
#[inline(always)]
fn merged<S: Simd>(rows: u8x16<S>, column: u8) -> u8x16<S> {
    let ones = LANES.map(|lane| u8::from(lane % 4 == column));
    without(rows, column + 1) + rows.min(u8x16::from_slice(rows.simd, &ones))
}

/// Each row filled with its tile from `column`.
#[inline(always)]
fn spread<S: Simd>(rows: u8x16<S>, column: u8) -> u8x16<S> {
    let from = LANES.map(|lane| lane / 4 * 4 + column);
    rows.swizzle_dyn(u8x16::from_slice(rows.simd, &from))
}

/// Each row with `column` taken out, and an empty cell added on the right.
#[inline(always)]
fn without<S: Simd>(rows: u8x16<S>, column: u8) -> u8x16<S> {
    const NOTHING: u8 = 0x80;
    let from = LANES.map(|lane| match lane % 4 {
        3 => NOTHING,
        own => lane + u8::from(own >= column),
    });
    rows.swizzle_dyn_precise(u8x16::from_slice(rows.simd, &from))
}
