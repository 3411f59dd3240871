//! Faults in how the answer is printed, and in its values other than the board.

use crate::board::{Board, Cell, Game, Operation};
use crate::judge::generate::{Format, Replay};
use crate::judge::stress::Verdict;
use crate::judge::stress::evidence::Evidence;
use crate::judge::stress::finding::{Finding, ObservedSwipe};
use crate::judge::stress::parsed_output::{ParsedOutput, cells_of, sum_of, value_of};
use crate::judge::template::Field;

/// Whether every board is right but for being printed column by column.
pub(super) fn is_transposed(evidence: &Evidence) -> bool {
    let mut is_ever_wrong = false;
    let is_always_transposed = evidence.parsed_outputs().all(|(replay, parsed, _)| {
        let board = replay.end().board;
        let mut cells: Vec<_> = board.cells().collect();
        cells.sort_by_key(|&(cell, _)| Cell::new(cell.column(), cell.row()));
        let transposed =
            cells_of(&Board::new(board.rows(), cells.into_iter().map(|(_, tile)| tile).collect()));
        is_ever_wrong |= transposed != cells_of(&board);
        parsed.cells == Some(transposed)
    });
    is_always_transposed && is_ever_wrong
}

/// Whether an output is wrong although all the results in it are right.
pub(super) fn has_wrong_text(evidence: &Evidence) -> bool {
    let mut wrong = evidence.parsed_outputs_with(Verdict::WrongAnswer);
    wrong.any(|(replay, parsed)| {
        let end = replay.end();
        let is_right = |&(field, value)| value_of(field, &end) == Some(value);
        parsed.shows(&end) && parsed.values.iter().all(is_right)
    })
}

/// The values that are wrong in a way that a wrong board does not explain, each with its smallest
/// example. If the swipes are correct, the scores of whole cases count as evidence too.
pub(super) fn wrong_values(
    format: &Format,
    evidence: &Evidence,
    observations: &[&ObservedSwipe],
    are_swipes_right: bool,
) -> Vec<Finding> {
    let mut fields: Vec<_> =
        format.answer.fields().filter(|&field| field.is_query() && field != Field::Board).collect();
    fields.dedup();
    let smallest = |field| {
        let probed =
            observations.iter().filter(|seen| seen.history.is_empty()).filter_map(|seen| {
                let replay = Replay {
                    start: seen.before.clone(),
                    operations: vec![Operation::Swipe(seen.direction)],
                };
                wrong_value(field, &replay, seen.outcome.as_ref().ok()?, true)
            });
        let played = evidence.parsed_outputs_with(Verdict::WrongAnswer);
        let played = played
            .filter_map(|(replay, parsed)| wrong_value(field, &replay, parsed, are_swipes_right));
        probed.chain(played).min_by_key(|(size, _)| *size).map(|(_, finding)| finding)
    };
    fields.into_iter().filter_map(smallest).collect()
}

/// The finding, with a key that sorts the smallest example first.
fn wrong_value(
    field: Field,
    replay: &Replay,
    parsed: &ParsedOutput,
    trusts_play: bool,
) -> Option<((usize, usize, u128), Finding)> {
    let &(_, printed) = parsed.values.iter().find(|(own, _)| *own == field)?;
    let (cells, end) = (parsed.cells.as_ref()?, replay.play(None)?);
    if value_of(field, &end)? == printed || (field == Field::Sum && sum_of(cells) == printed) {
        return None;
    }
    let board = parsed.board(end.board.columns())?;
    let (expected, board, operations) = if field == Field::Score {
        let expected = value_of(field, &end).filter(|_| trusts_play && board == end.board)?;
        (expected, replay.start.clone(), replay.operations.clone())
    } else {
        let expected = value_of(field, &Game::new(board.clone()));
        (expected.filter(|&expected| expected != printed)?, board, Vec::new())
    };
    let size = (operations.len(), board.tile_count(), board.sum());
    Some((size, Finding::Value { field, printed, expected, board, operations }))
}
