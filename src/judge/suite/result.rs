//! What came of one case.

use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;

use crate::judge::bugs::Bug;
use crate::language::diagnostic::{Code, Diagnostic};

pub(crate) const HOW_TO_CHECK: &str =
    "a case needs an `expect`, or a `.ans` file of the same name; `--update` fills in an empty one";

#[derive(Default)]
pub(crate) struct CaseResult {
    pub file: String,
    /// Absent for a case that is its whole file.
    pub name: Option<String>,
    pub verdict: Verdict,
    /// Why it failed or was skipped. There may be none if the set-up failed.
    pub reports: Vec<Diagnostic>,
    /// The failure of the file's set-up, which all its cases share.
    pub set_up: Option<Rc<CaseResult>>,
    /// The start of what a failed case printed.
    pub printed: String,
    /// The bugs under which a failed case would pass.
    pub suspects: Vec<&'static Bug>,
    pub time: Duration,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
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
            verdict: Verdict::Failed,
            reports: vec![report],
            ..self
        }
    }

    pub fn skipped(self, report: Diagnostic) -> Self {
        Self {
            verdict: Verdict::Skipped,
            reports: vec![report],
            ..self
        }
    }

    /// Skips a whole file that has neither an `expect` nor an answer.
    pub(super) fn unchecked(self) -> Self {
        let warning = Diagnostic::new(Code::ChecksNothing, format!("{} checks nothing", self.file));
        let warning = warning.in_file(&self.file).with_help(HOW_TO_CHECK);
        self.skipped(warning)
    }

    pub fn has_failed(&self) -> bool {
        self.verdict == Verdict::Failed
    }

    /// The reports of the set-up, and then its own.
    pub fn all_reports(&self) -> impl Iterator<Item = &Diagnostic> {
        self.set_up
            .iter()
            .flat_map(|set_up| &set_up.reports)
            .chain(&self.reports)
    }

    pub fn title(&self) -> String {
        title(&self.file, self.name.as_deref())
    }
}

pub(crate) fn title(file: &str, name: Option<&str>) -> String {
    name.map_or_else(|| file.to_owned(), |name| format!("{file}: {name}"))
}
