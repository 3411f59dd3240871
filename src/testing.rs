//! What the property tests share.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::board::{Board, Cell, Direction, MAX_SIDE, Operation, Tile};

/// A configuration that tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Mostly a few small values, so that they merge; sometimes the largest ones.
pub(crate) fn tile() -> impl Strategy<Value = Tile> {
    // The ranges are lengths in bits, so `0..4` gives an empty cell, 1, 2 or 4.
    prop_oneof![12 => 0..4_u32, 2 => 0..=64_u32, 1 => 62..=64_u32].prop_map(Tile::with_bits)
}

pub(crate) fn board(rows: usize, columns: usize) -> impl Strategy<Value = Board> {
    prop::collection::vec(tile(), rows * columns).prop_map(move |tiles| Board::new(columns, tiles))
}

/// Mostly small boards, and sometimes one of up to the largest size.
pub(crate) fn any_board() -> impl Strategy<Value = Board> {
    (side(), side()).prop_flat_map(|(rows, columns)| board(rows, columns))
}

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![4 => 1..7_usize, 1 => 1..=MAX_SIDE]
}

pub(crate) fn direction() -> impl Strategy<Value = Direction> {
    select(&Direction::ALL[..])
}

/// An operation that stays on a board of this size.
pub(crate) fn operation(rows: usize, columns: usize) -> impl Strategy<Value = Operation> {
    let put = (1..=rows, 1..=columns, tile())
        .prop_map(|(row, column, tile)| Operation::Put(Cell::new(row, column), tile));
    prop_oneof![direction().prop_map(Operation::Swipe), put]
}
