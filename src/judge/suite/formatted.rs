//! An input that is read by a format, and compared with its answer file.

use std::time::Instant;

use super::{CaseResult, Failure, Options, Outcome, SuiteError, TestFile, Usage, suspects};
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
    let passes_under =
        |form| plan.format.answer(case, Some(form)).is_some_and(|output| answer.matches(&output));
    if let Some(form) = options.bug {
        let passes = passes_under(form);
        return Ok(if passes { Outcome::Passed } else { Outcome::Failed(Failure::default()) });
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
            usage.involves(form.subject()) && passes_under(form)
        }));
    }
    Ok(Outcome::Failed(failure))
}
