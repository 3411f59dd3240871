//! Play that makes as large a tile as the limits allow, to expose integers that are too narrow.

use super::beam::{Beam, Distance};
use super::maker::Maker;
use super::picture::affordable;
use super::play;
use crate::board::{Game, Operation};
use crate::judge::case::{Replay, to_usize};
use crate::random::Rng;

/// The search keeps as many boards as have this many cells together.
const BEAM_CELLS: usize = 512;
/// The operations after this many are only swipes.
const MAX_STEPS: usize = 4000;

/// A case of the largest size and length, which places only the largest tile.
pub(super) fn grow(maker: &mut Maker) -> Option<Replay> {
    let Maker { format, board, .. } = *maker;
    let (length, tile) = (to_usize(*format.length.end()), board.max_tile);
    let start = if format.varies_start() {
        board.largest().mapped(|_| tile)
    } else {
        board.largest()
    };
    let max_sum = affordable(tile) as u128 * u128::from(tile.value());
    let candidates = |Game { board, .. }: &Game, _: &mut Rng| {
        let smaller = || {
            board
                .cells()
                .filter(|&(_, own)| own < tile)
                .map(|(cell, _)| cell)
        };
        let ends = smaller().next().into_iter().chain(smaller().last());
        let has_room = board.sum() + u128::from(tile.value()) <= max_sum;
        let puts = ends
            .filter(|_| has_room)
            .map(|cell| Operation::Put(cell, tile));
        puts.chain(format.swipes.iter().copied().map(Operation::Swipe))
            .collect()
    };
    // Large tiles count for more than the small ones that they were made of.
    let distance = |game: &Game| Some(Distance(1, -game.board.potential().cast_signed()));
    let mut beam = Beam::new(
        Game::new(start.clone()),
        (BEAM_CELLS / start.cell_count()).max(2),
    );
    // The tile that is reached must not depend on the seed.
    let rng = &mut Rng::new(0, 0);
    (0..length.min(MAX_STEPS)).find(|_| beam.advance(rng, candidates, distance).is_none());
    play::swipe_on(
        maker,
        Replay {
            start,
            operations: beam.operations(beam.nearest()),
        },
        length,
    )
}
