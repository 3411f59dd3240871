//! An input that is read by a format, and compared with its answer file.

use super::answer::Answer;
use super::error::SuiteError;
use super::options::Options;
use super::result::{CaseResult, Verdict};
use super::suspects;
use super::usage::{MAX_STEPS, Usage};
use crate::judge::bugs::{self, Form};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

pub(super) fn run(
    source: Source,
    format: &Format,
    answer: Option<&Answer>,
    options: Options,
) -> Result<CaseResult, Diagnostic> {
    let file = source.name().to_owned();
    let cases = format.read_input(source)?;
    let result =
        CaseResult { usage: Usage::of_input(&cases, format), ..CaseResult::of_file(&file) };
    let Some(answer) = answer else {
        return Ok(result.skipped(SuiteError::FileChecksNothing(&file).into()));
    };
    if let Some(form) = options.bug {
        let fails = fails_under(form, format, &cases, |output| answer.matches(output));
        return Ok(if fails { CaseResult { verdict: Verdict::Failed, ..result } } else { result });
    }
    let output = format.write_answer(&cases)?;
    let Some(report) = answer.compare(&output) else {
        return Ok(result);
    };
    let mut result = result.failed(report.listing("the right answer", &output));
    if format.has_standard_rule() && !answer.is_blank() && result.usage.steps <= MAX_STEPS {
        let explains = |form: &Form| {
            result.usage.involves(form.subject())
                && format.answer_under(&cases, form).is_some_and(|output| answer.matches(&output))
        };
        let forms = bugs::forms().filter(|(_, form)| explains(form));
        let bugs = forms.map(|(bug, _)| bug).collect();
        suspects::blame(&mut result, bugs);
    }
    Ok(result)
}

/// Whether a solution with a bug is sure to fail an input. It is not if a search under the bug is
/// too large to finish.
pub(super) fn fails_under(
    form: &Form,
    format: &Format,
    cases: &[Case],
    is_right: impl Fn(&str) -> bool,
) -> bool {
    let crashes =
        |case: &Case| matches!(case, Case::Board(replay) if replay.play(Some(form)).is_none());
    format
        .answer_under(cases, form)
        .map_or_else(|| cases.iter().any(crashes), |output| !is_right(&output))
}
