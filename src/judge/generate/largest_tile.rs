//! Play that makes as large a tile as the limits allow, to expose integers that are too narrow.

use super::beam::{Beam, BeamStatus, Distance};
use super::random_case::CaseMaker;
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::Style;
use crate::random::Rng;

/// A right solution may keep the sum of the tiles in a signed 32-bit integer.
const MAX_SUM: u64 = i32::MAX as u64;
/// The search keeps as many boards as have this many cells together.
const BEAM_CELLS: usize = 512;
/// The search chooses at most this many operations, and the rest are random swipes.
const MAX_SEARCHED: usize = 4000;

/// How many of this tile a game may have, so that the sum stays within 32 bits. Where not even a pair
/// does, a solution needs wider integers anyway, and there is no limit.
pub(super) fn most_copies(tile: Tile) -> usize {
    match MAX_SUM / tile.value() {
        0 | 1 => usize::MAX,
        copies => to_usize(copies),
    }
}

/// A case of the largest size and length, which places only the largest tile.
pub(super) fn case_with_largest_tile(maker: &mut CaseMaker) -> Option<Replay> {
    let length = to_usize(*maker.format.length.end());
    let tile = maker.limits.max_tile;
    let mut start = maker.limits.largest();
    if maker.format.varies_start() {
        start = start.mapped(|_| tile);
    }

    let width = (BEAM_CELLS / start.cell_count()).max(2);
    let mut beam = Beam::new(Game::new(start.clone()), width);
    // The tile that is reached must not depend on the seed.
    let mut rng = Rng::new(0, 0);
    for _ in 0..length.min(MAX_SEARCHED) {
        let status = beam.advance(
            &mut rng,
            |game, _| candidates(&game.board, tile, &maker.format.swipes),
            |game| Some(distance(&game.board)),
        );
        if status == BeamStatus::Stuck {
            break;
        }
    }
    let operations = beam.operations(beam.nearest());
    maker.play_on(Replay { start, operations }, Style::Swipes, length)
}

/// Each swipe, and a `P` of `tile` onto the first and the last cell that holds less.
fn candidates(board: &Board, tile: Tile, swipes: &[Direction]) -> Vec<Operation> {
    let mut operations = Vec::new();
    let value = u128::from(tile.value());
    let max_sum = most_copies(tile) as u128 * value;
    if board.sum() + value <= max_sum {
        let smaller: Vec<Cell> = board
            .cells()
            .filter(|&(_, held)| held < tile)
            .map(|(cell, _)| cell)
            .collect();
        if let (Some(&first), Some(&last)) = (smaller.first(), smaller.last()) {
            operations.push(Operation::Put(first, tile));
            operations.push(Operation::Put(last, tile));
        }
    }
    operations.extend(swipes.iter().copied().map(Operation::Swipe));
    operations
}

/// The search has no goal to arrive at, so the gap is never 0. It prefers a high potential, in which a
/// large tile counts for more than the small ones that it was made of.
fn distance(board: &Board) -> Distance {
    Distance {
        gap: 1,
        tie_break: -board.potential().cast_signed(),
    }
}
