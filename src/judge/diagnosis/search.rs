//! Diagnosing a program that searches for the best tile, of which only that tile can be seen.

use super::Diagnosis;
use super::finding::{Finding, WrongBest};
use super::observation::CaseOutput;
use super::printed::{Printed, PrintedNumber};
use super::rules::{WITH_ONE_BUG, certain_findings, slide_of, wrong_swipe_rules};
use crate::board::{Board, Tile, search};
use crate::judge::bugs::{Rules, WrongRule, WrongSlide};
use crate::judge::format::Format;
use crate::language::diagnostic::wording::counted;
use crate::language::syntax::Query;
use crate::progress::unwatched;

/// A search under a wrong rule gives up after looking at this many cells.
const MAX_CELLS: usize = 1 << 21;
/// A deeper search could take very long on a large board.
const DEEPEST: u64 = 10;

/// A board, with the tile that was printed for it and the right one.
struct SeenSearch<'a> {
    board: &'a Board,
    printed: PrintedNumber,
    expected: PrintedNumber,
}

pub(super) fn diagnose(format: &Format, depth: u64, outputs: &[CaseOutput]) -> Diagnosis {
    let mut searches: Vec<SeenSearch> = outputs
        .iter()
        .filter_map(|output| SeenSearch::read(format, output))
        .collect();
    // Small boards that the program fails rule out most guesses at once.
    searches.sort_by_key(|one| {
        let board = one.board;
        let size = (board.tile_count(), board.sum());
        (board.cell_count(), one.is_right(), size)
    });
    if searches.iter().all(SeenSearch::is_right) {
        return Diagnosis::default();
    }
    if let Some(finding) = wrong_depth(&searches, depth) {
        return Diagnosis::of(vec![finding]);
    }
    wrong_slide(&searches, depth)
        .unwrap_or_else(|| Diagnosis::of(vec![wrong_best(&searches, depth)]))
}

impl<'a> SeenSearch<'a> {
    fn read(format: &Format, output: &'a CaseOutput) -> Option<Self> {
        if !output.verdict.is_answer() {
            return None;
        }
        let board = &output.replay()?.start;
        Some(Self {
            board,
            printed: best_in(&output.attempt.output, format, board)?,
            expected: best_in(&output.answer, format, board)?,
        })
    }

    fn is_right(&self) -> bool {
        self.printed == self.expected
    }

    fn has_printed(&self, tile: Tile) -> bool {
        self.printed == tile.value().into()
    }
}

/// The value of `{best N}` in an answer or an output.
fn best_in(text: &[u8], format: &Format, board: &Board) -> Option<PrintedNumber> {
    let mut values = Printed::read(&format.answer, board, text)?
        .values
        .into_iter();
    let (_, best) = values.find(|(query, _)| matches!(query, Query::Best(_)))?;
    Some(best)
}

fn wrong_depth(searches: &[SeenSearch], expected: u64) -> Option<Finding> {
    let mut depths: Vec<u64> = (0..=DEEPEST).collect();
    depths.extend([expected.saturating_sub(1), expected + 1]);
    depths.retain(|&depth| depth != expected);
    depths.sort_by_key(|depth| depth.abs_diff(expected));
    let actual = depths.into_iter().find(|&depth| {
        searches.iter().all(|one| {
            search::best(one.board, depth, &mut unwatched).is_ok_and(|tile| one.has_printed(tile))
        })
    })?;
    Some(Finding::SearchDepth { expected, actual })
}

/// The wrong slide under which a right search gives every output, if there is one.
fn wrong_slide(searches: &[SeenSearch], depth: u64) -> Option<Diagnosis> {
    let mut fitting = WITH_ONE_BUG.clone();
    // A search that tries all four swipes is no worse for mixing up their names.
    fitting.retain(|rules| slide_of(rules).is_some());
    let mut compared = 0;
    for seen in searches {
        let Some(still_fitting) = rules_that_give(&fitting, seen, depth) else {
            break;
        };
        fitting = still_fitting;
        compared += 1;
    }
    if fitting.is_empty() || searches[..compared].iter().all(SeenSearch::is_right) {
        return None;
    }

    // To a search, a swipe that moves nothing is one that it never tries.
    let stuck = fitting
        .iter()
        .find(|rules| slide_of(rules) == Some(WrongSlide::Nothing));
    let mut diagnosis = Diagnosis::of(match stuck {
        Some(rules) => {
            let directions = wrong_swipe_rules(rules).into_iter().map(|rule| rule.asked);
            vec![Finding::NeverTried(directions.collect())]
        }
        None => certain_findings(&fitting, &[]),
    });
    if compared < searches.len() {
        diagnosis.notes.push(format!(
            "the outputs for {} were not compared with the bug, since that would take too long",
            counted(searches.len() - compared, "large board")
        ));
    }
    Some(diagnosis)
}

/// Those of the rules under which a search gives the printed tile, or `None` if one is too slow.
fn rules_that_give(all: &[Rules], seen: &SeenSearch, depth: u64) -> Option<Vec<Rules>> {
    let max_boards = MAX_CELLS / seen.board.cell_count();
    let mut fitting = Vec::new();
    for &rules in all {
        if seen.has_printed(rules.search(seen.board, depth, Tile::MAX, max_boards)?) {
            fitting.push(rules);
        }
    }
    Some(fitting)
}

/// The searches are given from the smallest.
fn wrong_best(searches: &[SeenSearch], depth: u64) -> Finding {
    let wrong: Vec<&SeenSearch> = searches.iter().filter(|one| !one.is_right()).collect();
    let too_low = wrong
        .iter()
        .filter(|one| one.printed < one.expected)
        .count();
    let smallest = wrong[0];
    Finding::WrongBest(WrongBest {
        board: smallest.board.clone(),
        expected: smallest.expected,
        printed: smallest.printed,
        swipes: search::swipes_to_best(smallest.board, depth, &mut unwatched).ok(),
        only_misses_start: wrong
            .iter()
            .all(|one| one.expected == one.board.max().into()),
        errs_both_ways: (1..wrong.len()).contains(&too_low),
    })
}
