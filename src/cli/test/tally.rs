//! Showing results as they come, and keeping all that decides whether the run passes.

use std::path::Path;

use super::error::TestError;
use super::update::Refusal;
use crate::cli::console::{Console, Status};
use crate::cli::files;
use crate::judge::bugs::Bug;
use crate::judge::suite::{BugCoverage, CaseResult, Failure, Outcome, SuiteError};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report::results::{self, Counts};

pub(super) struct Tally<'a> {
    pub console: &'a mut Console,
    /// Whether a `.in` file that ran as a script had an error.
    pub may_lack_format: bool,
    results: Vec<CaseResult>,
    /// Those that belong to no case.
    errors: Vec<Diagnostic>,
    grades: Vec<(&'static Bug, BugCoverage)>,
}

impl<'a> Tally<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        Self {
            console,
            may_lack_format: false,
            results: Vec::new(),
            errors: Vec::new(),
            grades: Vec::new(),
        }
    }

    pub fn results(&self) -> &[CaseResult] {
        &self.results
    }

    /// Reports an error that belongs to no case, and does not end the run.
    pub fn report(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        let shown = self.console.report(&error);
        self.errors.push(error);
        shown
    }

    /// Shows the results of one file. `refusal` is why `--update` left it unchanged, if it did.
    pub fn add_file(
        &mut self,
        results: Vec<CaseResult>,
        refusal: Option<&Refusal>,
    ) -> Result<(), Diagnostic> {
        let shown = self.show_file(&results, refusal);
        self.results.extend(results);
        shown
    }

    /// Prints the totals, and fails if nothing was checked.
    pub fn finish(&mut self, filter: Option<&str>) -> Result<(), Diagnostic> {
        if self.may_lack_format {
            self.console.note(
                "a `.in` file runs as a script, unless `--format` or `--input` says how to read it",
            )?;
        }
        let counts = Counts::of(&self.results);
        self.console.print(&format!("{counts}\n"))?;
        let is_inexpressible = |result: &CaseResult| matches!(&result.outcome, Outcome::Skipped(warning) if warning.is(Code::CaseSkipped));
        match filter {
            _ if counts.passed + counts.failed > 0 || !self.errors.is_empty() => Ok(()),
            Some(text) if self.results.is_empty() => {
                Err(TestError::FilterMatchesNothing(text).into())
            }
            _ if self.results.iter().any(is_inexpressible) => {
                Err(TestError::AllInexpressible.into())
            }
            _ => Err(SuiteError::NothingChecked.into()),
        }
    }

    pub fn deny_skipped(&mut self) -> Result<(), Diagnostic> {
        match Counts::of(&self.results).skipped {
            0 => Ok(()),
            skipped => self.report(TestError::WarningsDenied(skipped).into()),
        }
    }

    pub fn add_grades(
        &mut self,
        grades: Vec<(&'static Bug, BugCoverage)>,
    ) -> Result<(), Diagnostic> {
        if grades.iter().all(|(_, grade)| matches!(grade, BugCoverage::Irrelevant)) {
            return Err(TestError::NothingToGrade.into());
        }
        if grades.iter().any(|(_, grade)| matches!(grade, BugCoverage::Missed { .. })) {
            self.console.raise_status(Status::Differs);
        }
        self.grades = grades;
        self.console
            .print(&format!("\n{}", crate::report::grades(&self.grades, self.console.stdout_style)))
    }

    /// `fatal` is the error that ended the run, if one did.
    pub fn write_junit(
        &mut self,
        path: &Path,
        fatal: Option<&Diagnostic>,
    ) -> Result<(), Diagnostic> {
        // The report may go to standard output too, and a failure to write there fails the run.
        let flushed = self.console.flush();
        self.errors.extend(fatal.or(flushed.as_ref().err()).cloned());
        let report = crate::report::junit(&self.results, &self.errors, &self.grades);
        files::write(path, report.as_bytes(), true).or_else(|error| self.console.report(&error))?;
        flushed
    }

    fn show_file(
        &mut self,
        results: &[CaseResult],
        refusal: Option<&Refusal>,
    ) -> Result<(), Diagnostic> {
        let Some(first) = results.first() else { return Ok(()) };
        let style = self.console.stdout_style;
        self.console.print(&results::file_line(&first.file, Counts::of(results), style))?;

        let set_ups = || results.iter().filter_map(|result| result.failure()?.set_up.as_deref());
        let mut unfilled = 0;
        if let Some(set_up) = set_ups().next() {
            let heading = results::set_up_lines(set_up, set_ups().count(), style);
            unfilled += self.show_failure(&heading, set_up, refusal)?;
        }
        for result in results {
            match &result.outcome {
                Outcome::Passed => {}
                Outcome::Skipped(warning) => self.console.report(warning)?,
                Outcome::Failed(failure) => {
                    let heading = results::failure_lines(result, failure, style);
                    unfilled += self.show_failure(&heading, failure, refusal)?;
                }
            }
        }
        if let Some(refusal) = refusal.filter(|_| unfilled > 0) {
            self.console.raise_status(Status::Differs);
            let blanks = counted(unfilled, "blank");
            self.console.print(&format!("  {blanks} not filled in, because {refusal}\n"))?;
        }
        self.console.flush()
    }

    /// Gives the number of reports that it left out: after a refusal, those of the blanks would
    /// only hide its reason from a person.
    fn show_failure(
        &mut self,
        heading: &str,
        failure: &Failure,
        refusal: Option<&Refusal>,
    ) -> Result<usize, Diagnostic> {
        let shown: Vec<_> = (failure.reports.iter().cloned())
            .filter_map(|report| match refusal.filter(|_| report.is(Code::ExpectBlank)) {
                None => Some(report),
                Some(_) if self.console.is_for_person() => None,
                Some(refusal) => {
                    Some(report.with_help(format!("it is not filled in, because {refusal}")))
                }
            })
            .collect();
        if !shown.is_empty() {
            self.console.print(heading)?;
        }
        shown.iter().try_for_each(|report| self.console.report(report))?;
        Ok(failure.reports.len() - shown.len())
    }
}
