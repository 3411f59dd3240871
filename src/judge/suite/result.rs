//! The result of one case of a suite.

use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;

use crate::language::diagnostic::{Code, Diagnostic};

pub(crate) const HOW_TO_CHECK: &str =
    "a case needs an `expect`, or a `.ans` file of the same name; `--update` fills in an empty one";

#[derive(Default)]
pub(crate) struct CaseResult {
    pub file: String,
    /// A case that is its whole file has no name.
    pub name: Option<String>,
    pub status: CaseStatus,
    /// Why it failed or was skipped, and any warnings. There may be none if the set-up failed.
    pub reports: Vec<Diagnostic>,
    /// The failure of the file's set-up, which all its cases share.
    pub set_up_failure: Option<Rc<CaseResult>>,
    /// The start of what a failed case printed.
    pub printed: String,
    /// The names of the bugs that would explain its failure.
    pub suspects: Vec<&'static str>,
    pub time: Duration,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CaseStatus {
    #[default]
    Passed,
    Failed,
    Skipped,
}

impl CaseResult {
    /// A case that is its whole file, and has passed so far.
    pub fn of_file(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            ..Self::default()
        }
    }

    pub fn failed(self, report: Diagnostic) -> Self {
        Self {
            status: CaseStatus::Failed,
            reports: vec![report],
            ..self
        }
    }

    pub fn skipped(self, report: Diagnostic) -> Self {
        Self {
            status: CaseStatus::Skipped,
            reports: vec![report],
            ..self
        }
    }

    pub fn has_failed(&self) -> bool {
        self.status == CaseStatus::Failed
    }

    /// Whether one of its own reports has this code.
    pub fn has_report(&self, code: Code) -> bool {
        self.reports.iter().any(|report| report.is(code))
    }

    /// The reports of the set-up, and then its own.
    pub fn all_reports(&self) -> impl Iterator<Item = &Diagnostic> {
        self.set_up_failure
            .iter()
            .flat_map(|set_up| &set_up.reports)
            .chain(&self.reports)
    }

    pub fn title(&self) -> String {
        case_title(&self.file, self.name.as_deref())
    }
}

/// `merges.ops: three in a row`, or only the file for a case without a name.
pub(crate) fn case_title(file: &str, name: Option<&str>) -> String {
    match name {
        Some(name) => format!("{file}: {name}"),
        None => file.to_owned(),
    }
}

/// The warning for a whole file that has neither an `expect` nor an answer.
pub(super) fn file_checks_nothing(file: &str) -> Diagnostic {
    Diagnostic::new(Code::ChecksNothing, format!("{file} checks nothing"))
        .in_file(file)
        .with_help(HOW_TO_CHECK)
}
