//! `ops test -- COMMAND`: judging a solution on input files, and on the cases of scripts.
//!
//! All the inputs are collected first, so that one diagnosis sees every output.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use super::discovery::is_for_validators;
use super::file::SuiteFile;
use super::reporter::SuiteReporter;
use crate::cli::process::Solution;
use crate::cli::{files, paths};
use crate::judge::diagnosis::Matching;
use crate::judge::format::Format;
use crate::judge::generate::Plan;
use crate::judge::stress::{InputResult, InputSource, JudgeSettings, Judgement, TestInput, judge};
use crate::judge::suite::{
    CaseResult, CaseStatus, FinishedCase, InputFile, ScriptInputs, SuiteOptions, script,
};
use crate::judge::tokens;
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::Source;

pub(super) struct CommandJudge<'a> {
    pub solution: Solution,
    /// The plan's format turns the cases of a script into inputs for the command.
    pub plan: &'a Plan,
    /// Whether outputs are matched loosely against their answers: see [`Matching::new`].
    pub is_loose: bool,
    pub fails_fast: bool,
    /// Whether the report on a bad input should say that no other format was given.
    pub is_default_format: bool,
}

/// The cases of a suite, and the inputs that they stand for.
#[derive(Default)]
struct PendingSuite {
    cases: Vec<PendingCase>,
    inputs: Vec<TestInput>,
}

/// A case that waits for the command's results.
struct PendingCase {
    /// The result before the command runs: a pass, unless the case has failed or been skipped already.
    result: CaseResult,
    /// Its `test` statement.
    heading: Option<Span>,
    /// Its part of the suite's inputs.
    inputs: Range<usize>,
}

/// Turns the results of inputs, as they come, into those of cases and files.
struct SuiteProgress {
    waiting: VecDeque<PendingCase>,
    input_results: Vec<InputResult>,
    /// The finished cases of a file that has not been shown yet.
    file_results: Vec<CaseResult>,
    fails_fast: bool,
}

impl CommandJudge<'_> {
    pub fn judge(
        &self,
        found: &[SuiteFile],
        options: SuiteOptions,
        reporter: &mut SuiteReporter,
    ) -> Result<(), Diagnostic> {
        let mut suite = PendingSuite::default();
        for file in found {
            if let Err(error) = suite.add_file(file, &self.plan.format, file.narrow(options)) {
                suite.add_case(file.failed_by(error, self.is_default_format)?, None, []);
            }
        }
        let mut progress = SuiteProgress {
            waiting: suite.cases.into(),
            input_results: Vec::new(),
            file_results: Vec::new(),
            fails_fast: self.fails_fast,
        };
        if progress.show_finished(reporter)?.is_break() {
            return Ok(());
        }
        // The callback cannot return an error, so it stops the run and leaves the error here.
        let mut write_error = None;
        let judgement = self.run_command(&suite.inputs, &mut |input_result| {
            progress.input_results.push(input_result.clone());
            match progress.show_finished(reporter) {
                Ok(flow) => flow,
                Err(error) => {
                    write_error = Some(error);
                    ControlFlow::Break(())
                }
            }
        })?;
        match write_error {
            Some(error) => Err(error),
            None => reporter.add_diagnosis(judgement.diagnosis),
        }
    }

    fn run_command(
        &self,
        inputs: &[TestInput],
        each: &mut dyn FnMut(&InputResult) -> ControlFlow<()>,
    ) -> Result<Judgement, Diagnostic> {
        let settings = JudgeSettings {
            run: &|input, answer_bytes| self.solution.run(input, answer_bytes),
            // A command that uses files of its own may fail if two copies of it run at once.
            jobs: 1,
            matching: Matching::new(&self.plan.format, self.is_loose),
            probes: true,
            counts_every_case: false,
            gives_up: false,
            notify: &|_| {},
        };
        judge(self.plan, InputSource::Given(inputs), &settings, each)
    }
}

impl PendingSuite {
    fn add_file(
        &mut self,
        file: &SuiteFile,
        format: &Format,
        options: SuiteOptions,
    ) -> Result<(), Diagnostic> {
        if file.has_cases(options.purpose) {
            let source = Source::open(&file.path)?;
            let listener = &mut |result, case: &FinishedCase| {
                self.add_script_case(result, case, format);
                ControlFlow::Continue(())
            };
            return script::run(source, None, options, listener).map(drop);
        }
        let result = CaseResult::of_file(&file.name());
        match read_test_input(file, format)? {
            Some(input) => self.add_case(result, None, [input]),
            None => self.add_case(result.skipped(file.no_answer_error()), None, []),
        }
        Ok(())
    }

    /// Queues a case of a script for the command, unless it has failed when `ops` ran it. A case that
    /// checks nothing is queued too, since `ops` computes its answer.
    fn add_script_case(&mut self, mut result: CaseResult, case: &FinishedCase, format: &Format) {
        if result.has_failed() {
            return self.add_case(result, None, []);
        }
        // This takes back the warning that it checks nothing.
        result.status = CaseStatus::Passed;
        result.reports.clear();
        let script_inputs = ScriptInputs::of(case);
        let heading = script_inputs.heading.clone();
        match test_inputs(&script_inputs, &result, format) {
            Ok(inputs) => self.add_case(result, heading, inputs),
            Err(report) => {
                let report = at_case(report, heading.as_ref(), &result.file);
                if report.is_warning() {
                    self.add_case(result.skipped(report), None, []);
                } else {
                    self.add_case(result.failed(report), None, []);
                }
            }
        }
    }

    fn add_case(
        &mut self,
        result: CaseResult,
        heading: Option<Span>,
        inputs: impl IntoIterator<Item = TestInput>,
    ) {
        let start = self.inputs.len();
        self.inputs.extend(inputs);
        self.cases.push(PendingCase {
            result,
            heading,
            inputs: start..self.inputs.len(),
        });
    }
}

impl SuiteProgress {
    /// Shows each file whose inputs all have results. It breaks at a failure under `--fail-fast`.
    fn show_finished(
        &mut self,
        reporter: &mut SuiteReporter,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        let inputs_done = self.input_results.len();
        while let Some(case) = self
            .waiting
            .pop_front_if(|case| case.inputs.end <= inputs_done)
        {
            let result = case.into_result(&self.input_results);
            let stops = self.fails_fast && result.has_failed();
            let next = self.waiting.front();
            let ends_file = next.is_none_or(|next| next.result.file != result.file);
            self.file_results.push(result);
            if stops || ends_file {
                reporter.add_file(std::mem::take(&mut self.file_results))?;
            }
            if stops {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl PendingCase {
    /// A case fails with the report on its first wrong input.
    fn into_result(self, input_results: &[InputResult]) -> CaseResult {
        let mut result = self.result;
        for input_result in &input_results[self.inputs] {
            result.time += input_result.time;
            if let Some(report) = &input_result.report {
                let report = at_case(report.clone(), self.heading.as_ref(), &result.file);
                return result.failed(report);
            }
        }
        result
    }
}

/// Every input below a folder, each of which must have an answer. If the user has named the format,
/// each must keep to its limits too.
pub(in crate::cli) fn read_data(
    folder: &Path,
    format: &Format,
    is_format_named: bool,
) -> Result<Vec<TestInput>, Diagnostic> {
    let roots = [folder.to_owned()];
    let mut inputs = Vec::new();
    for path in paths::files(&roots, &["in"]) {
        let file = SuiteFile::new(path?, is_format_named.then_some(format));
        if !is_for_validators(&file, &roots) {
            let input = read_test_input(&file, format)?;
            inputs.push(input.ok_or_else(|| file.no_answer_error())?);
        }
    }
    if inputs.is_empty() {
        let message = format!("{} holds only invalid inputs", folder.display());
        return Err(Diagnostic::new(Code::NothingChecked, message));
    }
    Ok(inputs)
}

/// A file's bytes with its answer: that of its answer file or, failing that, of the reference.
/// It is `None` if there is no answer.
fn read_test_input(file: &SuiteFile, format: &Format) -> Result<Option<TestInput>, Diagnostic> {
    let name = file.name();
    let text = files::read(&file.path)?;
    let mut answer = file.read_answer()?.map(|bytes| tokens::without_bom(&bytes));
    if file.format.is_some() {
        let input = InputFile::read(&name, &text, format)?;
        // A format without the standard rule has a reference, which can supply the answer.
        if answer.is_none() && !format.has_standard_rule() {
            answer = Some(input.right_answer()?.into());
        }
    }
    let answer = answer.unwrap_or_default();
    if tokens::split(&answer).next().is_none() {
        return Ok(None);
    }
    Ok(Some(TestInput::of_file(format, name, text, answer)))
}

/// The inputs for a case of a script. The error is a warning if the format cannot express the case.
fn test_inputs(
    script_inputs: &ScriptInputs,
    case: &CaseResult,
    format: &Format,
) -> Result<Vec<TestInput>, Diagnostic> {
    if script_inputs.is_empty() {
        return Err(skip_warning(case, "it neither uses the board nor counts"));
    }
    let cases = script_inputs
        .cases(format)
        .map_err(|reason| skip_warning(case, &reason.to_string()))?;
    let mut inputs = Vec::new();
    for game_or_count in &cases {
        // A game that is cut at a checkpoint may be too short for the format, and is then left out.
        if format.express(game_or_count).is_ok() {
            inputs.push(TestInput::of_case(format, case.title(), game_or_count)?);
        }
    }
    Ok(inputs)
}

fn skip_warning(case: &CaseResult, reason: &str) -> Diagnostic {
    let subject = match &case.name {
        Some(name) => format!("case {}", quoted(name)),
        None => case.file.clone(),
    };
    Diagnostic::new(Code::CaseSkipped, format!("{subject} is skipped: {reason}"))
}

fn at_case(report: Diagnostic, heading: Option<&Span>, file: &str) -> Diagnostic {
    report.maybe_at(heading, "this case").in_file(file)
}
