//! `ops test --update`: rewriting a file and its answer, and showing each change.

use std::path::Path;

use super::error::TestError;
use super::file::SuiteFile;
use super::tally::Tally;
use crate::cli::files::{self, Original};
use crate::judge::suite::update::{self, Change};
use crate::judge::suite::{Answer, Options};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Diagnostic, visible};
use crate::language::source::Source;
use crate::report::palette;

/// Updates a script, and then the answer. After an error, the file at fault is as it was.
pub(super) fn update(
    file: &mut SuiteFile,
    options: Options,
    force: bool,
    tally: &mut Tally,
) -> Result<(), Diagnostic> {
    let (name, original) = (file.name(), Original::read(&file.path)?);
    if file.format.is_none() {
        let update = update::script(&name, original.bytes(), options, force)
            .map_err(|error| error.with_note(format!("because of this, {name} is not updated")))?;
        if !update.changes.is_empty() {
            original.replace(&update.bytes)?;
        }
        show(&file.path, &update.changes, tally)?;
    }
    let path =
        file.answer.clone().or_else(|| file.is_input().then(|| file.path.with_extension("ans")));
    let Some(path) = path.filter(|_| options.picks(&name, None)) else {
        return Ok(());
    };
    let changes = answer(file, &path, options, force)?;
    if !changes.is_empty() {
        file.answer = Some(path.clone());
    }
    show(&path, &changes, tally)
}

fn answer(
    file: &SuiteFile,
    path: &Path,
    options: Options,
    force: bool,
) -> Result<Vec<Change>, Diagnostic> {
    let original = file.answer.as_deref().map(Original::read).transpose()?;
    if files::is_binary(path) {
        return Err(TestError::BinaryAnswer(path).into());
    }
    let bytes = original.as_ref().map(Original::bytes).unwrap_or_default();
    let old = Answer::read(Source::from_bytes(&path.display().to_string(), bytes))?;
    if !force && !old.is_blank() {
        return Ok(Vec::new());
    }
    let output = file.test_file()?.right_answer(options)?;
    let Some(update) = update::answer(bytes, &old, &output) else {
        return Ok(Vec::new());
    };
    match &original {
        Some(original) => original.replace(&update.bytes)?,
        None => files::write(path, &update.bytes, false)?,
    }
    Ok(update.changes)
}

fn show(path: &Path, changes: &[Change], tally: &mut Tally) -> Result<(), Diagnostic> {
    let (style, name) = (tally.console.stdout_style, path.display().to_string());
    changes.iter().try_for_each(|Change { line, subject, old, new }| {
        let [subject, old, new] =
            [subject, old, new].map(|text| visible(&shortened(text, 100)).into_owned());
        let (old, new) = (style.paint(palette::FAINT, old), style.paint(palette::GOOD, new));
        tally.print(&format!("{}:{line}: {subject}: {old} -> {new}\n", visible(&name)))
    })
}
