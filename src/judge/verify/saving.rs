//! A game as a script, in which an `expect` fails at each wrong move and at no other.

use super::turn::{Turn, applied, is_new_tile, swiped};
use crate::board::{Board, Direction, Operation, Tile};

pub(super) fn start(board: &Board) -> String {
    format!("init {}\n", board.one_line_grid())
}

pub(super) fn legal_move(turn: &Turn, direction: Direction) -> String {
    let put = swiped(&turn.before, direction).new_tile(&turn.after);
    steps(Operation::Swipe(direction), put, &turn.after)
}

/// The script then goes on from the printed board, as the game did.
pub(super) fn wrong_move(turn: &Turn, operation: Operation, number: usize) -> String {
    let expected = applied(&turn.before, operation);
    let is_tile_due = expected != turn.before;
    let mut tiles = turn.after.cells().filter(|&(cell, tile)| {
        is_tile_due && is_new_tile(tile) && expected.get(cell) == Some(Tile::EMPTY)
    });
    let put = tiles.next().map(|(cell, tile)| Operation::Put(cell, tile));
    let steps = format!("# Move {number} is wrong.\n{}", steps(operation, put, &turn.after));
    if expected == turn.after {
        format!("{steps}expect sum > {} # a new tile is due\n", expected.sum())
    } else {
        steps + &start(&turn.after)
    }
}

fn steps(operation: Operation, put: Option<Operation>, after: &Board) -> String {
    let put = put.map(|put| format!("{put}\n")).unwrap_or_default();
    format!("{operation}\n{put}expect board = {}\n", after.one_line_grid())
}
