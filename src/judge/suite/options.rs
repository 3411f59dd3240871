//! How the files of a suite are run, and which of their cases.

use std::ops::ControlFlow;

use crate::judge::template::Template;
use crate::language::diagnostic::Span;
use crate::language::syntax::{Item, Part};

#[derive(Clone, Copy, Default)]
pub(crate) struct SuiteOptions<'a> {
    pub purpose: Purpose,
    /// Only the cases whose name or path contains this text are run.
    pub filter: Option<&'a str>,
    /// Only the cases that start on these lines are run. If there are none, any case may run.
    pub case_lines: &'a [usize],
    /// The form of a script's answer file, if that holds the final state and not the output.
    pub template: Option<&'a Template>,
    /// The function that is told what fraction of a count or a search is done, and may stop it.
    pub meter: Option<&'a dyn Fn(f64) -> ControlFlow<()>>,
}

/// Why a suite is run. This decides whether the statements of a long case are kept in memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To check the cases. Only a short one is kept, so that it can be diagnosed if it fails.
    #[default]
    Check,
    /// To find the bugs that the cases catch. Each is kept, to run again under every bug.
    Coverage,
    /// To judge a command on the cases. Their answers are computed, so `= ?` is no failure.
    JudgeCommand,
}

/// The `test` statement with which a case starts.
pub(crate) struct CaseHeading {
    pub name: String,
    pub span: Span,
}

impl SuiteOptions<'_> {
    /// Whether all of a file is to be run, whatever its cases are named.
    pub fn picks_file(&self, file: &str) -> bool {
        self.case_lines.is_empty() && self.passes_filter(file)
    }

    pub fn picks_case(&self, file: &str, case: &CaseHeading) -> bool {
        let is_on_line = self.case_lines.is_empty() || self.case_lines.contains(&case.span.line());
        is_on_line && (self.passes_filter(file) || self.passes_filter(&case.name))
    }

    pub(super) fn progress(&self, fraction: f64) -> ControlFlow<()> {
        match self.meter {
            Some(meter) => meter(fraction),
            None => ControlFlow::Continue(()),
        }
    }

    fn passes_filter(&self, name: &str) -> bool {
        self.filter.is_none_or(|text| name.contains(text))
    }
}

impl CaseHeading {
    /// The heading, if the item is a `test`. One that has an error is named after its line.
    pub(super) fn of(item: &Item) -> Option<Self> {
        match item {
            Item::Command(statement) => Some(Self {
                name: statement.test_name()?.to_owned(),
                span: statement.span.clone(),
            }),
            Item::Error(error, Some(Part::Case)) => {
                let span = error.span()?.clone();
                let name = format!("line {}", span.line());
                Some(Self { name, span })
            }
            Item::Error(..) | Item::Operations(_) => None,
        }
    }
}
