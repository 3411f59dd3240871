//! Test cases, their results, and filling in expectations.

mod answer;
mod cases;
mod grade;
mod recorder;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod update;

use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use answer::{Answer, output_of};
pub(crate) use cases::case_names;
pub(crate) use grade::{Grade, Usage, grade};

use crate::judge::bugs::{Bug, Form};
use crate::judge::template::Template;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::Source;

pub(crate) const HOW_TO_CHECK: &str =
    "a case needs an `expect`, or a `.ans` file of its name; `--update` fills in an empty one";

/// A script, with the answer file beside it if there is one.
pub(crate) struct TestFile<'a> {
    pub name: String,
    pub open: Box<dyn Fn() -> Result<Source, Diagnostic> + 'a>,
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    /// Only the cases whose name or path holds this.
    pub filter: Option<&'a str>,
    /// What answer files hold, if not the script's output.
    pub template: Option<&'a Template>,
    /// A wrong rule to run under.
    pub bug: Option<&'static Form>,
    /// Hears how much of a count is done.
    pub meter: Option<&'a dyn Fn(f64)>,
}

pub(crate) struct CaseResult {
    pub file: String,
    /// Absent for a case that is its whole file.
    pub name: Option<String>,
    pub outcome: Outcome,
    pub usage: Usage,
    pub time: Duration,
}

pub(crate) enum Outcome {
    Passed,
    /// It checks nothing, as the warning says.
    Skipped(Diagnostic),
    Failed(Failure),
}

#[derive(Clone, Default)]
pub(crate) struct Failure {
    pub reports: Vec<Diagnostic>,
    /// Whether the reports are those of an earlier case, as when the set-up fails.
    pub is_repeat: bool,
    /// The start of what the case printed.
    pub printed: String,
    /// The bugs under which it would pass.
    pub suspects: Vec<&'static Bug>,
}

/// Hears of each case as it ends, and may stop the rest.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(CaseResult) -> ControlFlow<()>;

impl TestFile<'_> {
    pub fn run(&self, options: Options, listener: Listener) -> ControlFlow<()> {
        cases::run(self, options, listener)
    }
}

impl Options<'_> {
    fn progress(&self, fraction: f64) -> ControlFlow<()> {
        self.meter.inspect(|meter| meter(fraction));
        ControlFlow::Continue(())
    }

    pub fn picks(&self, file: &str, name: Option<&str>) -> bool {
        self.filter
            .is_none_or(|text| file.contains(text) || name.is_some_and(|name| name.contains(text)))
    }
}

impl CaseResult {
    /// A case that is its whole file.
    pub fn of_file(file: &str, outcome: Outcome, time: Duration) -> Self {
        Self { file: file.to_owned(), name: None, outcome, usage: Usage::default(), time }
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

    pub fn checks_nothing(file: &str, name: Option<&str>, span: Option<&Span>) -> Self {
        let message = format!("{} checks nothing", title(file, name));
        let warning =
            Diagnostic::new(Code::ChecksNothing, message).maybe_at(span, "this case is skipped");
        Self::Skipped(warning.in_file(file).with_help(if name.is_some() {
            "give it an `expect`"
        } else {
            HOW_TO_CHECK
        }))
    }
}
