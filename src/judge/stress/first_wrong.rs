//! Finding the case of a replayed input, and the operation in it, at which the solution goes wrong.

use super::failure::with_boards;
use super::run::Trial;
use super::runner::Runner;
use super::shrink::Shrunk;
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::format::Format;
use crate::language::diagnostic::Diagnostic;

/// So many prefixes are tried in turn, since later operations can hide an error from a bisection.
const IN_TURN: usize = 2000;
const TIMEOUTS: usize = 4;

pub(crate) struct FirstWrong {
    /// The index of the case in its input.
    pub case: usize,
    /// Its shortest prefix that is seen to fail.
    pub prefix: Replay,
    /// Whether every shorter prefix was tried.
    is_certain: bool,
    trial: Trial,
}

/// Also cuts `failed` down to that prefix, if it fails in an input of its own.
pub(super) fn find(
    runner: &mut Runner,
    failed: &mut Shrunk,
) -> Result<Option<FirstWrong>, Diagnostic> {
    let (format, case) = (runner.format, failed.run.first_doubtful());
    let Case::Board(replay) = failed.cases[case].clone() else {
        return Ok(None);
    };
    runner.begin("replaying", usize::MAX, TIMEOUTS);
    let alone = runner.run(vec![failed.run.cases[case].clone()])?;
    if alone.is_right() {
        let found = |trial| FirstWrong {
            case,
            prefix: replay,
            is_certain: true,
            trial,
        };
        return Ok(failed.run.trials.get(case).cloned().map(found));
    }

    let padded = |length| format.padded(&replay.prefix(length)).map(Case::Board);
    // Without padding, no prefix below the least length can be sent.
    let least = if format.allows_puts() {
        0
    } else {
        to_usize(*format.length.start())
    };
    // Prefixes shorter than `right` are taken to pass, and the one as long as `wrong` fails.
    let (mut right, mut wrong, mut trial) =
        (least, replay.operations.len(), alone.trials[0].clone());
    *failed = Shrunk {
        cases: vec![Case::Board(replay.clone())],
        run: alone,
    };
    while right < wrong && runner.may_start() {
        let middle = right.midpoint(wrong);
        let mut lengths = if right < IN_TURN {
            right..wrong.min(IN_TURN)
        } else {
            middle..middle + 1
        };
        runner.each(lengths.clone().map_while(padded), |tried| {
            let length = lengths.next().expect("each trial is of a prefix");
            if tried.is_right() {
                right = length + 1;
            } else {
                (wrong, trial) = (length, tried.clone());
            }
            tried.is_right()
        })?;
    }

    let prefix = replay.prefix(wrong);
    let run = runner.run(vec![trial.case.clone()])?;
    if !run.is_right() {
        *failed = Shrunk {
            cases: vec![Case::Board(prefix.clone())],
            run,
        };
    }
    let is_certain = least <= 1 && right >= wrong && wrong <= IN_TURN;
    Ok(Some(FirstWrong {
        case,
        prefix,
        is_certain,
        trial,
    }))
}

impl FirstWrong {
    /// The report, with the boards there. `place` is as in `after line 5 of mine.in`.
    pub fn report(&self, place: &str, format: &Format) -> Diagnostic {
        let verdict = self.trial.verdict;
        let first = if self.is_certain { "first " } else { "" };
        let message = format!("{}: the command is {first}wrong {place}", verdict.name());
        let mut report = Diagnostic::new(verdict.words().code, message);
        if format.has_standard_rule() {
            report = with_boards(report, &self.prefix, &self.trial, format);
        }
        if self.is_certain {
            return report;
        }
        report.with_note("not every earlier line could be tried, so one of those may be wrong too")
    }
}
