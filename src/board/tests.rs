use fearless_simd::Level;
use proptest::prelude::*;

use super::*;
use crate::testing::{self, seeded};

type Rows = Vec<Vec<u128>>;

fn rows(board: &Board) -> Rows {
    board.tile_rows().map(|row| row.iter().map(|tile| tile.value().into()).collect()).collect()
}

fn mirrored(rows: Rows) -> Rows {
    rows.into_iter().map(|row| row.into_iter().rev().collect()).collect()
}

fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// The rule as the manual states it, on plain numbers.
fn plain_left(rows: Rows, score: &mut u128) -> Rows {
    let swipe = |row: Vec<u128>| {
        let mut tiles = row.iter().copied().filter(|&tile| tile != 0).peekable();
        let mut swiped = Vec::new();
        while let Some(tile) = tiles.next() {
            let partner = tiles.next_if_eq(&tile).unwrap_or(0);
            *score += 2 * partner;
            swiped.push(tile + partner);
        }
        swiped.resize(row.len(), 0);
        swiped
    };
    rows.into_iter().map(swipe).collect()
}

/// Every direction is the left one in a mirror.
fn plain_swipe(rows: Rows, direction: Direction, score: &mut u128) -> Rows {
    match direction {
        Direction::Left => plain_left(rows, score),
        Direction::Right => mirrored(plain_left(mirrored(rows), score)),
        Direction::Up => transposed(&plain_left(transposed(&rows), score)),
        Direction::Down => transposed(&plain_swipe(transposed(&rows), Direction::Right, score)),
    }
}

/// The board, the score, and the operation that failed.
fn plain_game(
    board: &Board,
    operations: &[Operation],
) -> (Rows, u128, Option<(usize, OperationError)>) {
    let (mut rows, mut score) = (rows(board), 0);
    for (index, &operation) in operations.iter().enumerate() {
        if let Operation::Swipe(direction) = operation {
            let mut gained = 0;
            let swiped = plain_swipe(rows.clone(), direction, &mut gained);
            if swiped.iter().flatten().any(|&tile| tile > 1 << 63) {
                return (rows, score, Some((index, OperationError::TileOverflow)));
            }
            (rows, score) = (swiped, score + gained);
        } else if let Operation::Put(cell, tile) = operation
            && (1..=rows.len()).contains(&cell.row())
            && (1..=rows[0].len()).contains(&cell.column())
        {
            rows[cell.row() - 1][cell.column() - 1] = tile.value().into();
        } else {
            return (rows, score, Some((index, OperationError::OffBoard)));
        }
    }
    (rows, score, None)
}

fn operations(rows: usize, columns: usize, most: usize) -> impl Strategy<Value = Vec<Operation>> {
    let stray = (0..70_usize, 0..70_usize)
        .prop_map(|(row, column)| Operation::Put(Cell::new(row, column), Tile::EMPTY));
    prop::collection::vec(
        prop_oneof![3000 => testing::operation(rows, columns), 1 => stray],
        0..most,
    )
}

fn game(
    board: impl Strategy<Value = Board>,
    most: usize,
) -> impl Strategy<Value = (Board, Vec<Operation>)> {
    board.prop_flat_map(move |board| {
        (Just(board.clone()), operations(board.rows(), board.columns(), most))
    })
}

/// Every instruction set that this processor has, down to none.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline(), Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_swipe_keeps_the_sum(board in testing::any_board(), direction in testing::direction()) {
        let mut game = Game::new(board.clone());
        let _ = game.apply(Operation::Swipe(direction));
        prop_assert_eq!(game.board.sum(), board.sum());
    }

    #[test]
    fn any_board_plays_as_the_plain_rule_does_in_a_mirror((board, operations) in game(testing::any_board(), 40)) {
        let mut game = Game::new(board.clone());
        let fault = (0..).zip(&operations).find_map(|(index, &operation)| Some((index, game.apply(operation).err()?)));
        prop_assert_eq!((rows(&game.board), game.score, fault), plain_game(&board, &operations));
    }

    #[test]
    fn every_vector_path_plays_as_the_plain_rule((board, operations) in prop_oneof![game(testing::board(4, 4), 200), game(testing::any_board(), 30)]) {
        let (plain, score, fault) = plain_game(&board, &operations);
        for level in levels() {
            let game = vector::play_at(level, &Game::new(board.clone()), &operations);
            let outcome = game.map(|game| (rows(&game.board), game.score));
            prop_assert_eq!(outcome, fault.is_none().then(|| (plain.clone(), score)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_fault_is_found_in_any_batch(board in testing::board(4, 4), operations in operations(4, 4, 4000), lead in 0..9000_usize) {
        let harmless = Operation::Put(Cell::new(1, 1), Tile::EMPTY);
        let operations = [vec![harmless; lead], operations].concat();
        let mut game = Game::new(board.clone());
        let fault = game.apply_all(&operations).err();
        prop_assert_eq!((rows(&game.board), game.score, fault), plain_game(&board, &operations));
    }
}
