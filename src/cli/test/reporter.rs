//! Showing the results of `ops test` as they come, and deciding whether the run passes.

use std::path::Path;

use crate::cli::console::{Console, Status};
use crate::cli::files;
use crate::judge::diagnosis::{Diagnosis, Finding};
use crate::judge::suite::{BugCoverage, CaseResult, CaseStatus, Coverage, HOW_TO_CHECK};
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report;
use crate::report::results::{self, CaseCounts, SuiteSummary};

pub(super) struct SuiteReporter<'a> {
    pub console: &'a mut Console,
    /// The files in which only some cases were selected. Those cases are listed even if they pass.
    pub partly_run_files: Vec<String>,
    as_json: bool,
    summary: SuiteSummary,
}

impl<'a> SuiteReporter<'a> {
    pub fn new(console: &'a mut Console, as_json: bool) -> Self {
        Self {
            console,
            partly_run_files: Vec::new(),
            as_json,
            summary: SuiteSummary::default(),
        }
    }

    /// Prints text for a person, unless standard output is to hold JSON.
    pub fn print(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.as_json {
            return Ok(());
        }
        self.console.print(text)
    }

    /// Reports an error that belongs to no case, and does not end the run.
    pub fn add_error(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        let shown = self.console.report(&error);
        self.summary.errors.push(error);
        shown
    }

    /// Reports a warning about several files. It joins the reports of the one that it points at.
    pub fn add_warning(&mut self, warning: Diagnostic) -> Result<(), Diagnostic> {
        self.console.report(&warning)?;
        let mut results = self.summary.results.iter_mut();
        if let Some(result) = results.find(|result| warning.file() == Some(&result.file)) {
            result.reports.push(warning);
        }
        Ok(())
    }

    /// Shows the results of one file.
    pub fn add_file(&mut self, results: Vec<CaseResult>) -> Result<(), Diagnostic> {
        let shown = self.show_file(&results);
        self.summary.results.extend(results);
        shown
    }

    /// Shows the bugs that were found in the solution under test.
    pub fn add_diagnosis(&mut self, diagnosis: Diagnosis) -> Result<(), Diagnostic> {
        if !diagnosis.findings.is_empty() {
            let findings = report::diagnosis::findings(&diagnosis, self.console.stdout_style);
            self.print(&format!("{findings}\n"))?;
        }
        self.summary.diagnosis = diagnosis;
        Ok(())
    }

    /// Shows the bug that explains the wrong answer files, and records it in the `suspects` of each
    /// case whose answer differs.
    pub fn add_diagnosis_of_answers(&mut self, diagnosis: Diagnosis) -> Result<(), Diagnostic> {
        let bugs = diagnosis.findings.iter().flat_map(Finding::bugs);
        let suspects: Vec<_> = bugs.map(|bug| bug.name).collect();
        for result in &mut self.summary.results {
            if result.has_report(Code::AnswerDiffers) {
                result.suspects.clone_from(&suspects);
            }
        }
        self.print("The answer files may have come from a program with this bug:\n")?;
        self.add_diagnosis(diagnosis)
    }

    /// Shows the table of `--bugs`. A missed bug fails the run.
    pub fn add_coverage(&mut self, entries: Vec<BugCoverage>) -> Result<(), Diagnostic> {
        let mut is_any_relevant = false;
        for entry in &entries {
            match entry.coverage {
                Coverage::Irrelevant => continue,
                Coverage::Missed { .. } => self.console.raise_status(Status::Differs),
                Coverage::Caught(_) => {}
            }
            is_any_relevant = true;
        }
        if !is_any_relevant {
            return Err(nothing_checked(
                "no known bug could change the result of any case",
                "a case must swipe, have a `P`, search or count",
            ));
        }
        let table = results::coverage_table(&entries, self.console.stdout_style);
        self.summary.coverage = entries;
        self.print(&format!("\n{table}"))
    }

    pub fn has_failure(&self) -> bool {
        self.summary.results.iter().any(CaseResult::has_failed)
    }

    pub fn has_wrong_value(&self) -> bool {
        self.reports()
            .any(|report| report.is(Code::ExpectFailed) || report.is(Code::AnswerDiffers))
    }

    /// Prints the totals, and fails if the run has checked less than it was asked to.
    pub fn show_totals(
        &mut self,
        filter: Option<&str>,
        denies_warnings: bool,
    ) -> Result<(), Diagnostic> {
        let counts = CaseCounts::of(&self.summary.results);
        self.print(&format!("{counts}\n"))?;

        let unsent = self.count_reports(Code::CaseSkipped);
        if unsent > 0 {
            let cases = counted(unsent, "case");
            return Err(nothing_checked(
                &format!("{cases} could not be sent to the command"),
                "describe its input with `--format`, `--input` or `--puzzle`, \
                 or choose cases with `--filter`",
            ));
        }
        // An error or a missing answer has failed the run already, and explains why little was checked.
        if !self.summary.errors.is_empty() || self.count_reports(Code::NoAnswer) > 0 {
            return Ok(());
        }
        if let Some(text) = filter
            && self.summary.results.is_empty()
        {
            return Err(nothing_checked(
                &format!("no case has {} in its name or path", quoted(text)),
                "`ops test --list` lists the cases",
            ));
        }
        if counts.passed + counts.failed == 0 {
            return Err(nothing_checked("no case checked anything", HOW_TO_CHECK));
        }
        let warnings = self.reports().filter(|report| report.is_warning()).count();
        if denies_warnings && warnings > 0 {
            let warnings = counted(warnings, "warning");
            let message = format!("`--deny-warnings` does not allow {warnings}");
            return self.add_error(Diagnostic::new(Code::NothingChecked, message));
        }
        Ok(())
    }

    /// Writes the reports for `--json` and `--junit`. If an error ended the run, they include it.
    pub fn conclude(
        mut self,
        outcome: Result<(), Diagnostic>,
        junit: Option<&Path>,
    ) -> Result<(), Diagnostic> {
        // Flush first, so that the reports include any write error, and so that the earlier text comes
        // before a JUnit report on standard output.
        let outcome = outcome.and(self.console.flush());
        if let Err(error) = &outcome {
            self.summary.errors.push(error.clone());
        }
        if self.as_json {
            self.console.print(&results::json(&self.summary))?;
            self.console.flush()?;
        }
        let may_replace = true;
        if let Some(path) = junit
            && let Err(error) =
                files::write(path, report::junit(&self.summary).as_bytes(), may_replace)
        {
            self.console.report(&error)?;
        }
        outcome
    }

    fn reports(&self) -> impl Iterator<Item = &Diagnostic> {
        self.summary
            .results
            .iter()
            .flat_map(CaseResult::all_reports)
    }

    fn count_reports(&self, code: Code) -> usize {
        self.reports().filter(|report| report.is(code)).count()
    }

    fn show_file(&mut self, results: &[CaseResult]) -> Result<(), Diagnostic> {
        let Some(first) = results.first() else {
            return Ok(());
        };
        let style = self.console.stdout_style;
        let counts = CaseCounts::of(results);
        self.print(&results::file_line(&first.file, counts, style))?;
        if let Some(set_up) = &first.set_up_failure {
            let sharing = results
                .iter()
                .filter(|result| result.set_up_failure.is_some());
            self.print(&results::set_up_lines(set_up, sharing.count(), style))?;
            self.show_reports(set_up)?;
        }
        for result in results {
            if result.has_failed() && !result.reports.is_empty() {
                self.print(&results::failure_lines(result, style))?;
            }
            if result.status == CaseStatus::Passed && self.partly_run_files.contains(&result.file) {
                self.print(&results::pass_line(result, style))?;
            }
            self.show_reports(result)?;
        }
        self.console.flush()
    }

    fn show_reports(&mut self, result: &CaseResult) -> Result<(), Diagnostic> {
        for report in &result.reports {
            self.console.report(report)?;
        }
        Ok(())
    }
}

fn nothing_checked(message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::NothingChecked, message).with_help(help)
}
