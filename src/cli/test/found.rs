//! The files of a suite, each with its answer file.

use std::path::{Path, PathBuf};

use crate::cli::console::Console;
use crate::cli::paths;
use crate::judge::suite::{Answer, TestFile};
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

pub(super) struct Found {
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

/// For a command, a folder gives only its `.in` files.
pub(super) fn find(
    named: &[PathBuf],
    is_for_command: bool,
    console: &mut Console,
) -> Result<Vec<Found>, Diagnostic> {
    let extensions: &[&str] = if is_for_command { &["in"] } else { &["ops", "in"] };
    let mut found = Vec::new();
    for path in paths::files(named, extensions) {
        match path {
            Ok(path) => found.push(Found { answer: answer_beside(&path), path }),
            Err(error) => console.report(&error)?,
        }
    }
    // An input that lacks its answer among others that have theirs is a slip; `Makefile.in` is none.
    let judged: std::collections::HashSet<_> = found
        .iter()
        .filter(|file| file.answer.is_some())
        .map(|file| file.path.with_file_name(""))
        .collect();
    found.retain(|file| {
        !file.is_input()
            || judged.contains(&file.path.with_file_name(""))
            || named.contains(&file.path)
    });
    Ok(found)
}

/// `.ans` goes first, since where there are both, `.out` is what some solution printed.
fn answer_beside(path: &Path) -> Option<PathBuf> {
    let answers = ["ans", "out"].map(|extension| path.with_extension(extension));
    answers.into_iter().find(|answer| answer != path && answer.is_file())
}

impl Found {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_input(&self) -> bool {
        paths::has_extension(&self.path, &["in"])
    }

    pub fn read_answer(&self) -> Result<Option<Answer>, Diagnostic> {
        self.answer.as_ref().map(|path| Answer::read(Source::open(path)?)).transpose()
    }

    pub fn test_file(&self) -> Result<TestFile<'_>, Diagnostic> {
        Ok(TestFile {
            name: self.name(),
            open: Box::new(|| Source::open(&self.path)),
            answer: self.read_answer()?,
        })
    }
}
