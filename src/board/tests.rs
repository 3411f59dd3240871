use fearless_simd::Level;
use proptest::prelude::*;

use super::*;
use crate::testing::{self, seeded};

type Rows = Vec<Vec<u128>>;

fn rows(board: &Board) -> Rows {
    board
        .tile_rows()
        .map(|row| row.iter().map(|tile| tile.value().into()).collect())
        .collect()
}

fn mirrored(rows: Rows) -> Rows {
    rows.into_iter()
        .map(|row| row.into_iter().rev().collect())
        .collect()
}

fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column]).collect())
        .collect()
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

fn operations(
    rows: usize,
    columns: usize,
    max_length: usize,
) -> impl Strategy<Value = Vec<Operation>> {
    let stray = (0..70_usize, 0..70_usize)
        .prop_map(|(row, column)| Operation::Put(Cell::new(row, column), Tile::EMPTY));
    prop::collection::vec(
        prop_oneof![3000 => testing::operation(rows, columns), 1 => stray],
        0..max_length,
    )
}

fn game(
    board: impl Strategy<Value = Board>,
    max_length: usize,
) -> impl Strategy<Value = (Board, Vec<Operation>)> {
    board.prop_flat_map(move |board| {
        (
            Just(board.clone()),
            operations(board.rows(), board.columns(), max_length),
        )
    })
}

/// Every instruction set that this processor has, down to none.
pub(super) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline(), Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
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
        let error = (0..).zip(&operations).find_map(|(index, &operation)| Some((index, game.apply(operation).err()?)));
        prop_assert_eq!((rows(&game.board), game.score, error), plain_game(&board, &operations));
    }

    #[test]
    fn every_vector_path_plays_as_the_plain_rule((board, operations) in prop_oneof![game(testing::board(4, 4), 200), game(testing::any_board(), 30)]) {
        let (plain, score, error) = plain_game(&board, &operations);
        for level in levels() {
            let outcome = vector::play(level, &board, &operations).map(|(end, score)| (rows(&end), score));
            prop_assert_eq!(outcome, error.is_none().then(|| (plain.clone(), score)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn an_error_is_found_in_any_batch(board in testing::board(4, 4), operations in operations(4, 4, 4000), lead in 0..9000_usize) {
        let harmless = Operation::Put(Cell::new(1, 1), Tile::EMPTY);
        let operations = [vec![harmless; lead], operations].concat();
        let mut game = Game::new(board.clone());
        let error = game.apply_all(&operations).err();
        prop_assert_eq!((rows(&game.board), game.score, error), plain_game(&board, &operations));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_can_move_just_where_a_swipe_changes_it(board in testing::any_board(), direction in testing::direction()) {
        let is_changed = plain_swipe(rows(&board), direction, &mut 0) != rows(&board);
        prop_assert_eq!(board.can_move(direction), is_changed);
    }

    #[test]
    fn every_successor_follows_the_plain_rule(board in testing::any_board()) {
        let bytes: Vec<_> = board.tiles.iter().map(|tile| tile.0).collect();
        let mut successors = vector::Successors::default();
        for (direction, child) in Direction::ALL.into_iter().zip(successors.of(&bytes, board.columns)) {
            let values: Vec<_> = child.iter().map(|&byte| (1_u128 << byte) / 2).collect();
            prop_assert_eq!(values, plain_swipe(rows(&board), direction, &mut 0).concat());
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_long_run_of_swipes_plays_as_the_plain_rule(
        (board, more) in game((1..6_usize, 1..6_usize).prop_flat_map(|(rows, columns)| testing::board(rows, columns)), 9),
        swipes in prop::collection::vec(testing::direction().prop_map(Operation::Swipe), 1000..4000),
    ) {
        let operations = [swipes, more].concat();
        let mut game = Game::new(board.clone());
        let error = game.apply_all(&operations).err();
        prop_assert_eq!((rows(&game.board), game.score, error), plain_game(&board, &operations));
    }
}

#[test]
fn rows_that_are_no_board_are_refused_with_their_place() {
    let build = |rows: &[Vec<u64>]| Board::from_rows(rows).map_err(|error| error.to_string());
    for rows in [vec![], vec![vec![]], vec![vec![0; 65]], vec![vec![0]; 65]] {
        assert_eq!(Board::from_rows(&rows), Err(BoardError::BadSize));
    }
    assert_eq!(build(&vec![vec![0; 64]; 64]), Ok(Board::empty(64, 64)));
    let message = "6 in row 2, column 1 is neither 0 nor a power of two";
    assert_eq!(build(&[vec![1, 2], vec![6, 0]]), Err(message.to_owned()));
}
