//! `ops test -- COMMAND`: judging a solution on input files, or on the cases of a suite.

use std::time::Instant;

use super::discovery::SuiteFile;
use super::error::TestError;
use crate::cli::files;
use crate::cli::process::Solution;
use crate::judge::generate::{Case, Plan, Replay};
use crate::judge::stress::Matching;
use crate::judge::suite::{CaseResult, Input, Outcome, tokens};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;
use crate::language::source::Source;

/// Its methods fail only where no other case could run either.
pub(super) struct Judge<'a> {
    pub solution: Solution,
    /// How the cases of a suite are written.
    pub plan: &'a Plan,
    pub matching: Matching,
}

impl Judge<'_> {
    /// Gives the command a file's bytes, and compares its output with the answer file.
    pub fn input_file(&self, file: &SuiteFile) -> Result<CaseResult, Diagnostic> {
        let (name, started) = (file.name(), Instant::now());
        let outcome = match read_pair(file) {
            Ok((input, answer)) if tokens::split(&answer).next().is_some() => {
                let attempt = self.solution.run(&input, answer.len())?;
                let report = attempt.failure(&input, &answer, self.matching);
                report.map_or(Outcome::Passed, |report| Outcome::failed(report.in_file(&name)))
            }
            Ok(_) => Outcome::Skipped(
                TestError::NoAnswer { file: &name, is_input: file.is_input() }.into(),
            ),
            Err(error) => Outcome::failed(error),
        };
        Ok(file.explain_skip(CaseResult::of_file(&name, outcome, started.elapsed())))
    }

    /// Judges the command on a case that has run, unless the case itself is wrong.
    pub fn case(&self, mut result: CaseResult) -> Result<CaseResult, Diagnostic> {
        let started = Instant::now();
        if result.failure().is_none() {
            result.outcome = self.outcome(&result)?;
        }
        result.time += started.elapsed();
        // They may be large, and the result is kept until the end of the run.
        drop(std::mem::take(&mut result.inputs));
        Ok(result)
    }

    fn outcome(&self, result: &CaseResult) -> Result<Outcome, Diagnostic> {
        if result.inputs.is_empty() {
            return Ok(Outcome::Skipped(TestError::NoInput(result).into()));
        }
        let inputs = match result.inputs.express(self.plan) {
            Ok(inputs) => inputs,
            Err(reason) => {
                return Ok(Outcome::Skipped(TestError::Inexpressible(result, reason).into()));
            }
        };
        for input in inputs {
            if let Some(report) = self.failure(&input)? {
                let report = report.maybe_at(result.inputs.span.as_ref(), "this case");
                return Ok(Outcome::failed(report.in_file(&result.file)));
            }
        }
        Ok(Outcome::Passed)
    }

    fn failure(&self, Input { case, padding }: &Input) -> Result<Option<Diagnostic>, Diagnostic> {
        let format = &self.plan.format;
        let (input, answer) = match format.right_answer(case) {
            Ok(answer) => (format.input(case), answer),
            Err(error) => return Ok(Some(error)),
        };
        let attempt = self.solution.run(input.as_bytes(), answer.len())?;
        let failure =
            |shown: &str| attempt.failure(shown.as_bytes(), answer.as_bytes(), self.matching);
        let (Case::Board(Replay { start, operations }), 1..) = (case, padding) else {
            return Ok(failure(&input));
        };
        let own = Replay { start: start.clone(), operations: operations[*padding..].to_vec() };
        let note = format!(
            "as padding, the command first got `{}` {}, which does not change the answer",
            operations[0],
            counted(*padding, "time")
        );
        Ok(failure(&format.input(&Case::Board(own))).map(|report| report.with_note(note)))
    }
}

/// An input, and its answer without any byte-order mark. A missing answer is empty.
fn read_pair(file: &SuiteFile) -> Result<(Vec<u8>, Vec<u8>), Diagnostic> {
    let input = files::read(&file.path)?;
    if let Some(plan) = file.plan {
        plan.read(Source::from_bytes(&file.name(), input.as_slice()))?;
    }
    Ok((input, tokens::without_bom(&file.read_answer(files::read)?.unwrap_or_default())))
}
