//! `ops test --update`: rewriting a file and its answer, and showing each change.

use std::fmt;
use std::path::Path;

use super::discovery::SuiteFile;
use super::error::TestError;
use super::tally::Tally;
use crate::cli::files::{self, Original};
use crate::judge::suite::update::{self, Change};
use crate::judge::suite::{Answer, Options};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Diagnostic, visible};
use crate::language::source::Source;
use crate::report::palette;

/// Why a file was left unchanged. It displays as a clause.
pub(super) enum Refusal {
    /// The script has this error, which running it reports.
    Script(Diagnostic),
    /// The new content cannot be written, for this reason.
    Write(Diagnostic),
}

/// The changes made to a file, or why none could be made.
type Attempt = Result<Vec<Change>, Refusal>;

/// Updates a file, which was read as `original`, and then its answer.
pub(super) fn update(
    file: &SuiteFile,
    original: &Original,
    options: Options,
    force: bool,
    tally: &mut Tally,
) -> Result<Option<Refusal>, Diagnostic> {
    if file.plan.is_none() {
        let refusal = show(&file.path, script(file, original, options, force), tally)?;
        if refusal.is_some() {
            return Ok(refusal);
        }
    }
    // An input that is known to be one gets an answer file if it has none.
    let path = file.answer_path().or_else(|| file.plan.map(|_| file.path.with_extension("ans")));
    match path.filter(|_| options.picks(&file.name(), None)) {
        Some(path) => {
            show(&path, answer(file, &path, options, force).map_err(Refusal::Write), tally)
        }
        None => Ok(None),
    }
}

fn script(file: &SuiteFile, original: &Original, options: Options, force: bool) -> Attempt {
    let update =
        update::script(&file.name(), original.bytes(), options, force).map_err(Refusal::Script)?;
    if !update.changes.is_empty() {
        original.replace(&update.bytes).map_err(Refusal::Write)?;
    }
    Ok(update.changes)
}

fn answer(
    file: &SuiteFile,
    path: &Path,
    options: Options,
    force: bool,
) -> Result<Vec<Change>, Diagnostic> {
    // If the answer file cannot be read, the run that follows says so.
    let Ok(test_file) = file.test_file() else { return Ok(Vec::new()) };
    if !force && test_file.answer.as_ref().is_some_and(|answer| !answer.is_blank()) {
        return Ok(Vec::new());
    }
    let original = test_file.answer.as_ref().map(|_| Original::read(path)).transpose()?;
    if files::is_binary(path) {
        return Err(TestError::BinaryAnswer(path).into());
    }
    let bytes = original.as_ref().map(Original::bytes).unwrap_or_default();
    let old = Answer::read(Source::from_bytes("", bytes))?;
    let output = test_file.right_answer(options)?.filter(|_| force || old.is_blank());
    let Some(update) = output.and_then(|output| update::answer(bytes, &old, &output)) else {
        return Ok(Vec::new());
    };
    match &original {
        Some(original) => original.replace(&update.bytes)?,
        None => files::write(path, &update.bytes, false)?,
    }
    Ok(update.changes)
}

fn show(path: &Path, attempt: Attempt, tally: &mut Tally) -> Result<Option<Refusal>, Diagnostic> {
    let (style, name) = (tally.console.stdout_style, path.display().to_string());
    match &attempt {
        Ok(changes) => {
            for Change { line, subject, old, new } in changes {
                let [subject, old, new] =
                    [subject, old, new].map(|text| visible(&shortened(text, 100)).into_owned());
                let (old, new) =
                    (style.paint(palette::FAINT, old), style.paint(palette::GOOD, new));
                tally
                    .console
                    .print(&format!("{}:{line}: {subject}: {old} -> {new}\n", visible(&name)))?;
            }
        }
        Err(refusal @ Refusal::Script(error)) => {
            tally
                .console
                .note(&format!("{name} is not updated, because {refusal}: {}", error.message()))?;
        }
        Err(Refusal::Write(error)) => tally.report(error.clone())?,
    }
    Ok(attempt.err())
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Script(error) => match error.line() {
                Some(line) => write!(f, "line {line} has an error"),
                None => write!(f, "the file has an error"),
            },
            Self::Write(error) => {
                write!(f, "{} cannot be updated", visible(error.file().unwrap_or("the file")))
            }
        }
    }
}
