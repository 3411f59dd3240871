//! `ops test` without a command: checking each file's expectations and its answer.

use std::ops::ControlFlow;
use std::time::Instant;

use super::file::SuiteFile;
use super::reporter::SuiteReporter;
use super::update::{UpdateOutcome, Updater};
use crate::cli::files;
use crate::judge::format::{Format, UnusualInputs};
use crate::judge::suite::{
    AnswerEvidence, AnswerFile, CaseResult, CoverageTracker, FinishedCase, InputFile, SuiteOptions,
    script,
};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

#[derive(Default)]
pub(super) struct SuiteChecker<'a> {
    /// It is `None` without `--update`.
    pub updater: Option<Updater<'a>>,
    /// It is `None` without `--bugs`.
    pub coverage: Option<CoverageTracker>,
    pub fails_fast: bool,
    /// Whether the report on a bad input should say that no other format was given.
    pub is_default_format: bool,
    pub answers: AnswerEvidence,
    pub unusual_inputs: UnusualInputs,
}

impl SuiteChecker<'_> {
    /// Shows the results of each file, and then what holds for all the files together.
    pub fn check(
        &mut self,
        found: &mut [SuiteFile],
        format: Option<&Format>,
        options: SuiteOptions,
        reporter: &mut SuiteReporter,
    ) -> Result<(), Diagnostic> {
        for file in found {
            self.check_file(file, options, reporter)?;
            if self.fails_fast && reporter.has_failure() {
                break;
            }
        }
        for warning in std::mem::take(&mut self.unusual_inputs).warnings() {
            reporter.add_warning(warning)?;
        }
        if let Some(diagnosis) = std::mem::take(&mut self.answers).diagnose(format, options) {
            reporter.add_diagnosis_of_answers(diagnosis)?;
        }
        if self.updater.as_ref().is_some_and(|updater| !updater.force) && reporter.has_wrong_value()
        {
            let note = "`--update` keeps what is written; `--force` replaces a wrong value";
            reporter.console.note(note)?;
        }
        Ok(())
    }

    fn check_file(
        &mut self,
        file: &mut SuiteFile,
        options: SuiteOptions,
        reporter: &mut SuiteReporter,
    ) -> Result<(), Diagnostic> {
        let mut script_error = None;
        if let Some(updater) = &self.updater {
            match updater.update(file, options, reporter) {
                Ok(UpdateOutcome::Done) => {}
                Ok(UpdateOutcome::ScriptHasError(error)) => script_error = Some(error),
                Err(error) => {
                    return reporter.add_file(vec![file.failed_by(error, self.is_default_format)?]);
                }
            }
        }

        let mut results = Vec::new();
        if let Err(error) = self.run_cases(file, file.narrow(options), &mut results) {
            results.push(file.failed_by(error, self.is_default_format)?);
        }
        let Some(error) = script_error else {
            return reporter.add_file(results);
        };
        // The run may have missed the error: a filter can leave out the case that has it.
        let is_reported = results
            .iter()
            .flat_map(CaseResult::all_reports)
            .any(|report| report.code() == error.code() && report.line() == error.line());
        if !is_reported {
            results.push(CaseResult::of_file(&file.name()).failed(error.clone()));
        }
        reporter.add_file(results)?;
        reporter.console.note(&not_updated_note(file, &error))
    }

    /// Adds a result for each case to `results`, so that the earlier ones are not lost with an error.
    fn run_cases(
        &mut self,
        file: &SuiteFile,
        options: SuiteOptions,
        results: &mut Vec<CaseResult>,
    ) -> Result<(), Diagnostic> {
        let answer = match (&file.answer, file.read_answer()?) {
            (Some(path), Some(bytes)) => Some(AnswerFile::read(path, bytes)?),
            _ => None,
        };
        let mut started = Instant::now();
        let listener = &mut |mut result: CaseResult, case: &FinishedCase| {
            if let Some(tracker) = &mut self.coverage {
                tracker.add(&result, case);
            }
            self.answers.add(&result, case);
            // An input that checks nothing lacks its answer, which is an error and not a warning.
            if file.is_input() && result.name.is_none() && result.has_report(Code::ChecksNothing) {
                result = result.skipped(file.no_answer_error());
            }
            result.time = started.elapsed();
            started = Instant::now();
            let stops = self.fails_fast && result.has_failed();
            results.push(result);
            if stops {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };

        let Some(format) = file.format else {
            let source = Source::open(&file.path)?;
            return script::run(source, answer.as_ref(), options, listener).map(drop);
        };
        let name = file.name();
        let bytes = files::read(&file.path)?;
        let input = InputFile::read(&name, &bytes, format)?;
        if let Some(unusual) = input.unusual_input() {
            self.unusual_inputs.add(unusual);
        }
        input.check(answer.as_ref(), listener).map(drop)
    }
}

fn not_updated_note(file: &SuiteFile, error: &Diagnostic) -> String {
    let cause = match error.line() {
        Some(line) => format!("the error on line {line}"),
        None => "its error".to_owned(),
    };
    format!("{} is not updated, because of {cause}", file.name())
}
