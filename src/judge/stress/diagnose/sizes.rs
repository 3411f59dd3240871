//! Findings about which kinds of case a solution fails.

use std::collections::HashSet;

use super::reader::{Reader, Sample};
use crate::board::Board;
use crate::judge::format::Puzzle;
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::runner::Runner;
use crate::judge::stress::verdict::Verdict;

/// So many cases of a kind must pass before the solution is said to be right on that kind.
const ENOUGH: usize = 8;

/// The finding, if the solution is written for some sizes only. What it makes of another board
/// then says nothing about its swipes.
pub(super) fn finding(runner: &Runner, reader: &Reader) -> Option<Explanation> {
    let Puzzle::Board(limits) = &runner.format.puzzle else {
        return None;
    };
    let record = &runner.record;
    let samples = reader.samples(&record.trials);
    assumed_size(&samples, &limits.start)
        .or_else(|| only_large(&samples, &reader.samples(&record.trials[..record.cases])))
}

fn assumed_size(samples: &[Sample], usual: &Board) -> Option<Explanation> {
    let size = |sample: &Sample| sample.replay.start.size_label();
    let failed = samples
        .iter()
        .filter(|it| it.verdict != Verdict::Right)
        .map(size)
        .collect::<HashSet<_>>();
    // In a batch, an output that is too long may start like the answer by chance.
    let passed = samples
        .iter()
        .map(size)
        .filter(|it| *it != usual.size_label() && !failed.contains(it));
    let fails_all_others = failed.len() > 1 && passed.count() < ENOUGH / 2;
    if fails_all_others && passes_all(samples, |sample| size(sample) == usual.size_label()) {
        return Some(Explanation::new(
            "only-one-size",
            format!(
                "The program is right only on boards of {}",
                usual.size_label()
            ),
            "Take the size from the input, for the arrays and for the bounds of every loop.",
        ));
    }
    let is_square = |sample: &Sample| sample.replay.start.rows() == sample.replay.start.columns();
    // The failure must not be one that only needs a longer line than any square had.
    let longest_square = samples.iter().filter(|it| is_square(it)).map(side).max()?;
    let is_shape = samples
        .iter()
        .any(|it| it.verdict != Verdict::Right && side(it) <= longest_square);
    (is_shape && passes_all(samples, is_square)).then(|| {
        Explanation::new(
            "only-square-boards",
            "The program is right only on square boards",
            "Look for the number of rows where that of the columns is meant, or the other way round.",
        )
    })
}

/// The finding, if every case fails from some size on, and no smaller sample does.
fn only_large(samples: &[Sample], cases: &[Sample]) -> Option<Explanation> {
    /// A wrong swipe may need a line as long as this to show.
    const USUAL_SIDE: usize = 4;
    let least = samples
        .iter()
        .filter(|it| it.verdict != Verdict::Right)
        .map(side)
        .min()?;
    let fails_all = cases
        .iter()
        .all(|case| side(case) < least || case.verdict != Verdict::Right);
    (least > USUAL_SIDE && fails_all && passes_all(samples, |it| side(it) < least)).then(|| {
        Explanation::new(
            "only-large-boards",
            format!("The program fails only on boards with a side of {least} or more"),
            "Check the sizes of its arrays, and the bounds of its loops.",
        )
    })
}

pub(super) fn only_with_put(samples: &[Sample]) -> Option<Explanation> {
    let has_no_put = |sample: &Sample| {
        let operations = &sample.replay.operations;
        !operations.is_empty() && operations.iter().all(|operation| operation.is_swipe())
    };
    passes_all(samples, has_no_put).then(|| {
        Explanation::new(
            "only-with-put",
            "The program fails only on cases with a `P`",
            "If the problem has no `P`, pass `--style swipes`.",
        )
    })
}

/// Whether some sample fails, but none of a kind of which there are enough.
fn passes_all(samples: &[Sample], is_of_kind: impl Fn(&Sample) -> bool) -> bool {
    let (own, others): (Vec<_>, Vec<_>) = samples.iter().partition(|sample| is_of_kind(sample));
    let is_right = |sample: &&Sample| sample.verdict == Verdict::Right;
    own.len() >= ENOUGH && own.iter().all(is_right) && !others.iter().all(is_right)
}

fn side(sample: &Sample) -> usize {
    sample
        .replay
        .start
        .rows()
        .max(sample.replay.start.columns())
}
