//! `ops test --update`: rewriting a file and its answer, and showing each change.

use std::path::Path;

use super::found::Found;
use crate::cli::console::Console;
use crate::cli::files;
use crate::judge::suite::update::{self, Change, Update};
use crate::judge::suite::{self, Answer, Options};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Diagnostic, visible};
use crate::language::source::Source;
use crate::report::palette;

/// A file with an error is left alone here; the run that follows reports the error.
pub(super) fn update(
    file: &Found,
    options: Options,
    force: bool,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    let name = file.name();
    let Ok(script) = files::Original::read(&file.path) else { return Ok(()) };
    match update::script(&name, script.bytes(), options, force) {
        Ok(update) => apply(&file.path, &script, &update, console)?,
        Err(error) => {
            let line = error.line().map(|line| format!(" on line {line}")).unwrap_or_default();
            return console
                .note(&format!("{name} is not updated, for an error{line}: {}", error.message()));
        }
    }

    let Some(path) = file.answer.as_ref().filter(|_| options.picks(&name, None)) else {
        return Ok(());
    };
    let Ok(original) = files::Original::read(path) else { return Ok(()) };
    let bytes = original.bytes();
    let old =
        Answer::read(Source::from_bytes(&name, bytes)).ok().filter(|old| force || old.is_blank());
    let update = old.and_then(|old| {
        update::answer(bytes, &old, &suite::output_of(&file.test_file().ok()?, options)?)
    });
    update.map_or(Ok(()), |update| apply(path, &original, &update, console))
}

fn apply(
    path: &Path,
    original: &files::Original,
    update: &Update,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    if update.changes.is_empty() {
        return Ok(());
    }
    if let Err(error) = original.replace(&update.bytes) {
        return console.report(&error);
    }
    let (style, name) = (console.stdout_style, path.display().to_string());
    for Change { line, subject, old, new } in &update.changes {
        let [subject, old, new] =
            [subject, old, new].map(|text| visible(&shortened(text, 100)).into_owned());
        let (old, new) = (style.paint(palette::FAINT, old), style.paint(palette::GOOD, new));
        console.print(&format!("{}:{line}: {subject}: {old} -> {new}\n", visible(&name)))?;
    }
    Ok(())
}
