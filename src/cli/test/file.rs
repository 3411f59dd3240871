//! A file of a suite on disk, with its answer file.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::TestError;
use crate::cli::{files, paths};
use crate::judge::format::Format;
use crate::judge::suite::{self, Answer, CaseResult, TestFile};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

pub(super) struct SuiteFile<'a> {
    pub path: PathBuf,
    /// The problem whose input it is. Without one, it is a script.
    pub format: Option<&'a Format>,
    pub answer: Option<PathBuf>,
    /// For a stream that is read more than once, its content.
    content: Option<Arc<[u8]>>,
}

impl<'a> SuiteFile<'a> {
    pub fn new(
        path: PathBuf,
        format: Option<&'a Format>,
        reads_twice: bool,
    ) -> Result<Self, Diagnostic> {
        let (answer, is_input) = (answer_of(&path), paths::has_extension(&path, &["in"]));
        let is_kept = files::is_stream(&path) && (reads_twice || answer.is_some());
        let content = is_kept.then(|| files::read(&path)).transpose()?.map(Arc::from);
        Ok(Self { path, format: format.filter(|_| is_input), answer, content })
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_input(&self) -> bool {
        paths::has_extension(&self.path, &["in"])
    }

    /// Whether a command is judged on its cases, and not on the file as one input.
    pub fn is_suite(&self) -> bool {
        let is_script = paths::has_extension(&self.path, &["ops"]) || files::is_stream(&self.path);
        is_script && !self.is_input() && self.answer.is_none()
    }

    pub fn read(&self) -> Result<Vec<u8>, Diagnostic> {
        self.content.as_ref().map_or_else(|| files::read(&self.path), |bytes| Ok(bytes.to_vec()))
    }

    pub fn read_answer(&self) -> Result<Option<Vec<u8>>, Diagnostic> {
        let read = |path: &Path| paths::require_regular(path).and_then(|()| files::read(path));
        self.answer.as_deref().map(read).transpose()
    }

    pub fn test_file(&self) -> Result<TestFile<'_>, Diagnostic> {
        let open = || match &self.content {
            Some(bytes) => Ok(Source::new(&self.name(), Cursor::new(Arc::clone(bytes)))),
            None => Source::open(&self.path),
        };
        let read = |path: &Path| {
            paths::require_regular(path).and_then(|()| Answer::read(Source::open(path)?))
        };
        let answer = self.answer.as_deref().map(read).transpose()?;
        Ok(TestFile { name: self.name(), open: Box::new(open), answer, format: self.format })
    }

    /// An input that checks nothing lacks its answer, which is an error and not only a warning.
    pub fn explain_skip(&self, result: CaseResult) -> CaseResult {
        let checks_nothing = result.reports.iter().any(|report| report.is(Code::ChecksNothing));
        if self.is_input() && checks_nothing && result.name.is_none() {
            return result.skipped(self.no_answer());
        }
        result
    }

    pub fn no_answer(&self) -> Diagnostic {
        let others = ["out", "sol", "a", "res", "txt", "output", "answer", "expected"];
        let others = others.map(|extension| self.path.with_extension(extension));
        let other = others
            .iter()
            .find(|&other| self.answer.is_none() && *other != self.path && other.is_file());
        TestError::NoAnswer { input: &self.path, other: other.map(PathBuf::as_path) }.into()
    }
}

/// `.ans` comes first, since where there are both, `.out` is what some solution printed. A `.ans`
/// that cannot be read still counts, so that it is reported. A binary `.out` is a compiled program.
fn answer_of(path: &Path) -> Option<PathBuf> {
    // `ops stress --save x.ops --save-input x.in` leaves an `x.ans` that is only for `x.in`.
    let input = path.with_extension("in");
    let shares_name = !paths::has_extension(path, &["in"]) && path.is_file() && input.is_file();
    if shares_name && Source::open(path).is_ok_and(suite::is_silent_suite) {
        return None;
    }
    let [answer, output] = ["ans", "out"]
        .map(|extension| Some(path.with_extension(extension)).filter(|it| it != path));
    let answer = answer.filter(|answer| !answer.is_dir() && answer.symlink_metadata().is_ok());
    answer.or_else(|| output.filter(|output| output.is_file() && !files::is_binary(output)))
}
