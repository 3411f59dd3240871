//! The files of a suite, each with its answer file.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tally::Tally;
use crate::cli::{files, paths};
use crate::judge::generate::Plan;
use crate::judge::suite::{self, Answer, CaseResult, Outcome, TestFile};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;
use crate::language::source::Source;

#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    /// If so, a folder gives only its `.in` files.
    pub is_for_command: bool,
    pub reads_twice: bool,
    /// The problem whose inputs the `.in` files are. Without one, they are scripts.
    pub plan: Option<&'a Plan>,
}

pub(super) struct SuiteFile<'a> {
    pub path: PathBuf,
    pub plan: Option<&'a Plan>,
    /// For a stream that is read more than once, its content.
    content: Option<OnceCell<Result<Arc<[u8]>, Diagnostic>>>,
    /// Whether an answer file beside it would be meant for another file.
    ignores_answer: bool,
}

impl<'a> Finder<'a> {
    pub fn find(
        self,
        named: &[PathBuf],
        tally: &mut Tally,
    ) -> Result<Vec<SuiteFile<'a>>, Diagnostic> {
        let extensions: &[&str] = if self.is_for_command { &["in"] } else { &["ops", "in"] };
        let mut found = Vec::new();
        for path in paths::files(named, extensions) {
            match path {
                Ok(path) => found.push(self.file(path)),
                Err(error) => tally.report(error)?,
            }
        }
        if self.is_for_command {
            note_left_out_suites(named, tally)?;
        }
        // An input without an answer is a mistake among others that have one. `Makefile.in` is not.
        let folder = |file: &SuiteFile| file.path.with_file_name("");
        let has_answer =
            |file: &&SuiteFile| file.answer_path().or_else(|| file.binary_out()).is_some();
        let with_answers: HashSet<_> = found.iter().filter(has_answer).map(folder).collect();
        let named: HashSet<_> = named.iter().collect();
        found.retain(|file| {
            !file.is_input()
                || file.plan.is_some()
                || with_answers.contains(&folder(file))
                || named.contains(&file.path)
        });
        Ok(found)
    }

    fn file(self, path: PathBuf) -> SuiteFile<'a> {
        let is_input = paths::has_extension(&path, &["in"]);
        // `ops stress --save x.ops --save-input x.in` leaves an `x.ans` that is only for `x.in`.
        let ignores_answer = !is_input
            && path.is_file()
            && path.with_extension("in").is_file()
            && Source::open(&path).is_ok_and(suite::is_silent_suite);
        let plan = self.plan.filter(|_| is_input);
        let mut found = SuiteFile { path, plan, content: None, ignores_answer };
        if files::is_stream(&found.path) && (self.reads_twice || found.answer_path().is_some()) {
            found.content = Some(OnceCell::new());
        }
        found
    }
}

impl SuiteFile<'_> {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_input(&self) -> bool {
        paths::has_extension(&self.path, &["in"])
    }

    /// Whether a command is judged on its cases, and not on the file as one input.
    pub fn is_suite(&self) -> bool {
        let is_script = paths::has_extension(&self.path, &["ops"]) || files::is_stream(&self.path);
        is_script && !self.is_input() && self.answer_path().is_none()
    }

    /// `.ans` comes first, since where there are both, `.out` is what some solution printed. A
    /// `.ans` that cannot be read still counts, so that it is reported.
    pub fn answer_path(&self) -> Option<PathBuf> {
        let answer =
            self.sibling("ans").filter(|path| !path.is_dir() && path.symlink_metadata().is_ok());
        answer.or_else(|| {
            self.sibling("out").filter(|path| path.is_file() && !files::is_binary(path))
        })
    }

    pub fn read_answer<T>(
        &self,
        read: impl FnOnce(&Path) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.answer_path()
            .map(|path| paths::require_regular(&path).and_then(|()| read(&path)))
            .transpose()
    }

    pub fn test_file(&self) -> Result<TestFile<'_>, Diagnostic> {
        Ok(TestFile {
            name: self.name(),
            open: Box::new(|| self.open()),
            answer: self.read_answer(|path| Answer::read(Source::open(path)?))?,
            plan: self.plan,
        })
    }

    /// Adds to the warning for a skipped file why its `.out` was not used.
    pub fn explain_skip(&self, mut result: CaseResult) -> CaseResult {
        if let (Outcome::Skipped(warning), None) = (&mut result.outcome, &result.name)
            && let Some(path) = self.binary_out()
        {
            let note =
                format!("{} is a binary file, so it is not taken as the answer", path.display());
            *warning = warning.clone().with_note(note);
        }
        result
    }

    fn open(&self) -> Result<Source, Diagnostic> {
        let Some(content) = &self.content else { return Source::open(&self.path) };
        let bytes = content.get_or_init(|| files::read(&self.path).map(Arc::from)).clone()?;
        Ok(Source::new(&self.name(), Cursor::new(bytes)))
    }

    /// A compiled program, such as `a.out` beside `a.ops`.
    fn binary_out(&self) -> Option<PathBuf> {
        self.sibling("out").filter(|path| path.is_file() && files::is_binary(path))
    }

    fn sibling(&self, extension: &str) -> Option<PathBuf> {
        Some(self.path.with_extension(extension))
            .filter(|path| *path != self.path && !self.ignores_answer)
    }
}

/// A command is judged on a `.ops` file only if that is named, which a pass must not hide.
fn note_left_out_suites(named: &[PathBuf], tally: &mut Tally) -> Result<(), Diagnostic> {
    let scripts = paths::files(named, &["ops"]).into_iter().flatten();
    let left_out: Vec<_> = scripts.filter(|path| !named.contains(path)).collect();
    let Some(first) = left_out.first() else { return Ok(()) };
    tally.console.note(&format!(
        "the command is not judged on {}, such as {}; name a file to use its cases",
        counted(left_out.len(), "`.ops` file"),
        first.display()
    ))
}
