//! Making a case in which a chosen board is swiped, with `P`s where the input has no `{board}`.

use super::random_case::CaseMaker;
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::case::Replay;
use crate::judge::format::{BoardFormat, Format, Style};

/// The shortest replay that swipes `target`, if the format has a way to that board. Without
/// `{board}`, the fixed start board is cleared and `target` is laid out with `P`s. A tile that cannot be
/// cleared away may then remain in a cell that `target` has empty.
pub(crate) fn lay_out(
    format: &Format,
    limits: &BoardFormat,
    target: &Board,
    direction: Direction,
) -> Option<Replay> {
    let mut replay = Replay::without_operations(target.clone());
    if !format.varies_start() {
        if !format.allows_puts() {
            return None;
        }
        replay.start = limits.implied_start((target.rows(), target.columns()))?;
        let clearing = best_clearing(format, limits, &replay.start, target)?;
        replay.operations = clearing.operations;
        replay
            .operations
            .extend(puts_between(&clearing.result, target));
    }
    if *format.length.end() > 0 {
        replay.operations.push(Operation::Swipe(direction));
    }
    Some(replay)
}

/// A case of this length that swipes `target`, if the format has a way to that board. Where it can,
/// the case ends with the swipe, so that nothing hides its result.
pub(super) fn case_that_swipes(
    maker: &mut CaseMaker,
    target: Board,
    direction: Direction,
    length: usize,
) -> Option<Replay> {
    let can_start_with_it = maker.format.varies_start();
    // A random start board of words cannot be cleared, since their rule is not known.
    let can_end_with_it = maker.format.allows_puts() && !(maker.has_words() && can_start_with_it);
    if can_end_with_it
        && let Some(replay) = case_ending_with_swipe(maker, &target, direction, length)
    {
        return Some(replay);
    }
    if !can_start_with_it {
        return None;
    }
    let mut replay = Replay::without_operations(target);
    if length > 0 {
        replay.operations.push(Operation::Swipe(direction));
    }
    maker.play_on(replay, Style::Swipes, length)
}

/// Random play, which is then cleared away to lay out `target` and swipe it.
fn case_ending_with_swipe(
    maker: &mut CaseMaker,
    target: &Board,
    direction: Direction,
    length: usize,
) -> Option<Replay> {
    // Generous estimates of the operations that clearing and laying out take.
    const OPERATIONS_PER_CELL: usize = 4;
    const FURTHER_OPERATIONS: usize = 16;
    let random_length = if maker.has_words() {
        0
    } else {
        length.saturating_sub(OPERATIONS_PER_CELL * target.cell_count() + FURTHER_OPERATIONS)
    };
    let style = maker.style();
    let size = (target.rows(), target.columns());
    let mut replay = maker.random_case(style, size, random_length)?;
    let clearing = best_clearing(maker.format, maker.limits, &replay.end().board, target)?;
    replay.operations.extend(clearing.operations);

    // Every tile is put, even one that is there already, so that no bug in the clearing loses it.
    let laying_out = puts_between(&Board::empty(target.rows(), target.columns()), target);
    let Some(&Operation::Put(first_cell, _)) = laying_out.first() else {
        return None;
    };
    // The operations to spare go to a cell that is then set again.
    let spare = length.checked_sub(replay.operations.len() + laying_out.len() + 1)?;
    for _ in 0..spare {
        let tile = maker.tile();
        replay.operations.push(Operation::Put(first_cell, tile));
    }
    replay.operations.extend(laying_out);
    replay.operations.push(Operation::Swipe(direction));
    Some(replay)
}

/// Operations that empty a board as far as they can.
struct Clearing {
    operations: Vec<Operation>,
    /// The board that they leave.
    result: Board,
}

/// The shortest of the clearings that leave the fewest tiles on the empty cells of `target`.
fn best_clearing(
    format: &Format,
    limits: &BoardFormat,
    board: &Board,
    target: &Board,
) -> Option<Clearing> {
    let mut clearings = Vec::new();
    for &first in &format.swipes {
        for &second in &format.swipes {
            let game = Game::new(board.clone());
            clearings.extend(clear(game, [first, second], limits.min_tile()));
        }
    }
    clearings.into_iter().min_by_key(|clearing| {
        (
            tiles_in_the_way(&clearing.result, target),
            clearing.operations.len(),
        )
    })
}

fn tiles_in_the_way(board: &Board, target: &Board) -> usize {
    board
        .cells()
        .filter(|&(cell, tile)| !tile.is_empty() && target.get(cell) == Some(Tile::EMPTY))
        .count()
}

/// The `P`s that lay the tiles of `to` over `from`. They empty no cell.
fn puts_between(from: &Board, to: &Board) -> Vec<Operation> {
    to.cells()
        .filter(|&(cell, tile)| !tile.is_empty() && from.get(cell) != Some(tile))
        .map(|(cell, tile)| Operation::Put(cell, tile))
        .collect()
}

/// Empties a board as far as can be done when no `P` may empty a cell: it turns every tile into `tile`
/// and swipes, until nothing more merges.
fn clear(mut game: Game, swipes: [Direction; 2], tile: Tile) -> Option<Clearing> {
    let mut operations = Vec::new();
    loop {
        let before = game.board.clone();
        let mut round = Vec::new();
        for direction in swipes {
            let all_equal = game
                .board
                .mapped(|held| if held.is_empty() { held } else { tile });
            let mut step = puts_between(&game.board, &all_equal);
            step.push(Operation::Swipe(direction));
            game.apply_all(&step).ok()?;
            round.extend(step);
        }
        if game.board.empty_cells() == before.empty_cells() {
            return Some(Clearing {
                operations,
                result: before,
            });
        }
        operations.extend(round);
    }
}
