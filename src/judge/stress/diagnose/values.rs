//! Faults in how the board is printed, and in the rest of the answer.

use super::reader::Sample;
use crate::board::Board;
use crate::judge::case::Replay;
use crate::judge::stress::explanation::{Explanation, play};
use crate::judge::stress::printed::{cells_of, value_of};
use crate::judge::stress::simpler::replay_weight;
use crate::judge::stress::verdict::Verdict;
use crate::language::syntax::Query;

/// The finding, if the boards are wrong only for being printed, or read, column by column.
pub(super) fn transposed(samples: &[Sample]) -> Option<Explanation> {
    let all_show = |result: fn(Replay) -> Option<Board>| {
        samples.iter().all(
            |Sample {
                 replay, outcome, ..
             }| {
                let Ok(printed) = outcome else { return true };
                printed.cells == result(replay.clone()).as_ref().map(cells_of)
            },
        )
    };
    let (name, verb, advice) = if all_show(|replay| Some(replay.end().board)) {
        return None;
    } else if all_show(|replay| Some(by_columns(&replay.end().board))) {
        (
            "board-transposed",
            "is right, but is printed",
            "Print the board row by row.",
        )
    } else if all_show(|it| {
        Some(
            Replay {
                start: by_columns(&it.start),
                ..it
            }
            .play(None)?
            .board,
        )
    }) {
        (
            "wrong-start",
            "starts",
            "Read or write the start board row by row.",
        )
    } else {
        return None;
    };
    Some(Explanation::new(
        name,
        format!("The board {verb} with its columns as rows"),
        advice,
    ))
}

fn by_columns(board: &Board) -> Board {
    let mut cells: Vec<_> = board.cells().collect();
    cells.sort_by_key(|&(cell, _)| (cell.column(), cell.row()));
    Board::new(
        board.rows(),
        cells.into_iter().map(|(_, tile)| tile).collect(),
    )
}

/// The values, such as the sum, that the swipes do not account for, each with its simplest example.
/// `trusts_play` tells that no fault was found in the swipes.
pub(super) fn wrong_values(samples: &[Sample], trusts_play: bool) -> Vec<Explanation> {
    let mut examples = Vec::new();
    for sample in samples
        .iter()
        .filter(|sample| sample.verdict == Verdict::WrongAnswer)
    {
        for (query, printed) in sample.outcome.iter().flat_map(|printed| &printed.values) {
            let Some(replay) = source(query, sample, trusts_play) else {
                continue;
            };
            let [expected, right] = [&replay, &sample.replay].map(|it| value_of(query, &it.end()));
            if let Some(expected) = expected.filter(|it| it != printed && right != Some(*printed)) {
                examples.push((query, replay, *printed, expected));
            }
        }
    }
    examples.sort_by_cached_key(|(query, replay, ..)| (query.to_string(), replay_weight(replay)));
    examples.dedup_by_key(|(query, ..)| query.to_string());
    let finding = |(query, replay, printed, expected): (&Query, Replay, _, _)| {
        let name = if matches!(query, Query::Sum) {
            "wrong-sum"
        } else {
            "wrong-value"
        };
        let advice = "Check how it is computed; no fault that was found in the swipes explains it.";
        Explanation::new(name, format!("The printed {query} is wrong"), advice).with_example(
            format!("for {} it is {printed}, not {expected}", play(&replay)),
        )
    };
    examples.into_iter().map(finding).collect()
}

/// What a value should follow from: the printed board, or else the play if that went right.
fn source(
    query: &Query,
    Sample {
        replay, outcome, ..
    }: &Sample,
    trusts_play: bool,
) -> Option<Replay> {
    let printed = outcome.as_ref().ok()?;
    if printed.cells.is_none() {
        return trusts_play.then(|| replay.clone());
    }
    if !matches!(query, Query::Score) {
        return Some(Replay {
            start: printed.board(replay.start.columns())?,
            operations: Vec::new(),
        });
    }
    let swipes = replay
        .operations
        .iter()
        .filter(|operation| operation.is_swipe())
        .count();
    ((trusts_play || swipes <= 1) && printed.shows(&replay.end())).then(|| replay.clone())
}
