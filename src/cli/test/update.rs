//! `ops test --update`: rewriting a file and its answer, and showing each change.

use std::path::Path;

use super::file::SuiteFile;
use super::reporter::SuiteReporter;
use crate::cli::files::{self, FilesInUse, Original};
use crate::judge::suite::update::{self, ChangedValue};
use crate::judge::suite::{AnswerFile, InputFile, SuiteOptions, script};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Code, Diagnostic, visible};
use crate::language::source::Source;
use crate::report::palette;

/// Each part of the line that shows a change is cut to this length.
const MAX_SHOWN_CHARACTERS: usize = 100;

pub(super) struct Updater<'a> {
    /// Whether values that someone wrote are replaced too.
    pub force: bool,
    /// The format's and the reference's files, which no answer may replace.
    pub in_use: &'a FilesInUse,
}

pub(super) enum UpdateOutcome {
    Done,
    /// The script and its answer are left as they were, but its cases can still be run.
    ScriptHasError(Diagnostic),
}

impl Updater<'_> {
    /// Updates a script, and then the answer. After an error, the file at fault is as it was.
    pub fn update(
        &self,
        file: &mut SuiteFile,
        options: SuiteOptions,
        reporter: &mut SuiteReporter,
    ) -> Result<UpdateOutcome, Diagnostic> {
        let name = file.name();
        let original = Original::read(&file.path)?;
        if file.format.is_none() {
            let options = file.narrow(options);
            let updated = match update::script(&name, original.bytes(), options, self.force) {
                Ok(updated) => updated,
                Err(error) => return Ok(UpdateOutcome::ScriptHasError(error)),
            };
            original.replace(&updated.bytes)?;
            show_changes(&file.path, &updated.changes, reporter)?;
        }
        let needs_answer = file.answer.is_some() || file.is_input();
        if needs_answer && file.narrow(options).picks_file(&name) {
            self.update_answer(file, options, reporter)?;
        }
        Ok(UpdateOutcome::Done)
    }

    fn update_answer(
        &self,
        file: &mut SuiteFile,
        options: SuiteOptions,
        reporter: &mut SuiteReporter,
    ) -> Result<(), Diagnostic> {
        let original = file.answer.as_deref().map(Original::read).transpose()?;
        let path = match &file.answer {
            Some(path) => path.clone(),
            None => file.path.with_extension("ans"),
        };
        if files::is_binary(&path) {
            let fault = "is a binary file, and is left as it is";
            let help = "to have the answer written there, empty the file";
            return Err(files::refusal(Code::NotText, &path, fault, help));
        }
        let old_bytes = original.as_ref().map(Original::bytes).unwrap_or_default();
        let old = AnswerFile::read(&path, old_bytes)?;
        if !self.force && !old.is_blank() {
            return Ok(());
        }
        let Some(updated) = update::answer(old_bytes, &old, &right_answer(file, options)?) else {
            return Ok(());
        };
        self.in_use.check_not_replaced(&path)?;
        match &original {
            Some(original) => original.replace(&updated.bytes)?,
            None => files::write(&path, &updated.bytes, false)?,
        }
        show_changes(&path, &updated.changes, reporter)?;
        file.answer = Some(path);
        Ok(())
    }
}

fn right_answer(file: &SuiteFile, options: SuiteOptions) -> Result<String, Diagnostic> {
    match file.format {
        Some(format) => {
            InputFile::read(&file.name(), &files::read(&file.path)?, format)?.right_answer()
        }
        None => script::right_answer(Source::open(&file.path)?, options),
    }
}

fn show_changes(
    path: &Path,
    changes: &[ChangedValue],
    reporter: &mut SuiteReporter,
) -> Result<(), Diagnostic> {
    let style = reporter.console.stdout_style;
    let name = path.display().to_string();
    for change in changes {
        reporter.print(&format!(
            "{}:{}: {}: {} -> {}\n",
            visible(&name),
            change.line,
            shown(&change.subject),
            style.paint(palette::FAINT, shown(&change.old)),
            style.paint(palette::GOOD, shown(&change.new)),
        ))?;
    }
    Ok(())
}

fn shown(text: &str) -> String {
    visible(&shortened(text, MAX_SHOWN_CHARACTERS)).into_owned()
}
