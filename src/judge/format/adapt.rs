//! Adapting a case that was not generated, so that an input can hold it and its answer is the same.

use super::limits::{Inexpressible, Limits, MAX_CELLS};
use super::puzzle::{BoardFormat, Puzzle};
use crate::board::{Cell, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};

/// A case with the same answer that an input can hold, or the reason why there is none.
pub(super) fn express(limits: Limits, case: &Case) -> Result<Case, Inexpressible> {
    let adapted = match (limits.puzzle, case) {
        (Puzzle::Board(board), Case::Board(replay)) => {
            let replay = with_expressible_start(limits, board, replay)?;
            check_batch_fits(limits, &replay)?;
            Case::Board(padded(limits, &replay).unwrap_or(replay))
        }
        _ => case.clone(),
    };
    limits.check(&adapted)?;
    Ok(adapted)
}

/// The replay with [`padding`] in front, up to the minimum length. It is `None` if the replay is
/// too short and the format has no `P`.
pub(super) fn padded(limits: Limits, replay: &Replay) -> Option<Replay> {
    let lacking = to_usize(*limits.length.start()).saturating_sub(replay.operations.len());
    if lacking == 0 {
        return Some(replay.clone());
    }
    if !limits.allows_puts() {
        return None;
    }
    let mut operations = vec![padding(limits, replay); lacking];
    operations.extend(&replay.operations);
    Some(Replay {
        start: replay.start.clone(),
        operations,
    })
}

/// An operation that changes nothing when it comes before those of the replay.
///
/// It is the first of several choices that a generated case could hold too. If there is none, it is
/// the first choice all the same.
fn padding(limits: Limits, replay: &Replay) -> Operation {
    let start = &replay.start;
    let diagonal = start
        .cells()
        .filter(|(cell, _)| cell.row() == cell.column());
    let on_diagonal = put_of_smallest_tile(diagonal);
    let choices = [
        // This is harmless even to a solution that swaps rows and columns.
        Some(on_diagonal),
        // A `P` that is repeated does no more than it does once.
        replay.operations.first().copied(),
        Some(put_of_smallest_tile(start.cells())),
        limits.swipes.first().copied().map(Operation::Swipe),
    ];
    for choice in choices.into_iter().flatten() {
        let is_suitable = match (choice, limits.puzzle) {
            (Operation::Put(_, tile), Puzzle::Board(board)) => board.could_place(tile),
            // A swipe is sure to change nothing only on an empty board.
            _ => start.tile_count() == 0,
        };
        if is_suitable {
            return choice;
        }
    }
    on_diagonal
}

/// A `P` that sets one of the cells to what it holds already: the smallest tile, if there is any.
fn put_of_smallest_tile(cells: impl Iterator<Item = (Cell, Tile)>) -> Operation {
    let (cell, tile) = cells
        .min_by_key(|&(_, tile)| (tile.is_empty(), tile))
        .expect("every board has a first cell, which is on its diagonal");
    Operation::Put(cell, tile)
}

/// A case is repeated to fill the smallest batch, which must not exhaust the memory.
fn check_batch_fits(limits: Limits, replay: &Replay) -> Result<(), Inexpressible> {
    let copies = limits.min_batch();
    if copies * replay.start.cell_count() <= MAX_CELLS {
        return Ok(());
    }
    Err(Inexpressible::new(format!(
        "{copies} boards of its size would have more than {MAX_CELLS} cells (see `--batch`)"
    )))
}

/// The same game, from a start board that an input can give.
fn with_expressible_start(
    limits: Limits,
    board: &BoardFormat,
    replay: &Replay,
) -> Result<Replay, Inexpressible> {
    limits.check_size(board, (replay.start.rows(), replay.start.columns()))?;
    if !limits.input.has_board() {
        return with_start_as_puts(limits, board, replay);
    }
    // Moving `P`s onto the board helps if the format has no `P`, or the case is too long.
    let is_short_enough = replay.operations.len() as u64 <= *limits.length.end();
    if limits.allows_puts() && is_short_enough {
        Ok(replay.clone())
    } else {
        Ok(with_first_puts_on_board(replay))
    }
}

/// The same game from the format's own start board, with a `P` for each cell that differs.
fn with_start_as_puts(
    limits: Limits,
    board: &BoardFormat,
    replay: &Replay,
) -> Result<Replay, Inexpressible> {
    let start = board
        .implied_start((replay.start.rows(), replay.start.columns()))
        .ok_or_else(Inexpressible::own_start_board)?;
    let mut operations = Vec::new();
    for (cell, tile) in replay.start.cells() {
        if start.get(cell) == Some(tile) {
            continue;
        }
        // No problem promises that a `P` can empty a cell.
        if tile.is_empty() || !limits.allows_puts() {
            return Err(Inexpressible::own_start_board());
        }
        operations.push(Operation::Put(cell, tile));
    }
    operations.extend(&replay.operations);
    Ok(Replay { start, operations })
}

/// The same game, with the `P`s before its first swipe made part of the start board.
fn with_first_puts_on_board(replay: &Replay) -> Replay {
    let put_count = replay
        .operations
        .iter()
        .take_while(|operation| operation.is_put())
        .count();
    match replay.prefix(put_count).play(None) {
        Some(game) => Replay {
            start: game.board,
            operations: replay.operations[put_count..].to_vec(),
        },
        None => replay.clone(),
    }
}
