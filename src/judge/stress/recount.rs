//! Giving credit for the cases that a broken batch left unanswered, by sending them again.
//!
//! Each start and each timeout costs time, so both are limited. To make the most of them, the cases
//! that end with the same swipe are first sent together: a program that hangs only in `D` then gets
//! its credit for the other three swipes before anything is spent on `D`.

use std::collections::BTreeMap;

use super::input_result::InputResult;
use super::runner::{Batching, Budget, Runner};
use crate::board::Operation;
use crate::judge::case::Case;
use crate::judge::diagnosis::CaseOutput;
use crate::language::diagnostic::Diagnostic;

/// For all the inputs together.
const BUDGET: Budget = Budget {
    starts: 300,
    timeouts: 8,
};
/// The rest of a group is given up after so many of its cases in a row got no answer.
const FAILURES_TO_GIVE_UP: usize = 10;

/// A case that got no output of its own, because its batch broke off.
pub(super) struct UnansweredCase {
    /// The index of its input.
    pub input: usize,
    pub case: Case,
}

/// Sends the cases again, and adds those that are right to the results of their inputs.
pub(super) fn recount(
    runner: &mut Runner,
    cases: Vec<UnansweredCase>,
    results: &mut [InputResult],
) -> Result<(), Diagnostic> {
    runner.set_budget(BUDGET);
    let mut groups = by_last_swipe(cases);
    if groups.len() > 1 {
        for group in &mut groups {
            send_until_broken(runner, group, results)?;
        }
    }
    for group in groups {
        send_in_small_batches(runner, &group, results)?;
    }
    Ok(())
}

/// The cases that end with no swipe form one more group.
fn by_last_swipe(cases: Vec<UnansweredCase>) -> Vec<Vec<UnansweredCase>> {
    let mut groups: BTreeMap<Option<char>, Vec<UnansweredCase>> = BTreeMap::new();
    for unanswered in cases {
        let letter = last_swipe(&unanswered.case);
        groups.entry(letter).or_default().push(unanswered);
    }
    groups.into_values().collect()
}

fn last_swipe(case: &Case) -> Option<char> {
    let Case::Board(replay) = case else {
        return None;
    };
    match replay.operations.last()? {
        Operation::Swipe(direction) => Some(direction.letter()),
        Operation::Put(..) => None,
    }
}

/// Sends full batches until one breaks off. The cases that are still unanswered stay in the group.
fn send_until_broken(
    runner: &mut Runner,
    group: &mut Vec<UnansweredCase>,
    results: &mut [InputResult],
) -> Result<(), Diagnostic> {
    while !group.is_empty() && runner.may_start() {
        let batch = &group[..group.len().min(runner.capacity)];
        let trial = runner.run(batch.iter().map(|one| one.case.clone()).collect())?;
        let settled = trial.outputs.len().min(batch.len());
        for (unanswered, output) in group.drain(..settled).zip(&trial.outputs) {
            credit(output, &mut results[unanswered.input]);
        }
        if !trial.verdict.is_answer() {
            break;
        }
    }
    Ok(())
}

fn send_in_small_batches(
    runner: &mut Runner,
    group: &[UnansweredCase],
    results: &mut [InputResult],
) -> Result<(), Diagnostic> {
    let cases = group.iter().map(|one| one.case.clone());
    let mut index = 0;
    let mut failures_in_a_row = 0;
    runner.run_in_batches(cases, Batching::Doubling { size: 1 }, |output| {
        credit(output, &mut results[group[index].input]);
        index += 1;
        if output.verdict.is_answer() {
            failures_in_a_row = 0;
        } else {
            failures_in_a_row += 1;
        }
        failures_in_a_row < FAILURES_TO_GIVE_UP
    })
}

/// An input that failed never gets full credit, even if each of its cases passes by itself.
fn credit(output: &CaseOutput, result: &mut InputResult) {
    result.unanswered_cases -= 1;
    if output.is_right() && result.right_cases + 1 < result.cases {
        result.right_cases += 1;
    }
}
