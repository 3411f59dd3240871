//! Finding the case of a replayed input, and the operation in it, at which the solution goes wrong.

use std::ops::ControlFlow;

use super::failure::with_boards;
use super::run::Trial;
use super::runner::{Runner, Stage};
use super::shrink::Shrunk;
use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::language::diagnostic::Diagnostic;

/// So many prefixes are tried in turn, since later operations can hide an error from a bisection.
const IN_TURN: usize = 2000;
const TIMEOUTS: usize = 4;

pub(crate) struct FirstWrong {
    /// The index of the case in its input.
    pub case: usize,
    /// The length of its shortest prefix that is seen to fail.
    pub operations: usize,
    /// Whether every shorter prefix was tried.
    is_certain: bool,
    prefix: Replay,
    trial: Trial,
}

/// Also cuts `failed` down to that prefix, if it fails in an input of its own.
pub(super) fn find(
    runner: &mut Runner,
    failed: &mut Shrunk,
) -> Result<Option<FirstWrong>, Diagnostic> {
    let case = failed.run.first_doubtful();
    let Case::Board(replay) = failed.cases[case].clone() else { return Ok(None) };
    let length = replay.operations.len();
    let whole = failed.run.trials.get(case).filter(|trial| !trial.is_right()).cloned();
    runner.begin(Stage::Prefixes, usize::MAX, TIMEOUTS);
    if failed.cases.len() > 1 {
        let alone = runner.run(vec![failed.run.cases[case].clone()])?;
        if alone.is_right() {
            return Ok(whole.map(|trial| FirstWrong::new(case, replay, true, trial)));
        }
        *failed = Shrunk::new(vec![Case::Board(replay.clone())], alone);
    }

    let format = runner.format();
    let padded = |operations| {
        let prefix = Case::Board(format.padded(&replay.prefix(operations))?);
        format.check(&prefix).is_ok().then_some(prefix)
    };
    // Without padding, no prefix below the least length can be sent.
    let least = usize::try_from(*format.length.start()).unwrap_or(usize::MAX);
    let first = if format.allows_puts() { 0 } else { least.min(length) };
    let in_turn = first..length.min(first + IN_TURN);
    runner.announce(Stage::Prefixes, in_turn.len());
    let (mut right, mut wrong) = (first, length);
    runner.each(in_turn.map_while(padded), |_, trial| {
        if !trial.is_right() {
            wrong = right;
            return ControlFlow::Break(());
        }
        right += 1;
        ControlFlow::Continue(())
    })?;
    let is_certain = right == wrong && first <= 1;

    let mut operations = if right == wrong { wrong } else { right.midpoint(wrong) };
    while let Some(prefix) = padded(operations).filter(|_| operations < length) {
        let run = runner.run(vec![prefix])?;
        if run.is_right() {
            right = operations + 1;
        } else {
            *failed = Shrunk::new(vec![Case::Board(replay.prefix(operations))], run);
            wrong = operations;
        }
        if right >= wrong || !runner.may_start() {
            break;
        }
        operations = right.midpoint(wrong);
    }
    let Case::Board(prefix) = failed.cases[0].clone() else { return Ok(None) };
    Ok(Some(FirstWrong::new(case, prefix, is_certain, failed.run.trials[0].clone())))
}

impl FirstWrong {
    fn new(case: usize, prefix: Replay, is_certain: bool, trial: Trial) -> Self {
        Self { case, operations: prefix.operations.len(), is_certain, prefix, trial }
    }

    /// The report, with the boards there. `place` is as in `after line 5 of mine.in`.
    pub fn report(&self, place: &str, format: &Format) -> Diagnostic {
        let verdict = self.trial.verdict;
        let first = if self.is_certain { "first " } else { "" };
        let message = format!("{}: the command is {first}wrong {place}", verdict.name());
        let mut report = Diagnostic::new(verdict.code().expect("the trial failed"), message);
        if format.has_standard_rule() {
            report = with_boards(report, &self.prefix, &self.trial, format);
        }
        if self.is_certain {
            return report;
        }
        report.with_note("not every earlier line could be tried, so one of those may be wrong too")
    }
}
