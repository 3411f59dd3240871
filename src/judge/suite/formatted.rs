//! An input that is read by a format, and compared with its answer file.

use std::time::Instant;

use super::{CaseResult, Failure, Options, Outcome, SuiteError, TestFile, Usage, suspects};
use crate::judge::bugs::Form;
use crate::judge::generate::{Case, Plan};
use crate::language::diagnostic::Diagnostic;

pub(super) fn run(file: &TestFile, plan: &Plan, options: Options) -> CaseResult {
    let (started, mut usage) = (Instant::now(), Usage::default());
    let outcome = read(file, plan).and_then(|case| {
        usage.note_input(&case, &plan.format);
        outcome(file, plan, &case, &usage, options)
    });
    let outcome = outcome.unwrap_or_else(|error| Outcome::failed(error.in_file(&file.name)));
    CaseResult { usage, ..CaseResult::of_file(&file.name, outcome, started.elapsed()) }
}

pub(super) fn right_answer(file: &TestFile, plan: &Plan) -> Result<String, Diagnostic> {
    plan.format.right_answer(&read(file, plan)?)
}

/// Whether a solution with a bug is sure to fail a case. It is not if a search under the bug is
/// too large to finish.
pub(super) fn fails_under(
    form: &Form,
    plan: &Plan,
    case: &Case,
    is_right: impl Fn(&str) -> bool,
) -> bool {
    match (plan.format.answer(case, Some(form)), case) {
        (Some(output), _) => !is_right(&output),
        (None, Case::Board(replay)) => replay.play(Some(form)).is_none(),
        (None, Case::Keypad(..)) => false,
    }
}

fn read(file: &TestFile, plan: &Plan) -> Result<Case, Diagnostic> {
    plan.read((file.open)()?)
}

fn outcome(
    file: &TestFile,
    plan: &Plan,
    case: &Case,
    usage: &Usage,
    options: Options,
) -> Result<Outcome, Diagnostic> {
    let Some(answer) = &file.answer else {
        return Ok(Outcome::Skipped(SuiteError::NoAnswer(&file.name).into()));
    };
    if let Some(form) = options.bug {
        let fails = fails_under(form, plan, case, |output| answer.matches(output));
        return Ok(if fails { Outcome::Failed(Failure::default()) } else { Outcome::Passed });
    }
    let output = plan.format.right_answer(case)?;
    let Some(report) = answer.compare(&output) else { return Ok(Outcome::Passed) };
    let mut failure = Failure {
        reports: vec![report.listing("the right answer", &output)],
        ..Failure::default()
    };
    let steps = match case {
        Case::Board(replay) => replay.operations.len(),
        Case::Keypad(..) => 1,
    };
    let search_steps = plan.format.search_depth().map_or(0, suspects::search_steps);
    if !answer.is_blank() && steps.saturating_add(search_steps) <= suspects::MAX_STEPS {
        failure.blame(suspects::among(options, |form| {
            usage.involves(form.subject())
                && plan
                    .format
                    .answer(case, Some(form))
                    .is_some_and(|output| answer.matches(&output))
        }));
    }
    Ok(Outcome::Failed(failure))
}
