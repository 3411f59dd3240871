use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU8;

use proptest::prelude::*;

use super::best::best_within_memory;
use super::*;
use crate::board::{Board, Direction, Game, Operation, Tile, tests, vector};
use crate::progress::unwatched;
use crate::testing::seeded;

/// Boards with a few neighbouring sizes of tile, so that they merge, from 1 on or up to 2^63.
fn board(sides: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Board> {
    let smallest = prop_oneof![3 => 1..3_u32, 1 => 57..=62_u32];
    (sides, smallest, 1..6_u32, 0..5_u32).prop_flat_map(
        |((rows, columns), smallest, sizes, gaps)| {
            let bits = move |size| if size < sizes { smallest + size } else { 0 };
            let tile = (0..sizes + gaps).prop_map(move |size| Tile::with_bits(bits(size)));
            prop::collection::vec(tile, rows * columns)
                .prop_map(move |tiles| Board::new(columns, tiles))
        },
    )
}

/// Tries every swipe of every board, with no bound and no vector.
fn plain_best(board: &Board, swipes: u64) -> Result<Tile, SearchError> {
    let (mut seen, mut level) = (HashSet::from([board.clone()]), vec![board.clone()]);
    for _ in 0..swipes {
        for board in std::mem::take(&mut level) {
            for direction in Direction::ALL {
                let mut child = board.clone();
                child
                    .swipe(direction)
                    .map_err(|_| SearchError::TileOverflow)?;
                level.extend(seen.insert(child.clone()).then_some(child));
            }
        }
    }
    Ok(seen
        .iter()
        .flat_map(|board| &board.tiles)
        .copied()
        .max()
        .unwrap())
}

/// A 20x20 board with ten sizes of tile, on which swipes give more boards than any memory holds.
fn large_board() -> Board {
    let tile =
        |index: u32| Tile::with_bits(index.wrapping_mul(index).wrapping_mul(2_654_435_761) % 11);
    Board::new(20, (0..400).map(tile).collect())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn best_agrees_with_a_plain_search(board in board((1..6_usize, 1..6_usize)), swipes in 0..9_u64) {
        prop_assert_eq!(best(&board, swipes, &mut unwatched), plain_best(&board, swipes));
    }

    #[test]
    fn best_of_many_swipes_agrees_with_a_plain_search(board in board((1..4_usize, 1..4_usize)), swipes in 9..40_u64) {
        prop_assert_eq!(best(&board, swipes, &mut unwatched), plain_best(&board, swipes));
    }

    #[test]
    fn the_swipes_to_the_best_tile_make_it_and_no_fewer_do(board in board((1..5_usize, 1..5_usize)), swipes in 0..7_u64) {
        let Ok(path) = swipes_to_best(&board, swipes, &mut unwatched) else {
            prop_assert_eq!(plain_best(&board, swipes), Err(SearchError::TileOverflow));
            return Ok(());
        };
        let tile = plain_best(&board, swipes).unwrap();
        let mut game = Game::new(board.clone());
        game.apply_all(&path.iter().copied().map(Operation::Swipe).collect::<Vec<_>>()).unwrap();
        prop_assert_eq!(game.board.max(), tile.value());
        prop_assert!(path.is_empty() || plain_best(&board, path.len() as u64 - 1).unwrap() < tile);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_vector_path_looks_ahead_as_a_plain_search(
        board in board(prop_oneof![(1..=64_usize, 1..4_usize), (1..4_usize, 1..=64_usize), (15..36_usize, 15..36_usize)]),
        swipes in 0..4_u8,
    ) {
        let bytes: Vec<_> = board.tiles.iter().map(|tile| tile.0).collect();
        let plain = plain_best(&board, swipes.into()).ok();
        for level in tests::levels() {
            let best = AtomicU8::new(*bytes.iter().max().unwrap());
            vector::look_ahead(level, &bytes, board.columns, swipes, &best);
            prop_assert_eq!(Some(Tile(best.into_inner())).filter(|&tile| tile <= Tile::MAX), plain);
        }
    }
}

#[test]
fn any_number_of_swipes_ends_once_no_board_is_new() {
    // The two 4s could merge if only they met, so no bound ends this search.
    let board = Board::from_rows(&[[4, 2, 4, 0]]).unwrap();
    assert_eq!(
        best(&board, u64::MAX, &mut unwatched).map(Tile::value),
        Ok(4)
    );
}

#[test]
fn a_search_stops_at_the_memory_limit() {
    let outcome = best_within_memory(&large_board(), 30, 1, &mut unwatched);
    let Err(SearchError::Limit { boards, .. }) = outcome else {
        panic!("{outcome:?}")
    };
    assert!(
        (2000..2500).contains(&boards),
        "{boards} boards of 400 cells in 1 MB"
    );
}

#[test]
fn a_search_stops_when_it_is_interrupted() {
    for swipes in [5, 10, 1000] {
        let outcome = best(&large_board(), swipes, &mut |_| ControlFlow::Break(()));
        assert_eq!(outcome, Err(SearchError::Interrupted));
    }
}
