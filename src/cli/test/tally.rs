//! Showing results as they come, and keeping all that decides whether the run passes.

use std::path::Path;

use crate::cli::console::{Console, Status};
use crate::cli::files;
use crate::judge::bugs::Bug;
use crate::judge::suite::{BugCoverage, CaseResult, HOW_TO_CHECK};
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report;
use crate::report::results::{self, Counts, Summary};

pub(super) struct Tally<'a> {
    pub console: &'a mut Console,
    as_json: bool,
    summary: Summary,
}

impl<'a> Tally<'a> {
    pub fn new(console: &'a mut Console, as_json: bool) -> Self {
        Self {
            console,
            as_json,
            summary: Summary::default(),
        }
    }

    /// Prints text for a person, unless standard output is to hold JSON.
    pub fn print(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.as_json {
            Ok(())
        } else {
            self.console.print(text)
        }
    }

    /// Reports an error that belongs to no case, and does not end the run.
    pub fn report(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        let shown = self.console.report(&error);
        self.summary.errors.push(error);
        shown
    }

    /// Shows the results of one file.
    pub fn add_file(&mut self, results: Vec<CaseResult>) -> Result<(), Diagnostic> {
        let shown = self.show_file(&results);
        self.summary.results.extend(results);
        shown
    }

    pub fn has_wrong_value(&self) -> bool {
        let mut reports = self
            .summary
            .results
            .iter()
            .flat_map(CaseResult::all_reports);
        reports.any(|report| report.is(Code::ExpectFailed) || report.is(Code::AnswerDiffers))
    }

    /// Prints the totals, and fails if the run has checked less than it was asked to.
    pub fn finish(
        &mut self,
        filter: Option<&str>,
        denies_warnings: bool,
    ) -> Result<(), Diagnostic> {
        let counts = Counts::of(&self.summary.results);
        self.print(&format!("{counts}\n"))?;
        let Summary {
            results, errors, ..
        } = &self.summary;
        let reports = || results.iter().flat_map(|result| &result.reports);
        let with = |code| reports().filter(|report| report.is(code)).count();
        let warnings = reports().filter(|report| report.is_warning()).count();
        let is_explained = !errors.is_empty() || with(Code::NoAnswer) > 0;
        let (message, help) = match (with(Code::CaseSkipped), filter) {
            (unsent @ 1.., _) => (
                format!(
                    "{} could not be sent to the command",
                    counted(unsent, "case")
                ),
                "describe its input with `--format`, `--input` or `--puzzle`, \
                 or choose cases with `--filter`",
            ),
            _ if is_explained => return Ok(()),
            (_, Some(text)) if results.is_empty() => (
                format!("no case has {} in its name or path", quoted(text)),
                "`ops test --list` lists the cases",
            ),
            _ if counts.passed + counts.failed == 0 => {
                ("no case checked anything".to_owned(), HOW_TO_CHECK)
            }
            _ if denies_warnings && warnings > 0 => {
                let message = format!(
                    "`--deny-warnings` does not allow {}",
                    counted(warnings, "warning")
                );
                return self.report(Diagnostic::new(Code::NothingChecked, message));
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::new(Code::NothingChecked, message).with_help(help))
    }

    pub fn add_grades(
        &mut self,
        grades: Vec<(&'static Bug, BugCoverage)>,
    ) -> Result<(), Diagnostic> {
        if grades
            .iter()
            .all(|(_, grade)| matches!(grade, BugCoverage::Irrelevant))
        {
            let message = "no known bug could change the result of any case";
            let help = "a case must swipe, have a `P`, search or count";
            return Err(Diagnostic::new(Code::NothingChecked, message).with_help(help));
        }
        if grades
            .iter()
            .any(|(_, grade)| matches!(grade, BugCoverage::Missed { .. }))
        {
            self.console.raise_status(Status::Differs);
        }
        let table = results::grades(&grades, self.console.stdout_style);
        self.summary.grades = grades;
        self.print(&format!("\n{table}"))
    }

    /// Writes the reports for `--json` and `--junit`, which hold the error that ended the run too.
    pub fn conclude(
        mut self,
        outcome: Result<(), Diagnostic>,
        junit: Option<&Path>,
    ) -> Result<(), Diagnostic> {
        // The report may go to standard output too, and a failure to write there fails the run.
        let outcome = outcome.and(self.console.flush());
        self.summary.errors.extend(outcome.clone().err());
        let Self {
            console, summary, ..
        } = self;
        if self.as_json {
            console.print(&results::json(&summary))?;
            console.flush()?;
        }
        if let Some(path) = junit {
            let xml = report::junit(&summary);
            files::write(path, xml.as_bytes(), true).or_else(|error| console.report(&error))?;
        }
        outcome
    }

    fn show_file(&mut self, results: &[CaseResult]) -> Result<(), Diagnostic> {
        let Some(first) = results.first() else {
            return Ok(());
        };
        let style = self.console.stdout_style;
        self.print(&results::file_line(&first.file, Counts::of(results), style))?;
        if let Some(set_up) = &first.set_up {
            let cases = results
                .iter()
                .filter(|result| result.set_up.is_some())
                .count();
            self.print(&results::set_up_lines(set_up, cases, style))?;
            set_up
                .reports
                .iter()
                .try_for_each(|report| self.console.report(report))?;
        }
        for result in results.iter().filter(|result| !result.reports.is_empty()) {
            if result.has_failed() {
                self.print(&results::failure_lines(result, style))?;
            }
            result
                .reports
                .iter()
                .try_for_each(|report| self.console.report(report))?;
        }
        self.console.flush()
    }
}
