//! The fast paths for many operations at once. Their instructions are picked at run time.

#![expect(clippy::inline_always, reason = "vector code must inherit its caller's CPU features")]

mod any_size;
mod four_by_four;

use fearless_simd::{Level, dispatch};

use super::{Game, Operation};

/// The game after the operations, or `None` if one of them fails.
pub(super) fn play(game: &Game, operations: &[Operation]) -> Option<Game> {
    play_at(Level::new(), game, operations)
}

pub(super) fn play_at(level: Level, game: &Game, operations: &[Operation]) -> Option<Game> {
    match (game.board.rows(), game.board.columns()) {
        (4, 4) => dispatch!(level, simd => four_by_four::play(simd, game, operations)),
        _ => dispatch!(level, simd => any_size::play(simd, game, operations)),
    }
}
