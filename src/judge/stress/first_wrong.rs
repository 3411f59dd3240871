//! Finding the first operation of a case after which the solution is wrong.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::runner::{Runner, Trial};
use super::{Event, Stage};
use crate::judge::generate::{Case, Replay};
use crate::language::diagnostic::Diagnostic;

/// After this long, the prefixes that are left are bisected.
const TIME_LIMIT: Duration = Duration::from_mins(1);

pub(super) struct FirstWrong {
    /// The length of the shortest prefix that fails.
    pub operations: usize,
    /// Whether every shorter prefix was tried.
    pub is_certain: bool,
    pub trial: Trial,
}

/// Tries every prefix in turn, since later operations can hide an error from a bisection.
///
/// `whole` is the run of the whole replay. If the solution needs all the operations and the format
/// has no padding, nothing is found.
pub(super) fn first_wrong(
    runner: &Runner,
    replay: &Replay,
    whole: &Trial,
) -> Result<Option<FirstWrong>, Diagnostic> {
    let length = replay.operations.len();
    if length == 0 {
        return Ok(None);
    }
    let at_end = (!whole.is_right()).then(|| FirstWrong {
        operations: length,
        is_certain: true,
        trial: whole.clone(),
    });
    let run = |prefix: Replay| runner.run(Case::Board(prefix));
    let padded = |operations| runner.plan.padded(&replay.prefix(operations));
    let is_padding_right = padded(0).map(run).transpose()?.map(|trial| trial.is_right());
    let pads = match is_padding_right {
        Some(true) => true,
        None if length <= 1 => return Ok(at_end),
        _ if run(replay.prefix(0))?.is_right() && !whole.is_right() => false,
        Some(false) => true,
        None => return Ok(None),
    };
    let run_prefix = |operations| {
        run(padded(operations).filter(|_| pads).unwrap_or_else(|| replay.prefix(operations)))
    };

    (runner.notify)(Event::Started(Stage::Prefixes, Some(length)));
    let (started, mut tried, mut found) = (Instant::now(), 0, None);
    runner.each(length, &run_prefix, |operations, trial| {
        tried = operations + 1;
        if !trial.is_right() {
            found = Some(FirstWrong { operations, is_certain: true, trial });
        }
        if found.is_some() || started.elapsed() > TIME_LIMIT {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    let Some(mut first) = found.or(at_end) else { return Ok(None) };
    while tried < first.operations {
        first.is_certain = false;
        let operations = tried.midpoint(first.operations);
        let trial = run_prefix(operations)?;
        if trial.is_right() {
            tried = operations + 1;
        } else {
            (first.operations, first.trial) = (operations, trial);
        }
    }
    Ok(Some(first))
}
