//! Faults in how the board is printed, and in the rest of the answer.

use super::reader::Sample;
use crate::board::{Board, Cell, Game};
use crate::judge::stress::explanation::{Explanation, play};
use crate::judge::stress::printed::{Printed, PrintedNumber, cells_of, sum_of, value_of};
use crate::judge::stress::verdict::Verdict;
use crate::judge::template::{Field, Template};
use crate::language::syntax::Query;

/// The finding, if every board is right but for being printed column by column.
pub(super) fn transposed(samples: &[Sample]) -> Option<Explanation> {
    let mut is_ever_wrong = false;
    for Sample { replay, outcome, .. } in samples {
        let Ok(printed) = outcome else { continue };
        let board = replay.end().board;
        let mut cells: Vec<_> = board.cells().collect();
        cells.sort_by_key(|&(cell, _)| Cell::new(cell.column(), cell.row()));
        let transposed =
            Board::new(board.rows(), cells.into_iter().map(|(_, tile)| tile).collect());
        let cells = printed.cells.as_ref().filter(|&cells| *cells == cells_of(&transposed))?;
        is_ever_wrong |= *cells != cells_of(&board);
    }
    is_ever_wrong.then(|| {
        Explanation::new(
            "board-transposed",
            "The board is right, but is printed with its columns as rows",
            "Print the board row by row.",
        )
    })
}

/// The finding, if an output is wrong although all the numbers in it are right.
pub(super) fn wrong_text(answer: &Template, samples: &[Sample]) -> Option<Explanation> {
    let wrong = samples.iter().filter(|Sample { replay, outcome, verdict }| {
        let is_right = |printed: &Printed| {
            let end = replay.end();
            printed.shows(&end) && printed.has_values_of(&end)
        };
        *verdict == Verdict::WrongAnswer && outcome.as_ref().is_ok_and(is_right)
    });
    let Sample { replay, .. } =
        wrong.min_by_key(|it| (it.replay.operations.len(), it.replay.start.tile_count()))?;
    if !answer.has(Field::Changed) {
        return Some(Explanation::new(
            "wrong-text",
            "The text around the results differs from the answer's",
            "Copy the fixed text of the answer exactly, with its letter case and its numbers.",
        ));
    }
    let finding = Explanation::new(
        "wrong-value",
        "The numbers are right, but whether the swipe changed the board is not",
        "Print `true` if the swipe moved or merged any tile, and `false` if not.",
    );
    Some(
        finding
            .with_example(format!("for example, on {}", play(&replay.start, &replay.operations))),
    )
}

/// The results that are wrong even for the printed board, each with its smallest example. After
/// several swipes, a wrong score counts only if the swipes are known to be right.
pub(super) fn wrong_values(
    answer: &Template,
    samples: &[Sample],
    trusts_play: bool,
) -> Vec<Explanation> {
    let queries = answer.queries().filter(|query| !matches!(query, Query::Board));
    let smallest = |(index, query): (usize, Query)| {
        let wrong = samples.iter().filter(|sample| sample.verdict == Verdict::WrongAnswer);
        let wrong = wrong.filter_map(|sample| wrong_value(index, sample, trusts_play));
        let (_, subject, printed, expected) = wrong.min_by_key(|&(size, ..)| size)?;
        let name = if matches!(query, Query::Sum) { "wrong-sum" } else { "wrong-value" };
        let advice = "Check how it is computed; the swipes do not explain it.";
        let finding = Explanation::new(name, format!("The printed {query} is wrong"), advice);
        Some(finding.with_example(format!("for {subject} it is {printed}, not {expected}")))
    };
    queries.enumerate().filter_map(smallest).collect()
}

/// The size of the example, the example, the printed value and the right one.
fn wrong_value(
    index: usize,
    Sample { replay, outcome, .. }: &Sample,
    trusts_play: bool,
) -> Option<((usize, usize, u128), String, PrintedNumber, PrintedNumber)> {
    let (printed, end) = (outcome.as_ref().ok()?, replay.end());
    let ((query, value), cells) = (printed.values.get(index)?, printed.cells.as_ref()?);
    if value_of(query, &end)? == *value || (matches!(query, Query::Sum) && sum_of(cells) == *value)
    {
        return None;
    }
    let board = printed.board(end.board.columns())?;
    let (expected, start, operations) = if matches!(query, Query::Score) {
        let swipes = replay.operations.iter().filter(|operation| operation.is_swipe()).count();
        let is_fair = board == end.board && (trusts_play || swipes <= 1);
        (value_of(query, &end).filter(|_| is_fair)?, &replay.start, &replay.operations[..])
    } else {
        (value_of(query, &Game::new(board.clone()))?, &board, &[][..])
    };
    let size = (operations.len(), start.tile_count(), start.sum());
    (expected != *value).then(|| (size, play(start, operations), *value, expected))
}
