//! An input that is read by a format, and compared with its answer file.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::error::SuiteError;
use super::recording::{Fit, Listener, Recording};
use super::result::CaseResult;
use super::usage::Usage;
use crate::judge::bugs::Form;
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

pub(crate) fn run(
    source: Source,
    format: &Format,
    answer: Option<&Answer>,
    listener: Listener,
) -> Result<ControlFlow<()>, Diagnostic> {
    let file = &source.name().to_owned();
    let (cases, mut result) = (format.read_input(source)?, CaseResult::of_file(file));
    if let Some(answer) = answer {
        let right = format.write_answer(&cases).map_err(|error| error.in_file(file))?;
        if let Some(report) = answer.compare(&right) {
            result = result.failed(report.listing("the right answer", &right));
        }
    } else {
        result = result.skipped(SuiteError::FileChecksNothing(file).into());
    }
    let under = &|form: Option<&'static Form>| match form.zip(answer) {
        Some((form, answer)) => fit(form, format, &cases, |output| answer.matches(output)),
        None => Fit::Unknown,
    };
    let recording = Recording { usage: &Usage::of_input(&cases, format), items: [&[], &[]], under };
    Ok(listener(recording.blame(result), &recording))
}

/// How a solution with a bug does on an input.
pub(super) fn fit(
    form: &Form,
    format: &Format,
    cases: &[Case],
    is_right: impl Fn(&str) -> bool,
) -> Fit {
    let crashes =
        |case: &Case| matches!(case, Case::Board(replay) if replay.play(Some(form)).is_none());
    match format.has_standard_rule().then(|| format.answer_under(cases, form)) {
        Some(Some(output)) if is_right(&output) => Fit::Passes,
        Some(Some(_)) => Fit::Fails,
        Some(None) if cases.iter().any(crashes) => Fit::Fails,
        Some(None) | None => Fit::Unknown,
    }
}
