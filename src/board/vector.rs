//! The fast paths for many operations at once, and for searching, in vector instructions.
//!
//! They work on the tiles' bytes, where 0 is an empty cell and a merge adds 1. A vector holds 16 or 32
//! of those, one in each *lane*. Lanes cannot branch apart, so the code works out both outcomes for
//! all of them, and a mask from a comparison then `select`s one for each.
//!
//! `dispatch!` compiles a function for each instruction set, and picks one at run time. All that the
//! function calls must be inlined into it, or it would be compiled for the baseline alone. A
//! [`Level`] names the instruction set to use.

#![expect(
    clippy::inline_always,
    reason = "vector code must inherit its caller's CPU features"
)]

mod any_size;
mod four_by_four;
mod lookahead;
mod score;
mod strips;

use std::sync::atomic::AtomicU8;

use fearless_simd::{Level, dispatch};

use super::{Board, Operation};
pub(super) use any_size::Successors;
pub(super) use lookahead::LOOKAHEAD;

/// The board after the operations and what they score, or `None` if one of them fails.
pub(super) fn play(level: Level, start: &Board, operations: &[Operation]) -> Option<(Board, u128)> {
    match (start.rows(), start.columns()) {
        (4, 4) => dispatch!(level, simd => four_by_four::play(simd, start, operations)),
        _ => dispatch!(level, simd => any_size::play(simd, start, operations)),
    }
}

/// Raises `best` to the byte of the largest tile within `swipes`, which are at most [`LOOKAHEAD`].
/// At the start, `best` must be at least the largest of `bytes`.
pub(super) fn look_ahead(level: Level, bytes: &[u8], columns: usize, swipes: u8, best: &AtomicU8) {
    dispatch!(level, simd => lookahead::search(simd, bytes, columns, swipes, best));
}
