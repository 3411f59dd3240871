//! Showing results as they come, and adding them up.

use crate::cli::console::{Console, Status};
use crate::judge::suite::{CaseResult, HOW_TO_CHECK, Outcome};
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report::results::{self, Counts};

#[derive(Default)]
pub(super) struct Tally {
    results: Vec<CaseResult>,
}

impl Tally {
    pub fn results(&self) -> &[CaseResult] {
        &self.results
    }

    pub fn add_file(
        &mut self,
        results: Vec<CaseResult>,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let Some(first) = results.first() else { return Ok(()) };
        let style = console.stdout_style;
        console.print(&results::file_line(&first.file, Counts::of(&results), style))?;
        for result in &results {
            match &result.outcome {
                Outcome::Passed => {}
                Outcome::Skipped(warning) => console.report(warning)?,
                Outcome::Failed(failure) => {
                    console.print(&results::failure_lines(result, failure, style))?;
                    let mut reports = failure.reports.iter().filter(|_| !failure.is_repeat);
                    reports.try_for_each(|report| console.report(report))?;
                }
            }
        }
        self.results.extend(results);
        console.flush()
    }

    pub fn close(&self, filter: Option<&str>, console: &mut Console) -> Result<(), Diagnostic> {
        let counts = Counts::of(&self.results);
        console.print(&format!("{counts}\n"))?;
        match filter {
            _ if counts.passed + counts.failed > 0 || console.status() == Status::Error => Ok(()),
            Some(text) if self.results.is_empty() => {
                let error = Diagnostic::new(
                    Code::NothingChecked,
                    format!("no case has {} in its name or path", quoted(text)),
                );
                Err(error.with_help("`ops test --list` names the cases"))
            }
            _ => Err(Diagnostic::new(Code::NothingChecked, "no case checked anything")
                .with_help(HOW_TO_CHECK)),
        }
    }
}
