//! Finding the case of a replayed input, and the operation in it, at which the program goes wrong.

use super::failure::with_boards;
use super::runner::{Budget, Runner};
use super::trial::FailingInput;
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::diagnosis::CaseOutput;
use crate::judge::format::Format;
use crate::language::diagnostic::Diagnostic;

/// So many prefixes are tried in turn, since later operations can hide an error from a bisection.
const PREFIXES_IN_TURN: usize = 2000;
const BUDGET: Budget = Budget {
    starts: usize::MAX,
    timeouts: 4,
};

pub(crate) struct FirstWrong {
    /// The index of the case in its input.
    pub case: usize,
    /// Its shortest prefix that is seen to fail.
    pub prefix: Replay,
    /// Whether every shorter prefix was tried.
    is_certain: bool,
    output: CaseOutput,
}

/// Also cuts `failing` down to that prefix, if the prefix fails in an input of its own.
pub(super) fn find(
    runner: &mut Runner,
    failing: &mut FailingInput,
) -> Result<Option<FirstWrong>, Diagnostic> {
    let index = failing.first_doubtful();
    let Case::Board(replay) = failing.cases[index].clone() else {
        return Ok(None);
    };
    runner.begin("replaying", BUDGET);
    let alone = runner.run(vec![failing.trial.observation.cases[index].clone()])?;
    let whole = |output: &CaseOutput| FirstWrong {
        case: index,
        prefix: replay.clone(),
        is_certain: true,
        output: output.clone(),
    };
    if alone.outputs[0].is_right() {
        // The case fails only after others, so none of its operations is to blame.
        return Ok(failing.trial.outputs.get(index).map(whole));
    }
    let mut first = whole(&alone.outputs[0]);
    failing.cases = vec![Case::Board(replay.clone())];
    failing.trial = alone;

    first.shorten(runner, &replay)?;
    let trial = runner.run(vec![first.output.case.clone()])?;
    if !trial.is_right() {
        failing.cases = vec![Case::Board(first.prefix.clone())];
        failing.trial = trial;
    }
    Ok(Some(first))
}

impl FirstWrong {
    /// Looks for the shortest prefix of the replay that fails.
    fn shorten(&mut self, runner: &mut Runner, replay: &Replay) -> Result<(), Diagnostic> {
        let format = runner.format;
        // Without padding, no prefix below the least length can be sent.
        let least = if format.allows_puts() {
            0
        } else {
            to_usize(*format.length.start())
        };
        // The shortest failing prefix has a length in this range, or else `untried.end`.
        let mut untried = least..replay.operations.len();
        while !untried.is_empty() && runner.may_start() {
            let lengths = if untried.start < PREFIXES_IN_TURN {
                untried.start..untried.end.min(PREFIXES_IN_TURN)
            } else {
                let middle = untried.start.midpoint(untried.end);
                middle..middle + 1
            };
            let mut length = lengths.start;
            let prefixes = lengths.map_while(|length| format.padded(&replay.prefix(length)));
            runner.run_each(prefixes.map(Case::Board), |output| {
                if output.is_right() {
                    length += 1;
                    untried.start = length;
                } else {
                    untried.end = length;
                    self.output = output.clone();
                }
                output.is_right()
            })?;
        }
        self.prefix = replay.prefix(untried.end);
        self.is_certain = least <= 1 && untried.is_empty() && untried.end <= PREFIXES_IN_TURN;
        Ok(())
    }

    /// The report, with the boards there. `place` is as in `after line 5 of mine.in`.
    pub fn report(&self, place: &str, format: &Format) -> Diagnostic {
        let verdict = self.output.verdict;
        let first = if self.is_certain { "first " } else { "" };
        let message = format!("{}: the command is {first}wrong {place}", verdict.name());
        let mut report = Diagnostic::new(verdict.code(), message);
        if format.has_standard_rule() {
            report = with_boards(report, &self.prefix, &self.output, format);
        }
        if self.is_certain {
            return report;
        }
        report.with_note("not every earlier line could be tried, so one of those may be wrong too")
    }
}
