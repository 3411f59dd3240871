//! The rules of the whole game: which boards may follow which.

use crate::board::{Board, Direction, Game, Operation, Tile};

/// The values that a new tile may have.
const NEW_TILE_VALUES: [u64; 2] = [2, 4];

/// How many tiles the original starts with.
pub(super) const USUAL_START_TILES: usize = 2;

/// The board after an operation, or as it was if the operation cannot be done.
pub(super) fn applied(board: &Board, operation: Operation) -> Board {
    let mut game = Game::new(board.clone());
    let _ = game.apply(operation);
    game.board
}

pub(super) fn swiped(board: &Board, direction: Direction) -> Board {
    applied(board, Operation::Swipe(direction))
}

/// Whether this swipe can give `after`: with a new tile if it moves something, and else without.
pub(super) fn is_legal(before: &Board, direction: Direction, after: &Board) -> bool {
    let result = swiped(before, direction);
    if result == *before {
        return after == before;
    }
    has_one_new_tile(&result, after)
}

/// The swipes that can give `after`.
pub(super) fn legal_directions(before: &Board, after: &Board) -> Vec<Direction> {
    Direction::ALL
        .into_iter()
        .filter(|&direction| is_legal(before, direction, after))
        .collect()
}

/// Whether some swipe gives `after` before its new tile appears.
pub(super) fn is_bare_swipe(before: &Board, after: &Board) -> bool {
    Direction::ALL
        .into_iter()
        .any(|direction| swiped(before, direction) == *after)
}

fn has_one_new_tile(before: &Board, after: &Board) -> bool {
    let mut changes = tiles(before)
        .zip(tiles(after))
        .filter(|(old, new)| old != new);
    match (changes.next(), changes.next()) {
        (Some((old, new)), None) => old.is_empty() && is_new_tile(new),
        _ => false,
    }
}

pub(super) fn is_new_tile(tile: Tile) -> bool {
    NEW_TILE_VALUES.contains(&tile.value())
}

/// Whether the boards differ only in cells that were empty.
pub(super) fn only_gains_tiles(before: &Board, after: &Board) -> bool {
    tiles(before)
        .zip(tiles(after))
        .all(|(old, new)| old == new || old.is_empty())
}

/// Whether a board has only tiles that a game may start with.
pub(super) fn has_only_new_tiles(board: &Board) -> bool {
    board.max() <= 4
}

/// Whether `after` is the first board of a new game. If the sum falls only a little, it is more
/// likely that a tile was lost.
pub(super) fn is_restart(before: &Board, after: &Board) -> bool {
    const LEAST_LOSS: u128 = 8;
    has_only_new_tiles(after) && (before.sum() >= after.sum() + LEAST_LOSS || is_locked(before))
}

pub(super) fn is_full(board: &Board) -> bool {
    board.tile_count() == board.cell_count()
}

/// Whether the board is full, and no swipe changes it.
pub(super) fn is_locked(board: &Board) -> bool {
    is_full(board) && board.move_count() == 0
}

/// The full boards that a swipe and its new tile can give: one for a 2 and one for a 4, or none.
pub(super) fn full_results(board: &Board, direction: Direction) -> Vec<Board> {
    let result = swiped(board, direction);
    if result == *board || result.tile_count() + 1 != result.cell_count() {
        return Vec::new();
    }
    let last_cell = result.empty_cells()[0];
    NEW_TILE_VALUES
        .into_iter()
        .filter_map(Tile::new)
        .map(|tile| applied(&result, Operation::Put(last_cell, tile)))
        .collect()
}

/// Whether the game may be lost after this swipe and its new tile.
pub(super) fn may_lock(board: &Board, direction: Direction) -> bool {
    full_results(board, direction).iter().any(is_locked)
}

fn tiles(board: &Board) -> impl Iterator<Item = Tile> {
    board.tile_rows().flatten().copied()
}
