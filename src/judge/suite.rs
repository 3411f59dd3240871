//! Test cases: running them, grading them, and filling in their expectations.

mod answer;
mod cases;
mod error;
mod formatted;
mod grade;
mod inputs;
mod recorder;
mod suspects;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod update;
mod usage;

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use answer::Answer;
pub(crate) use cases::{case_names, is_silent_suite};
pub(crate) use error::SuiteError;
pub(crate) use grade::{BugCoverage, Example, grade};
pub(crate) use inputs::{Input, Inputs};
pub(crate) use suspects::explain_failure;
use usage::Usage;

use crate::judge::bugs::{Bug, Form};
use crate::judge::generate::Plan;
use crate::judge::template::Template;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

/// A script or an input, with the answer file beside it if there is one.
pub(crate) struct TestFile<'a> {
    pub name: String,
    pub open: Box<dyn Fn() -> Result<Source, Diagnostic> + 'a>,
    pub answer: Option<Answer>,
    /// The problem whose input it is. Without one, it is a script.
    pub plan: Option<&'a Plan>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    /// Only the cases whose name or path contains this are run.
    pub filter: Option<&'a str>,
    /// What the answer file of a script holds, if not its output.
    pub template: Option<&'a Template>,
    /// Whether every bug counts, and not only the basic ones.
    pub all_bugs: bool,
    /// Whether each result should hold its case's [`Inputs`].
    pub collects_inputs: bool,
    /// A wrong rule to run under.
    pub bug: Option<&'static Form>,
    /// Is called with the fraction of a count or a search that is done.
    pub meter: Option<&'a dyn Fn(f64)>,
}

pub(crate) struct CaseResult {
    pub file: String,
    /// Absent for a case that is its whole file.
    pub name: Option<String>,
    pub outcome: Outcome,
    pub time: Duration,
    pub inputs: Inputs,
    usage: Usage,
}

pub(crate) enum Outcome {
    Passed,
    /// With the warning that says why.
    Skipped(Diagnostic),
    Failed(Failure),
}

#[derive(Default)]
pub(crate) struct Failure {
    /// The failure of the file's set-up, which all its cases share.
    pub set_up: Option<Rc<Failure>>,
    /// The case's own reports. There may be none if the set-up failed.
    pub reports: Vec<Diagnostic>,
    /// The start of what the case printed.
    pub printed: String,
    /// The bugs under which it would pass.
    pub suspects: Vec<&'static Bug>,
}

/// Is called with each case's result, and may stop the run.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(CaseResult) -> ControlFlow<()>;

impl TestFile<'_> {
    pub fn run(&self, options: Options, listener: Listener) -> ControlFlow<()> {
        match self.plan {
            None => cases::run(self, options, listener),
            Some(_) if !options.picks(&self.name, None) => ControlFlow::Continue(()),
            Some(plan) => listener(formatted::run(self, plan, options)),
        }
    }

    /// What its answer file should hold, or `None` if it has an error, which running it reports.
    pub fn right_answer(&self, options: Options) -> Result<Option<String>, Diagnostic> {
        match self.plan {
            None => answer::of_script(self, options),
            Some(plan) => Ok(formatted::right_answer(self, plan).ok()),
        }
    }
}

impl Options<'_> {
    fn progress(&self, fraction: f64) -> ControlFlow<()> {
        self.meter.inspect(|meter| meter(fraction));
        ControlFlow::Continue(())
    }

    fn counts(&self, form: &Form) -> bool {
        self.all_bugs || form.is_basic
    }

    pub fn picks(&self, file: &str, name: Option<&str>) -> bool {
        self.filter
            .is_none_or(|text| file.contains(text) || name.is_some_and(|name| name.contains(text)))
    }
}

impl CaseResult {
    /// A case that is its whole file.
    pub fn of_file(file: &str, outcome: Outcome, time: Duration) -> Self {
        let (inputs, usage) = Default::default();
        Self { file: file.to_owned(), name: None, outcome, time, inputs, usage }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Outcome::Failed(failure) = &self.outcome { Some(failure) } else { None }
    }

    pub fn title(&self) -> String {
        title(&self.file, self.name.as_deref())
    }
}

pub(crate) fn title(file: &str, name: Option<&str>) -> String {
    name.map_or_else(|| file.to_owned(), |name| format!("{file}: {name}"))
}

impl Outcome {
    pub fn failed(report: Diagnostic) -> Self {
        Self::Failed(Failure { reports: vec![report], ..Failure::default() })
    }

    fn checks_nothing(file: &str) -> Self {
        Self::Skipped(SuiteError::FileChecksNothing(file).into())
    }
}

impl Failure {
    /// The reports of the set-up, and then its own.
    pub fn all_reports(&self) -> impl Iterator<Item = &Diagnostic> {
        self.set_up.iter().flat_map(|set_up| &set_up.reports).chain(&self.reports)
    }
}
