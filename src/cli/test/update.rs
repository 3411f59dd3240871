//! `ops test --update`: rewriting a file and its answer, and showing each change.

use std::path::Path;

use super::file::SuiteFile;
use super::tally::Tally;
use crate::cli::files::{self, Original};
use crate::judge::suite::update::{self, Change};
use crate::judge::suite::{Answer, Input, Options, script};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Code, Diagnostic, visible};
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
        original.replace(&update.bytes)?;
        show(&file.path, &update.changes, tally)?;
    }
    if !options.picks(&name, None) || (file.answer.is_none() && !file.is_input()) {
        return Ok(());
    }

    let original = file.answer.as_deref().map(Original::read).transpose()?;
    let path = file
        .answer
        .clone()
        .unwrap_or_else(|| file.path.with_extension("ans"));
    if files::is_binary(&path) {
        let (fault, help) = (
            "is a binary file, and is left as it is",
            "to have the answer written there, empty the file",
        );
        return Err(files::refusal(Code::NotText, &path, fault, help));
    }
    let bytes = original.as_ref().map(Original::bytes).unwrap_or_default();
    let old = Answer::read(&path, bytes)?;
    if !force && !old.is_blank() {
        return Ok(());
    }
    let right = match file.format {
        Some(format) => Input::read(&name, &files::read(&file.path)?, format)?.right_answer()?,
        None => script::right_answer(Source::open(&file.path)?, options)?,
    };
    let Some(update) = update::answer(bytes, &old, &right) else {
        return Ok(());
    };
    match &original {
        Some(original) => original.replace(&update.bytes)?,
        None => files::write(&path, &update.bytes, false)?,
    }
    show(file.answer.insert(path), &update.changes, tally)
}

fn show(path: &Path, changes: &[Change], tally: &mut Tally) -> Result<(), Diagnostic> {
    let (style, name) = (tally.console.stdout_style, path.display().to_string());
    changes.iter().try_for_each(
        |Change {
             line,
             subject,
             old,
             new,
         }| {
            let [subject, old, new] =
                [subject, old, new].map(|text| visible(&shortened(text, 100)).into_owned());
            let (old, new) = (
                style.paint(palette::FAINT, old),
                style.paint(palette::GOOD, new),
            );
            tally.print(&format!(
                "{}:{line}: {subject}: {old} -> {new}\n",
                visible(&name)
            ))
        },
    )
}
